package io.questdb.kafka.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.cli.pipeline.DryRun;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.ValueFormat;
import io.questdb.kafka.value.Rejection;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.sink.SinkRecord;

/** The target of {@code mvn -Pfuzz}. Any bytes must give rows or a rejection, and nothing else. */
public final class Fuzz {
  private static final List<SinkConfig> CONFIGS =
      Stream.of(
              Map.of("value.format", "json", "split.field", "."),
              Map.of("value.format", "json_envelope"),
              Map.of("value.format", "influx"),
              Map.of("timestamp.field.name", "value", "timestamp.zone", "Europe/Paris"),
              Map.of(
                  "timestamp.field.name",
                  "value",
                  "timestamp.string.format",
                  "E dd MMM yyyy h:mm:ss.U+ a z"),
              Map.of(
                  "value.format",
                  "json",
                  "timestamp.field.name",
                  "t",
                  "columns",
                  "a TIMESTAMP_NS, b DECIMAL(9,2), c DOUBLE[], d LONG256",
                  "null.values",
                  "-1"))
          .map(
              options -> {
                Map<String, String> config = new HashMap<>(options);
                config.put("host", "unused");
                return SinkConfig.of(config);
              })
          .toList();

  private Fuzz() {}

  /** The first byte picks the config. */
  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length == 0) {
      return;
    }
    SinkConfig config = CONFIGS.get(Math.floorMod(input[0], CONFIGS.size()));
    byte[] bytes = Arrays.copyOfRange(input, 1, input.length);
    Object value =
        config.fields().format() == ValueFormat.CONNECT ? new String(bytes, UTF_8) : bytes;
    SinkRecord record =
        new SinkRecord("t", 0, null, null, null, value, 0, 0L, TimestampType.CREATE_TIME);
    Rejection rejection = DryRun.offline(config).convert(record).rejection();
    if (rejection != null && rejection.kind() == Rejection.Cause.INTERNAL_ERROR) {
      throw new AssertionError(rejection.getMessage(), rejection.getCause());
    }
  }
}
