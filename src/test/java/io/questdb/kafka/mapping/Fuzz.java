package io.questdb.kafka.mapping;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.support.Descriptors;
import io.questdb.kafka.support.Offline;
import io.questdb.kafka.value.Rejection;
import java.util.List;
import java.util.Map;

/** The target of {@code mvn -Pfuzz}. Any bytes must give rows or a rejection, and nothing else. */
public final class Fuzz {
  private static final List<Map<String, String>> CONFIGS =
      List.of(
          Map.of("value.format", "json", "split.field", "."),
          Map.of("value.format", "json_envelope"),
          Map.of("value.format", "influx"),
          Map.of(
              "value.format",
              "json",
              "value.jq",
              "(.. | strings) |= (try fromjson catch ascii_upcase) | del(.a[]?) | .[]? // ."),
          Map.of(
              "value.format",
              "influx",
              "value.jq",
              "with_entries(.value |= (tostring | tonumber? // .))"),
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
              "-1"),
          Map.of("value.format", "csv", "decimal.separator", ","),
          Map.of("value.format", "xml", "split.field", "a"),
          Map.of("value.format", "msgpack"),
          Map.of("value.format", "cbor"),
          Map.of(
              "value.format",
              "protobuf",
              "protobuf.descriptor",
              Descriptors.WELL_KNOWN,
              "protobuf.message",
              "google.protobuf.Struct"),
          Map.of("value.format", "json", "value.compression", "zstd"),
          Map.of("value.format", "json", "value.compression", "snappy"),
          Map.of("value.format", "text", "value.jq", "(logfmt?, syslog)"));

  private Fuzz() {}

  /**
   * The first byte picks the config. The rest are one task's messages, between record separators.
   */
  public static void fuzzerTestOneInput(byte[] input) {
    if (input.length == 0) {
      return;
    }
    Map<String, String> config = CONFIGS.get(Math.floorMod(input[0], CONFIGS.size()));
    Offline task = new Offline(config);
    for (String message : new String(input, 1, input.length - 1, ISO_8859_1).split("\u001e", -1)) {
      byte[] bytes = message.getBytes(ISO_8859_1);
      Rejection rejection =
          task.convert(null, config.containsKey("value.format") ? bytes : new String(bytes, UTF_8))
              .rejection();
      if (rejection != null && rejection.kind() == Rejection.Cause.INTERNAL_ERROR) {
        throw new AssertionError(rejection.getMessage(), rejection.getCause());
      }
    }
  }
}
