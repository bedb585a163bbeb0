package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Servers.eventually;
import static java.time.temporal.ChronoUnit.HOURS;
import static java.time.temporal.ChronoUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.stack.Http;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.NeedsQuestDb9;
import io.questdb.kafka.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs docs/recipes on rows that went through the connector. */
class RecipesIT {
  private static Instant firstHour;
  private static Pipe sensors;

  @BeforeAll
  static void store() throws Exception {
    firstHour = Instant.now().truncatedTo(HOURS).minus(3, HOURS);
    sensors = start();
    sensors
        .send(
            List.of(
                reading(firstHour, "a", 20),
                reading(firstHour, "a", 20),
                reading(firstHour.plus(1, MINUTES), "a", 23),
                reading(firstHour.plus(10, MINUTES), "a", 30),
                reading(firstHour.plus(2, HOURS), "b", 5)))
        .awaitCommitted(5);
  }

  @AfterAll
  static void stop() {
    sensors.close();
  }

  @Test
  void rollups() throws IOException {
    assertThat(cells("rollup-5m", "device", "avg_temperature", "swing", "readings"))
        .containsExactly("a 21.5 3 2", "a 30 0 1", "b 5 0 1");
    assertThat(cells("rollup-5m-filled", "device", "avg_temperature", "readings"))
        .hasSize(2 * 25)
        .filteredOn(row -> row.startsWith("a"))
        .startsWith("a 21.5 2", "a 21.5 0", "a 30 1");
  }

  @Test
  void hourlyCounts() throws IOException {
    assertThat(cells("hourly-counts", "site", "readings")).containsExactly("s 3", "s 1");
    assertThat(cells("hourly-counts-filled", "site", "readings"))
        .containsExactly("s 3", "s 0", "s 1");
  }

  @Test
  @NeedsQuestDb9
  void health() throws IOException {
    assertThat(sensors.stack.questdb().count(sensors.name)).isEqualTo(4);
    assertThat(run(sensors, "duplicates")).isEmpty();
    assertThat(cells("wal-backlog", "suspended", "transactions_behind")).containsExactly("false 0");
    assertThat(cells("stalls", "readings"))
        .hasSize(37)
        .startsWith("0")
        .containsSequence("2", "1", "0")
        .endsWith("0");
    long behind = run(sensors, "lag").get(0).get("seconds_behind").asLong();
    assertThat(behind)
        .isBetween(
            3600L, Duration.between(firstHour.plus(2, HOURS), Instant.now()).toSeconds() + 1);
  }

  @Test
  void eachGrafanaPanelHasData() throws IOException {
    List<String> panels = List.of(read(sensors, "grafana-panel"));
    for (String panel : panels) {
      String query =
          panel
              .replace("sensor_reading", sensors.name)
              .replace("$__sampleByInterval", "1h")
              .replace("$__timeFilter(ts)", "ts >= '" + firstHour + "' AND ts <= now()");
      assertThat(sensors.stack.questdb().sql(query))
          .as(panel)
          .isNotEmpty()
          .allMatch(
              row ->
                  row.valueStream().anyMatch(JsonNode::isNumber)
                      && row.valueStream().noneMatch(JsonNode::isNull));
    }
  }

  @Test
  @NeedsQuestDb9
  void anInvalidViewIsReportedUntilTheAdviceIsFollowed() throws Exception {
    try (Pipe pipe = start()) {
      QuestDb db = pipe.stack.questdb();
      pipe.send(List.of(reading(firstHour, "a", 1))).awaitCommitted(1);
      assertThat(pipe.command("rollups", "--apply", "--every", "5m").json().get("views"))
          .hasSize(1);
      db.sql("UPDATE " + pipe.name + " SET temperature = 2");

      String advice = "rollups " + pipe.name + " --table " + pipe.name + " --repair";
      eventually().until(() -> pipe.metrics().getOrDefault("questdb_sink_invalid_views", 0.0) == 1);
      assertThat(pipe.stack.workerLog()).contains(advice);
      assertThat(pipe.command("rollups", "--table", pipe.name, "--repair").status()).isZero();
      assertThat(db.column("SELECT samples FROM " + pipe.name + "_5m_all")).containsExactly("1");
      eventually().until(() -> pipe.metrics().get("questdb_sink_invalid_views") == 0);
    }
  }

  @Test
  void theDuplicateCheckFindsDuplicates() throws Exception {
    try (Pipe pipe = new Pipe(1, "timestamp.field.name", "ts")) {
      pipe.submit()
          .send(List.of(reading(firstHour, "a", 1), reading(firstHour, "a", 1)))
          .awaitCommitted(2);
      assertThat(run(pipe, "duplicates"))
          .extracting(row -> row.get("copies").asInt())
          .containsExactly(2);
    }
  }

  private static Pipe start() throws Exception {
    Pipe pipe = new Pipe(1, "timestamp.field.name", "ts", "auto.create", "false");
    run(pipe, "create-table");
    return pipe.submit();
  }

  private static String reading(Instant time, String device, int temperature) {
    return "{\"ts\":\"%s\",\"device\":\"%s\",\"site\":\"s\",\"temperature\":%d,\"humidity\":40,\"battery\":0.9}"
        .formatted(time, device, temperature);
  }

  private static List<String> cells(String recipe, String... columns) throws IOException {
    return run(sensors, recipe).stream()
        .map(
            row ->
                String.join(" ", List.of(columns).stream().map(name -> text(row, name)).toList()))
        .toList();
  }

  private static String text(ObjectNode row, String column) {
    return row.get(column).isNumber()
        ? row.get(column).decimalValue().toPlainString()
        : row.get(column).asText();
  }

  private static List<ObjectNode> run(Pipe pipe, String recipe) throws IOException {
    List<ObjectNode> rows = List.of();
    for (String statement : read(pipe, recipe).strip().split(";\\R", -1)) {
      rows = pipe.stack.questdb().sql(statement);
    }
    return rows;
  }

  private static String read(Pipe pipe, String recipe) throws IOException {
    return Files.readString(Path.of("docs/recipes", recipe + ".sql"))
        .replace("sensor_reading", pipe.name);
  }

  @Test
  void theSensorsDashboardIsWhatTheCommandsMake() throws Exception {
    QuestDb db = Servers.questdb().sql();
    db.sql(Files.readString(Path.of("docs/recipes/create-table.sql")));
    Path config =
        Cli.configFile(Map.of("topics", "sensor_reading", "client.conf.string", db.clientString()));
    JsonNode dashboard = Cli.run("dashboard", config).json();
    Path file = Dashboard.FOLDER.resolve("sensors.json");
    if (System.getProperty("docs.update") != null) {
      Files.writeString(file, dashboard.toPrettyString() + "\n");
    }
    assertThat(Http.parse(Files.readString(file))).isEqualTo(dashboard);
  }
}
