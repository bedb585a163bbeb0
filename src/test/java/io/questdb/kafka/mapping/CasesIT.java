package io.questdb.kafka.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.stack.Http;
import io.questdb.kafka.stack.Kafka;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Logs;
import io.questdb.kafka.support.Servers;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each case against a real QuestDB, and through {@code preview}, which must foretell the same. */
class CasesIT {
  @TestFactory
  List<DynamicTest> messagesBecomeRows() throws IOException {
    return Case.tests(given -> true, CasesIT::run);
  }

  private static void run(Case given) throws Exception {
    QuestDb db = Servers.questdb().sql();
    String topic = Servers.name("case");
    String table = given.table().replace("$T", topic);
    // The manual's examples name their own tables, and run twice.
    for (String left : table.contains(topic) ? List.<String>of() : List.of(table, "van_position")) {
      db.sql("DROP TABLE IF EXISTS " + left);
    }
    given.sql().forEach(statement -> db.sql(statement.replace("$T", topic)));
    Map<String, String> config = given.config(topic);
    config.put("client.conf.string", db.clientString());
    JsonNode preview = preview(given, topic, config);
    int logStart = Logs.text().length();
    try (Driver driver = new Driver(topic, config)) {
      given.sinkRecords(driver.records).forEach(driver::append);
      if (given.fails() == null) {
        driver.finish();
      } else {
        assertThatThrownBy(driver::finish)
            .hasMessageContainingAll(
                given.fails().stream()
                    .map(words -> words.replace("$T", topic))
                    .toArray(String[]::new));
      }
      given.checkRejections(driver.deadLetters);
      checkPreviewedRejections(preview, driver.deadLetters, given.fails() != null);
    }
    given.logs().forEach(words -> assertThat(Logs.text().substring(logStart)).contains(words));
    assertThat(preview.get("ddl").valueStream().map(JsonNode::asText))
        .containsExactlyInAnyOrderElementsOf(
            Logs.text()
                .substring(logStart)
                .lines()
                .filter(line -> line.contains(" - Ran "))
                .map(line -> line.replaceFirst(".*? - Ran ", ""))
                .toList());
    db.awaitApplied();
    if (given.query() != null) {
      assertThat(db.sql(given.query().replace("$T", topic)).stream().map(JsonValues::canonical))
          .isEqualTo(given.result().lines().map(Http::parse).map(JsonValues::canonical).toList());
    }
    if (given.rows() == null) {
      assertThat(db.has(table)).as("the table exists").isEqualTo(!given.sql().isEmpty());
      assertThat(db.count(table)).isZero();
    } else {
      TableContent stored = TableContent.stored(db, table);
      given.checkTable(topic, stored, stored::asQueried);
      checkPreviewedRows(preview, table, stored, given.fails() != null);
    }
  }

  private static JsonNode preview(Case given, String topic, Map<String, String> options)
      throws Exception {
    Kafka kafka = Servers.local().kafka();
    kafka.createTopic(topic, 1, Map.of("retention.ms", "-1"));
    given.producerRecords(topic).forEach(kafka::sendBytes);
    kafka.flush();
    Map<String, String> config = new HashMap<>(options);
    config.putAll(
        Map.of(
            "key.converter",
            "JsonConverter",
            "key.converter.schemas.enable",
            "false",
            "header.converter",
            "StringConverter",
            "value.converter.replace.null.with.default",
            "false"));
    Cli preview =
        Cli.run(
            "preview",
            Cli.configFile(config),
            "--live",
            "--json",
            "--topic",
            topic,
            "--bootstrap-server",
            kafka.address());
    assertThat(preview.status())
        .as(preview.err())
        .isEqualTo(given.rejected().isEmpty() && given.fails() == null ? 0 : 1);
    return preview.json();
  }

  private static void checkPreviewedRejections(
      JsonNode preview, Map<Long, String> deadLetters, boolean fails) {
    List<JsonNode> rejected =
        preview.get("messages").valueStream().filter(message -> message.has("rejection")).toList();
    assertThat(rejected).hasSize(deadLetters.size() + (fails ? 1 : 0));
    for (JsonNode message : rejected.subList(0, deadLetters.size())) {
      assertThat(deadLetters.get(message.get("offset").asLong()))
          .startsWith(
              message.at("/rejection/reason").asText()
                  + " [cause="
                  + message.at("/rejection/cause").asText());
    }
  }

  private static void checkPreviewedRows(
      JsonNode preview, String table, TableContent stored, boolean fails) {
    List<ObjectNode> rows =
        preview
            .get("messages")
            .valueStream()
            .takeWhile(message -> !fails || !message.has("rejection"))
            .flatMap(message -> message.get("rows").valueStream())
            .filter(row -> row.get("table").asText().equalsIgnoreCase(table))
            .map(row -> (ObjectNode) row.get("cells"))
            .toList();
    if (!rows.get(0).has(stored.timeColumn())) {
      stored.rows().forEach(row -> row.remove(stored.timeColumn()));
    }
    assertThat(stored.with(rows).rows().stream().map(stored::asQueried).map(JsonValues::canonical))
        .isEqualTo(stored.rows().stream().map(JsonValues::canonical).toList());
  }
}
