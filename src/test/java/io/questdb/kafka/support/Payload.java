package io.questdb.kafka.support;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.mapping.MessageReader;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.ValueText;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.sink.SinkRecord;

/** What a format and a jq program make of a record's bytes, before any column is chosen. */
public final class Payload {
  /** 2026-01-01T00:00:06Z. */
  private static final long KAFKA_TIME = 1_767_225_606_000L;

  private Payload() {}

  /** The values as JSON with single quotes. Options are names and values in turn. */
  public static String read(byte[] bytes, String... options) {
    Map<String, String> config = new HashMap<>(Map.of("host", "127.0.0.1"));
    for (int i = 0; i < options.length; i += 2) {
      config.put(options[i], options[i + 1]);
    }
    return new MessageReader(SinkConfig.of(config), new Warnings(warning -> {}))
            .read(
                new SinkRecord(
                    "t", 0, null, null, null, bytes, 0, KAFKA_TIME, TimestampType.CREATE_TIME))
            .stream()
            .map(message -> ValueText.json(message.value()).replace('"', '\''))
            .collect(joining());
  }
}
