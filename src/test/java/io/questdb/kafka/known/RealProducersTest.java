package io.questdb.kafka.known;

import static io.questdb.kafka.support.Payload.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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

  /**
   * An update of qty alone, in a row with a large value of each type that PostgreSQL stores apart.
   */
  @ParameterizedTest
  @ValueSource(strings = {"json", "json_envelope"})
  void debeziumsUnchangedColumns(String format) throws IOException {
    byte[] update = Files.readAllBytes(Path.of("src/test/resources/debezium/unchanged.jsonl"));
    String large = "doc,ids,photo,props,serials,sizes,spec,tags";
    assertThat(Rows.of(update, format, "debezium", "timestamp.field.name", "cdc_time"))
        .singleElement()
        .satisfies(
            row -> {
              assertThat(row.get("qty").asInt()).isEqualTo(6);
              assertThat(row.get("cdc_unchanged").asText()).isEqualTo(large);
              assertThat(large.split(",", -1)).noneMatch(row::has);
            });
  }

  @Test
  void debeziumsDecimalsAreNotTakenForText() {
    assertThatThrownBy(() -> readLines("debezium/orders.jsonl", "json", "debezium"))
        .hasMessageContaining("value.format=json_envelope");
  }

  private static List<String> readLines(String file, String format, String jq) throws IOException {
    return Files.readAllLines(Path.of("src/test/resources", file)).stream()
        .map(line -> read(line.getBytes(UTF_8), "value.format", format, "value.jq", jq))
        .toList();
  }
}
