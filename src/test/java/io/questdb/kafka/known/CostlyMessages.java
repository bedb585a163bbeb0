package io.questdb.kafka.known;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.ilp.IlpRowWriter;
import io.questdb.kafka.mapping.Conversion;
import io.questdb.kafka.mapping.RecordConverter;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.support.Packing;
import io.questdb.kafka.support.Wire;
import io.questdb.kafka.text.Warnings;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.sink.SinkRecord;

/**
 * Converts the known messages that cost the most for their size. {@link CostlyMessagesIT} gives it
 * a small heap.
 */
public final class CostlyMessages {
  private static final int MOST = (16 << 20) - 1024;
  private static final byte[] POINT = HexFormat.of().parseHex("0a09190000faed51728618");
  private static final byte[][] REST_OF_THE_WORKER = new byte[256][256 << 10];

  private CostlyMessages() {}

  public static void main(String[] args) {
    manyValues();
    references();
    nesting();
    lines();
    System.out.println("The heap held, with " + REST_OF_THE_WORKER.length / 4 + " MiB taken");
  }

  private static void manyValues() {
    for (String jq : List.of("otlp_metrics", "otlp_metrics | . + {a: 1}", "[otlp_metrics][]")) {
      refused(jq, metrics(new byte[0], 5, repeat(POINT, MOST)));
    }
    assertThat(
            convert(
                "otlp_metrics | . + {a: 1}",
                "protobuf",
                metrics(new byte[0], 5, repeat(POINT, 100_000 * POINT.length))))
        .isInstanceOf(Conversion.Rows.class);
    refused(
        "otlp_metrics",
        metrics(new byte[0], 10, Wire.of(1, Wire.of(8, Wire.of(2, repeat(new byte[] {1}, MOST))))));
    refused("otlp_metrics", metrics(attributes(900_000), 5, POINT));
    refused("prometheus", repeat(Wire.of(4, "a"), MOST));
    refused("sparkplug", Wire.of(2, Wire.of(2, 1, 4, 32, 16, repeat(new byte[] {7}, MOST))));
    refused("sparkplug", Wire.of(2, Wire.of(2, 1, 4, 22, 16, new byte[MOST])));
    refused("sparkplug", Wire.of(2, Wire.of(2, 1, 4, 33, 16, new byte[MOST])));
    refused(
        "sparkplug", Wire.of(2, Wire.of(2, 1, 18, Wire.of(2, Wire.of(2, 1, 15, new byte[MOST])))));
    refused(
        "sparkplug",
        Wire.of(
            4,
            "SPBV1.0_COMPRESSED",
            2,
            Wire.of(1, "algorithm", 15, "GZIP"),
            5,
            repeat(Packing.GZIP.pack(new byte[1 << 20]), 1 << 20)));
  }

  private static void references() {
    byte[] longText = Wire.of(1, Wire.of(1, "a", 2, Wire.of(1, "x".repeat(MOST / 2))));
    for (byte[] resource : List.of(attributes(500), longText)) {
      refused("otlp_metrics | select(false)", metrics(resource, 5, repeat(POINT, 1 << 20)));
    }
    refused("prometheus", Wire.of(4, "x".repeat(1 << 20), 5, Wire.of(1, new byte[10_000])));
  }

  private static void nesting() {
    byte[] array = new byte[0];
    byte[] template = Wire.of(2, 1);
    for (int i = 0; i < 5000; i++) {
      array = Wire.of(5, Wire.of(1, array));
      template = Wire.of(2, 1, 18, Wire.of(2, template));
    }
    refused("otlp_logs", Wire.of(1, Wire.of(2, Wire.of(2, Wire.of(5, array)))));
    refused("sparkplug", Wire.of(2, template));
  }

  private static void lines() {
    for (String[] line :
        new String[][] {
          {"logfmt", "", "a=1\n"},
          {"logfmt", "a=1", " b"},
          {"syslog", "", "<1>\n"},
          {"syslog", "<1>1 - - - - - [a", " b=\"\""}
        }) {
      refused(line[0], line(line[1], line[2], ""));
    }
    for (String[] line :
        new String[][] {
          {"logfmt", "a=\"", "xxxxxxxx\\xc3\\xa9", "€\"\n"},
          {"syslog", "<1>Jan  1 00:00:00 ", "x", "€"},
          {"syslog", "<1>1 ", "1", " - - - - -"},
          {"syslog", "<1>1 - - - - - [a b=\"", "xxx\\]", "€\"]\n"}
        }) {
      assertThat(convert(line[0], "text", line(line[1], line[2], line[3])))
          .isInstanceOf(Conversion.Rows.class);
    }
  }

  private static byte[] line(String start, String repeated, String end) {
    return (start + repeated.repeat(MOST / repeated.length()) + end).getBytes(UTF_8);
  }

  private static byte[] metrics(byte[] resource, int type, byte[] points) {
    return Wire.of(1, Wire.of(1, resource, 2, Wire.of(2, Wire.of(1, "m", type, points))));
  }

  private static byte[] attributes(int count) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    IntStream.range(0, count)
        .forEach(i -> all.writeBytes(Wire.of(1, Wire.of(1, "" + i, 2, Wire.of(1, "é")))));
    return all.toByteArray();
  }

  /** As often as it fits in the length. */
  private static byte[] repeat(byte[] part, int length) {
    return new String(part, ISO_8859_1).repeat(length / part.length).getBytes(ISO_8859_1);
  }

  private static void refused(String jq, byte[] message) {

    assertThat(convert(jq, jq.matches("logfmt|syslog") ? "text" : "protobuf", message))
        .isInstanceOfSatisfying(
            Conversion.Rejected.class,
            rejected -> assertThat(rejected.reason()).hasMessageContaining("limit-exceeded"));
  }

  private static Conversion convert(String jq, String format, byte[] message) {
    System.out.println(
        jq + " " + HexFormat.of().formatHex(message, 0, Math.min(message.length, 30)));
    RecordConverter converter =
        new RecordConverter(
            SinkConfig.of(Map.of("host", "unused", "value.format", format, "value.jq", jq)),
            new IlpRowWriter(),
            () -> 4 << 20,
            () -> 0,
            new Warnings(warning -> {}));
    converter.learn(List.of(Table.empty("t", Table.Kind.ABSENT, ServerCapabilities.LATEST)));
    return converter.convert(
        new SinkRecord("t", 0, null, null, null, message, 0, 1L, TimestampType.CREATE_TIME));
  }
}
