package io.questdb.kafka.jq;

import static io.questdb.kafka.support.Payload.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.support.Descriptors;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.tahu.message.SparkplugBPayloadEncoder;
import org.eclipse.tahu.message.model.Metric;
import org.eclipse.tahu.message.model.MetricDataType;
import org.eclipse.tahu.message.model.SparkplugBPayload;
import org.eclipse.tahu.protobuf.SparkplugBProto;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The known messages, as their own producers write them. */
class RealProducersTest {
  /** From collectd 5.12, with Format JSON. */
  @Test
  void collectd() throws IOException {
    assertThat(
            readLines(
                "producers/collectd.jsonl",
                "json",
                "collectd | [.timestamp[17:], .plugin, .plugin_instance, .type, .type_instance,"
                    + " .name, .value]"))
        .containsExactly(
            "['07.535Z','load','','load','','shortterm',5.56884765625]"
                + "['07.535Z','load','','load','','midterm',2.2978515625]"
                + "['07.535Z','load','','load','','longterm',0.88232421875]",
            "['07.535Z','interface','lo','if_octets','','rx',430459915]"
                + "['07.535Z','interface','lo','if_octets','','tx',430459915]",
            "['08.524Z','cpu','0','percent','idle','value',8.16326530612245]");
  }

  /** From util-linux 2.38: each RFC, with nothing optional, and as on the local socket. */
  @Test
  void logger() throws IOException {
    assertThat(
            readLines(
                "producers/logger.txt",
                "text",
                "syslog | [.timestamp, .facility, .severity, .host, .app, .pid, .sd.\"order@1\".id,"
                    + " .message]"))
        .containsExactly(
            "['2025-12-28 04:39:10','auth','crit','vm','cron','4762',null,'job 7: failed']",
            "['2026-12-28T04:39:10.539407+00:00','local3','warning','vm','shop',null,'a]1','Zürich:"
                + " paid']",
            "['2026-01-01T00:00:06Z','user','notice',null,'shop',null,null,'bare']",
            "['2025-12-28 04:39:10','user','notice',null,'local','4765',null,'on the socket']");
  }

  /** From Debezium 3.7.1 and PostgreSQL. */
  @Test
  void debezium() throws IOException {
    assertThat(
            readLines(
                "debezium/orders.jsonl",
                "json_envelope",
                "debezium | [.cdc_op, .cdc_table, .cdc_time, .total]"))
        .containsExactly(
            "['insert','orders','2026-12-25T20:42:07.965170Z',19.99]",
            "['update','orders','2026-12-25T20:42:08.111784Z',19.99]",
            "['delete','orders','2026-12-25T20:42:08.257858Z',19.99]");
  }

  @Test
  void debeziumsDecimalsAreNotTakenForText() {
    assertThatThrownBy(() -> readLines("debezium/orders.jsonl", "json", "debezium"))
        .hasMessageContaining("value.format=json_envelope");
  }

  static Stream<Arguments> metrics() {
    return Stream.of(
        Arguments.of(MetricDataType.Int8, (byte) -128, "-128,null"),
        Arguments.of(MetricDataType.Int16, (short) -2, "-2,null"),
        Arguments.of(MetricDataType.Int32, Integer.MIN_VALUE, "-2147483648,null"),
        Arguments.of(MetricDataType.Int64, -9_007_199_254_740_993L, "-9007199254740993,null"),
        Arguments.of(MetricDataType.UInt8, (short) 255, "255,null"),
        Arguments.of(MetricDataType.UInt32, 4_294_967_295L, "4294967295,null"),
        Arguments.of(
            MetricDataType.UInt64,
            new BigInteger("18446744073709551615"),
            "18446744073709551615,null"),
        Arguments.of(MetricDataType.Float, 0.1f, "0.1,null"),
        Arguments.of(MetricDataType.Double, -21.5, "-21.5,null"),
        Arguments.of(MetricDataType.Double, null, "null,null"),
        Arguments.of(MetricDataType.Boolean, false, "null,'false'"),
        Arguments.of(MetricDataType.String, "运行", "null,'运行'"));
  }

  @ParameterizedTest
  @MethodSource("metrics")
  void tahu(MetricDataType type, Object value, String read) throws Exception {
    assertThat(
            read(
                sparkplug(type, value),
                "value.format",
                "protobuf",
                "protobuf.descriptor",
                Descriptors.of(SparkplugBProto.getDescriptor()),
                "protobuf.message",
                "org.eclipse.tahu.protobuf.Payload",
                "value.jq",
                "sparkplug | [.name, .value, .text]"))
        .isEqualTo("['line/1'," + read + "]");
  }

  @SuppressWarnings("JavaUtilDate") // Tahu takes no other time.
  private static byte[] sparkplug(MetricDataType type, Object value) throws Exception {
    return new SparkplugBPayloadEncoder()
        .getBytes(
            new SparkplugBPayload.SparkplugBPayloadBuilder(1L)
                .setTimestamp(new Date(1_767_225_600_000L))
                .addMetric(new Metric.MetricBuilder("line/1", type, value).createMetric())
                .createPayload(),
            false);
  }

  private static List<String> readLines(String file, String format, String jq) throws IOException {
    return Files.readAllLines(Path.of("src/test/resources", file)).stream()
        .map(line -> read(line.getBytes(UTF_8), "value.format", format, "value.jq", jq))
        .toList();
  }
}
