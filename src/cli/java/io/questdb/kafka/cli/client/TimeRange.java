package io.questdb.kafka.cli.client;

import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.time.Durations;
import io.questdb.kafka.time.TimestampParser;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.OptionalLong;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import picocli.CommandLine.Option;

/** The options that pick records by Kafka's timestamps. */
public final class TimeRange {
  private long from = Long.MIN_VALUE;
  private long to = Long.MAX_VALUE;

  @Option(
      names = "--from",
      paramLabel = "TIME",
      description =
          "Only records from this time on, such as 2026-01-31, or from this long ago, such as 6h.")
  void setFrom(String text) {
    from = parse(text);
  }

  @Option(
      names = "--to",
      paramLabel = "TIME",
      description = "Only records before this time, or before this long ago.")
  void setTo(String text) {
    to = parse(text);
  }

  private static long parse(String text) {
    try {
      return (Durations.isDuration(text)
              ? Instant.now().minus(Durations.parse(text))
              : TimestampParser.argument(text, ZoneOffset.UTC))
          .toEpochMilli();
    } catch (IllegalArgumentException e) {
      throw new CliException(e.getMessage() + ", or as a duration such as 6h");
    }
  }

  public OptionalLong from() {
    return from == Long.MIN_VALUE ? OptionalLong.empty() : OptionalLong.of(Math.max(0, from));
  }

  public boolean isAll() {
    return from == Long.MIN_VALUE && to == Long.MAX_VALUE;
  }

  public boolean has(ConsumerRecord<?, ?> record) {
    return has(record.timestamp());
  }

  public boolean has(long epochMillis) {
    return epochMillis >= from && epochMillis < to;
  }
}
