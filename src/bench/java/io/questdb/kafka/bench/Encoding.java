package io.questdb.kafka.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Timestamp;
import io.questdb.kafka.support.Descriptors;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.msgpack.core.MessageBufferPacker;
import org.msgpack.core.MessagePack;

/** The sensor load's readings as their producers would write them in other formats. */
enum Encoding {
  INFLUX("line protocol", Map.of("timestamp.field.name", "", "fields.exclude", "measurement")),
  CSV("CSV", Map.of("csv.columns", "ts,device,site,temperature,humidity,battery")),
  MSGPACK("MessagePack", Map.of()),
  PROTOBUF("Protobuf", Map.of("protobuf.descriptor", descriptor(), "protobuf.message", "Reading")),
  OTLP(
      "OTLP in Protobuf",
      Map.of("value.format", "protobuf", "value.jq", "otlp_metrics", "fields.rename", "attr.*:*"));

  final String label;

  @SuppressWarnings("ImmutableEnumChecker") // Map.of is immutable.
  private final Map<String, String> options;

  Encoding(String label, Map<String, String> options) {
    this.label = label;
    this.options = options;
  }

  String topic() {
    return "readings-" + format();
  }

  Map<String, String> options() {
    Map<String, String> all = new HashMap<>(options);
    all.putIfAbsent("value.format", format());
    all.put("topics", topic());
    return all;
  }

  int readingsPerRecord() {
    return this == OTLP ? OtlpBatch.POINTS : 1;
  }

  byte[] encode(List<JsonNode> readings) throws IOException {
    JsonNode reading = readings.get(0);
    Instant time = Instant.parse(reading.get("ts").asText());
    return switch (this) {
      case INFLUX ->
          "air,device=%s,site=%s temperature=%s,humidity=%s,battery=%s %d"
              .formatted(
                  reading.get("device").asText(),
                  reading.get("site").asText(),
                  reading.get("temperature"),
                  reading.get("humidity"),
                  reading.get("battery"),
                  Instant.EPOCH.until(time, ChronoUnit.NANOS))
              .getBytes(UTF_8);
      case CSV -> reading.valueStream().map(JsonNode::asText).collect(joining(",")).getBytes(UTF_8);
      case MSGPACK -> messagePack(reading, time);
      case PROTOBUF -> protobuf(reading, time);
      case OTLP -> OtlpBatch.of(readings);
    };
  }

  private String format() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static byte[] messagePack(JsonNode reading, Instant time) throws IOException {
    try (MessageBufferPacker out =
        new MessagePack.PackerConfig().withBufferSize(128).newBufferPacker()) {
      out.packMapHeader(reading.size());
      for (Map.Entry<String, JsonNode> field : reading.properties()) {
        out.packString(field.getKey());
        if (field.getKey().equals("ts")) {
          out.packTimestamp(time);
        } else if (field.getValue().isTextual()) {
          out.packString(field.getValue().asText());
        } else {
          out.packDouble(field.getValue().asDouble());
        }
      }
      return out.toByteArray();
    }
  }

  private static byte[] protobuf(JsonNode reading, Instant time) throws IOException {
    byte[] bytes = new byte[128];
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    out.writeMessage(
        1,
        Timestamp.newBuilder().setSeconds(time.getEpochSecond()).setNanos(time.getNano()).build());
    out.writeString(2, reading.get("device").asText());
    out.writeString(3, reading.get("site").asText());
    out.writeDouble(4, reading.get("temperature").asDouble());
    out.writeDouble(5, reading.get("humidity").asDouble());
    out.writeDouble(6, reading.get("battery").asDouble());
    return Arrays.copyOf(bytes, out.getTotalBytesWritten());
  }

  private static String descriptor() {
    return Descriptors.of(
        """
        name: "Reading"
        field { name: "ts" number: 1 type_name: ".google.protobuf.Timestamp" }
        field { name: "device" number: 2 type: TYPE_STRING }
        field { name: "site" number: 3 type: TYPE_STRING }
        field { name: "temperature" number: 4 type: TYPE_DOUBLE }
        field { name: "humidity" number: 5 type: TYPE_DOUBLE }
        field { name: "battery" number: 6 type: TYPE_DOUBLE }
        """);
  }
}
