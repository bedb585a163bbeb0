package io.questdb.kafka.known;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.questdb.kafka.support.Offline;
import io.questdb.kafka.support.Wire;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** {@link Rows} checks that the messages of real producers give no such warning. */
class UnknownFieldsTest {
  private static final long TIME = 1_767_225_600_000L;

  static List<Arguments> messages() {
    byte[] log = otlp(Wire.of(3, "INFO", 13, 1));
    return List.of(
        arguments("otlp_logs", "log record", log),
        arguments("[otlp_logs][]", "log record", log),
        arguments(
            "otlp_metrics",
            "data point",
            otlp(Wire.of(1, "m", 5, Wire.of(1, Wire.of(4, 1.5, 9, 1))))),
        arguments(
            "prometheus", "sample", Wire.of(1, Wire.of(2, Wire.of(1, 1.5, 2, TIME, 1000, 1)))),
        arguments("sparkplug", "payload", Wire.of(1, TIME, 2, Wire.of(1, "a", 13, 1.5), 6, 1)));
  }

  @ParameterizedTest
  @MethodSource("messages")
  void theRowIsStoredWithOneWarning(String jq, String part, byte[] message) {
    Offline task = new Offline(Map.of("value.format", "protobuf", "value.jq", jq));
    assertThat(task.convert(null, message).rows()).hasSize(1);
    assertThat(task.convert(null, message).rows()).hasSize(1);
    assertThat(task.pipeline.warnings).singleElement().asString().contains(part, "Unknown fields");
  }

  private static byte[] otlp(byte[] item) {
    return Wire.of(1, Wire.of(2, Wire.of(2, item)));
  }
}
