package io.questdb.kafka.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.stack.Http;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Logs;
import io.questdb.kafka.support.Servers;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.DynamicTest;

/** Runs a case against a real QuestDB, through JsonConverter or as raw JSON. */
final class CaseRun {
  private static final List<String> KAFKA_KEYS =
      List.of("kafka_topic", "kafka_partition", "kafka_offset");

  private final Case given;
  private final String topic = Servers.name("case");
  private final QuestDb db;

  private CaseRun(Case given) throws IOException, InterruptedException {
    this.given = given;
    this.db = Servers.questdb().sql();
  }

  static Stream<DynamicTest> onBothPaths(String name, Case given) {
    return Stream.of("converter", "raw")
        .filter(path -> given.only() == null || given.only().equals(path))
        .map(
            path ->
                DynamicTest.dynamicTest(
                    name + " (" + path + ")",
                    () -> {
                      try {
                        new CaseRun(given).run(path.equals("raw"));
                      } catch (AssertionError | RuntimeException e) {
                        throw new AssertionError(name + " (" + path + "): " + e.getMessage(), e);
                      }
                    }));
  }

  private void run(boolean raw) {
    given.sql().forEach(statement -> db.sql(named(statement)));
    Map<String, String> config = new HashMap<>(Map.of("client.conf.string", db.clientString()));
    config.put("value.format", raw ? "json" : "connect");
    given.config().forEach((option, value) -> config.put(option, named(value)));
    int logStart = Logs.text().length();
    try (Driver driver = new Driver(topic, config)) {
      driver.add(given.messages().lines().toList());
      given.records().forEach(message -> append(driver, message));
      if (given.fails() == null) {
        driver.finish();
      } else {
        assertThatThrownBy(driver::finish)
            .hasMessageContainingAll(
                given.fails().stream().map(this::named).toArray(String[]::new));
      }
      assertThat(driver.deadLetters.keySet())
          .as("%s", driver.deadLetters)
          .containsExactlyInAnyOrderElementsOf(given.rejected().keySet());
      given
          .rejected()
          .forEach((at, words) -> assertThat(driver.deadLetters.get(at)).contains(words));
    }
    given.logs().forEach(words -> assertThat(Logs.text().substring(logStart)).contains(words));
    db.awaitApplied();
    checkTable(named(given.table()));
  }

  private static void append(Driver driver, Case.Message message) {
    Object key = Http.JSON.convertValue(message.key(), Object.class);
    SinkRecord record = driver.append(key, driver.convert(message.value()));
    if (message.headers() != null) {
      message.headers().forEach(record.headers()::addString);
    }
  }

  private void checkTable(String table) {
    if (given.rows() == null) {
      assertThat(db.has(table)).as("the table exists").isEqualTo(!given.sql().isEmpty());
      assertThat(db.count(table)).isZero();
      return;
    }
    Map<String, String> types = db.types(table);
    given
        .types()
        .forEach((column, type) -> assertThat(types.get(column)).as(column).isEqualTo(type));
    if (given.keys() != null) {
      assertThat(db.dedupKeys(table)).containsExactlyInAnyOrderElementsOf(given.keys());
    }
    String time =
        db.column("SELECT \"column\" FROM table_columns('" + table + "') WHERE designated").get(0);
    String order = types.containsKey("kafka_index") ? " ORDER BY kafka_offset, kafka_index" : "";
    List<ObjectNode> stored = db.sql("SELECT * FROM \"" + table + "\"" + order);
    List<JsonNode> wanted = named(given.rows()).lines().map(Http::parse).toList();
    for (int i = 0; i < Math.min(stored.size(), wanted.size()); i++) {
      JsonNode row = wanted.get(i);
      stored
          .get(i)
          .properties()
          .removeIf(
              cell ->
                  cell.getValue().isNull()
                      || (!row.has(cell.getKey())
                          && (cell.getKey().equals(time) || KAFKA_KEYS.contains(cell.getKey()))));
    }
    assertThat(stored.stream().map(JsonValues::canonical).toList())
        .isEqualTo(wanted.stream().map(JsonValues::canonical).toList());
  }

  private String named(String text) {
    return text.replace("$T", topic);
  }
}
