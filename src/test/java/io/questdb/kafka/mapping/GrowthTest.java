package io.questdb.kafka.mapping;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.support.Offline;
import java.lang.management.ManagementFactory;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Allocation stands in for time and memory, since it does not depend on the machine. */
class GrowthTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          json   | split.field | .            | [ | {"a":#}      | , | ]
          json   | split.field | .            |   | {"a":#}      |   |
          json   | value.jq    | '.[] | {a}'  | [ | {"a":#}      | , | ]
          json   | value.jq    | 'to_entries[]' | { | "k#":#     | , | }
          influx | symbols     | t            |   | m,t=a# f=#   | ; |
          """)
  void tenTimesTheElementsCostAboutTenTimesAsMuch(
      String format,
      String option,
      String value,
      String open,
      String element,
      String between,
      String close) {
    Offline offline = new Offline(Map.of("value.format", format, option, value));
    long[] cost = new long[2];
    for (int round = 0; round < 2; round++) {
      int count = round == 0 ? 2000 : 20_000;
      String message =
          IntStream.range(0, count)
              .mapToObj(i -> element.replace("#", "" + (100_000 + i)))
              .collect(
                  joining(
                      Objects.toString(between, "").replace(';', '\n'),
                      Objects.toString(open, ""),
                      Objects.toString(close, "")));
      offline.convert(message);
      long before = allocated();
      assertThat(offline.convert(message).rows()).hasSize(count);
      cost[round] = allocated() - before;
    }
    assertThat(cost[1]).isLessThan(13 * cost[0]);
  }

  @Test
  void aRecordWithTooManyLinesIsRejected() {
    Offline offline =
        new Offline(
            Map.of("value.format", "influx", "max.buffered.bytes", "96000", "dedup.keys", "none"));
    assertThat(offline.convert("m f=1\n".repeat(999)).rows()).hasSize(999);
    assertThat(offline.convert("m f=1\n".repeat(1000)).rejection())
        .hasMessageContaining("2000 values");
  }

  private static long allocated() {
    return ((com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean())
        .getCurrentThreadAllocatedBytes();
  }
}
