package io.questdb.kafka.cli;

import static io.questdb.kafka.support.Servers.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Proxy;
import io.questdb.kafka.support.Servers;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each level is held to the same query on a table that never loses a row. */
class RollupsIT {

  private static QuestDbServer server;

  private final String table = Servers.name("rolled");
  private final Instant today = Instant.now().truncatedTo(ChronoUnit.DAYS);
  private final Random random = new Random(22);
  private QuestDb db;
  private Path config;

  /** Each test's views keep thousands of files open, more than the shared server has to spare. */
  @BeforeAll
  static void start() throws Exception {
    server = QuestDbServer.start("rollups", Map.of());
  }

  @AfterAll
  static void stop() {
    server.close();
  }

  @AfterEach
  void dropTables() {
    db.sql("DROP ALL");
  }

  @BeforeEach
  void createTables() throws Exception {
    db = server.sql();
    config = Cli.configFile(Map.of("topics", table, "client.conf.string", db.clientString()));
    for (String name : List.of("$T", "$T_whole")) {
      sql(
          "CREATE TABLE "
              + name
              + " (ts TIMESTAMP, pump SYMBOL, v DOUBLE, n LONG, price DECIMAL(10,2), order_id LONG,"
              + " kafka_topic SYMBOL) TIMESTAMP(ts) PARTITION BY DAY WAL DEDUP UPSERT KEYS(ts,"
              + " pump)");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Europe/Berlin", "Asia/Kolkata"})
  void eachLevelEqualsTheQueryOnTheRows(String zone) throws Exception {
    Instant beforeClockChange = Instant.parse("2024-10-25T00:00:00Z");
    String first = insert(beforeClockChange, 5);
    rollups("--apply", "--zone", zone, "--every", "1m,1h,1d,1M");
    insert(beforeClockChange.minus(2, ChronoUnit.DAYS), 12);
    sql(first);
    assertLevel("1m", "1m");
    assertLevel("1h", "1h");
    assertLevel("1d", "1d ALIGN TO CALENDAR TIME ZONE '" + zone + "'");
    assertLevel("1mo", "1M ALIGN TO CALENDAR TIME ZONE '" + zone + "'");
    assertThat(db.types(table + "_1d")).doesNotContainKeys("order_id_sum", "kafka_topic");
    assertThat(rollups().get("statements").toString()).doesNotContain("DROP", "INSERT");
  }

  @Test
  void aServerWithoutViewsGetsQueriesAndNoChange() throws Exception {
    insert(today.minus(2, ChronoUnit.DAYS), 2);
    try (Proxy old = new Proxy(db)) {
      old.rule =
          call -> {
            if (call.sql().contains("materialized_views")) {
              call.refuseSql(400, "unknown function name");
            }
          };
      Cli run = Cli.run("rollups", config, "--questdb", old.address(), "--apply", "--json");
      assertThat(run.status()).isEqualTo(1);
      assertThat(db.has(table + "_1m")).isFalse();
      assertThat(run.json().get("statements"))
          .hasSize(3)
          .allSatisfy(
              query ->
                  assertThat(
                          db.sql(query.asText()).stream()
                              .mapToLong(row -> row.get("samples").asLong())
                              .sum())
                      .isEqualTo(db.count(table)));
    }
  }

  @Test
  void aSumOfLongsDoesNotWrap() throws Exception {
    sql(
        "INSERT INTO $T (ts, pump, n) VALUES (0, 'a', 9000000000000000000), (1, 'a',"
            + " 9000000000000000001)");
    rollups("--apply");
    assertThat(db.column("SELECT n_sum FROM " + table + "_1d"))
        .containsExactly("18000000000000000001");
  }

  @Test
  void droppingRowsNeedsConsentAndALateRowErasesNoBucket() throws Exception {
    insert(today.minus(20, ChronoUnit.DAYS), 20);
    Cli refused = Cli.run("rollups", config, "--apply", "--keep", "raw=5d");
    assertThat(db.has(table + "_1m")).isFalse();
    long before = db.count(table);
    rollups("--apply", "--keep", "raw=5d", "--yes");
    assertThat(refused.err()).contains("drops " + (before - db.count(table)) + " rows", "--yes");
    sql(
        "INSERT INTO $T (ts, pump, v) VALUES ('"
            + today.minus(15, ChronoUnit.DAYS)
            + "', 'p0', 1)");
    insert(today.minus(1, ChronoUnit.DAYS), 1);
    assertLevel("1d", "1d");
  }

  @Test
  void retentionWaitsForABackfill() throws Exception {
    assertThat(rollups("--apply", "--keep", "raw=5d").get("notes").toString()).contains("backfill");
    insert(today.minus(20, ChronoUnit.DAYS), 20);
    assertLevel("1d", "1d");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE $T SET order_id = 1",
        "TRUNCATE TABLE $T",
        "ALTER TABLE $T DROP COLUMN order_id",
        "ALTER TABLE $T DROP PARTITION WHERE ts < dateadd('d', -2, now())",
        "ALTER TABLE $T ALTER COLUMN v TYPE FLOAT",
        "RENAME TABLE $T TO $T_x;RENAME TABLE $T_x TO $T"
      })
  void aRepairLosesNoBucket(String statements) throws Exception {
    rollUpAndExpire();
    Stream.of(statements.split(";")).forEach(this::sql);
    eventually().until(() -> invalidViews() > 0);
    rollups("--repair");
    assertThat(invalidViews()).isZero();
    assertLevel("1h_all", "1h");
    assertLevel("1d_all", "1d");
  }

  @Test
  void aRebuildForANewColumnCanStopAtEachStep() throws Exception {
    rollUpAndExpire("--every", "1h,1d");
    for (int done = 1; done < 10; done++) {
      sql("ALTER TABLE $T ADD COLUMN more" + done + " INT");
      JsonNode plan = rollups();
      assertThat(plan.get("notes").toString()).contains("lacks more" + done + "_min");
      plan.get("statements")
          .valueStream()
          .limit(done)
          .forEach(statement -> sql(statement.asText()));
      rollups("--repair");
      assertThat(db.types(table + "_1d")).containsKey("more" + done + "_avg");
      assertLevel("1d_all", "1d");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CREATE VIEW $T_1h_all AS (SELECT count() mine FROM $T)",
        "CREATE TABLE $T_1d_all (mine INT)",
        "CREATE TABLE $T_1m (samples LONG)",
        "CREATE TABLE $T_rollups (mine INT)",
        "CREATE MATERIALIZED VIEW $T_1h AS (SELECT ts, count() samples FROM $T SAMPLE BY 1h)"
      })
  void aNameThatTheUserHasTakenStopsEverything(String statement) throws Exception {
    sql(statement);
    List<String> before = objects();
    Cli run = Cli.run("rollups", config, "--apply");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains("did not make it");
    assertThat(objects()).isEqualTo(before);
  }

  @Test
  void nothingIsDroppedIfALaterStatementCannotBeSent() throws Exception {
    rollUpAndExpire("--every", "1d");
    sql("ALTER TABLE $T ADD COLUMN more INT");
    List<String> before = objects();
    try (Proxy narrow = new Proxy(db)) {
      narrow.rule = call -> call.status = call.sql().length() > 900 ? 414 : 0;
      Cli run = Cli.run("rollups", config, "--questdb", narrow.address(), "--apply");
      assertThat(run.err()).contains("too wide", "Nothing was changed");
    }
    assertThat(objects()).isEqualTo(before);
  }

  private List<String> objects() {
    return db.column("SELECT concat(table_name, ' ', id) FROM tables() ORDER BY table_name");
  }

  @Test
  void aViewOfTheUsersOwnIsRepairedToo() throws Exception {
    insert(today.minus(20, ChronoUnit.DAYS), 20);
    sql("CREATE MATERIALIZED VIEW $T_own AS (SELECT ts, count() c FROM $T SAMPLE BY 3d)");
    Callable<List<String>> wanted =
        () -> db.column("SELECT count() FROM " + table + "_whole SAMPLE BY 3d");
    eventually().until(() -> db.column("SELECT c FROM " + table + "_own").equals(wanted.call()));
    sql("ALTER TABLE $T DROP PARTITION WHERE ts < dateadd('d', -10, now())");
    eventually().until(() -> invalidViews() > 0);
    rollups("--repair");
    assertThat(invalidViews()).isZero();
    assertThat(db.column("SELECT c FROM " + table + "_own_all")).isEqualTo(wanted.call());
  }

  @ParameterizedTest
  @CsvSource({"10s,10000,2", "5m,300000,2", "2h,7200000,8", "1d,86400000,20"})
  void eachPanelShowsWhatTheRowsDo(String interval, String millis, int days) throws Exception {
    rollUpAndExpire();
    JsonNode dashboard = Cli.run("dashboard", config).json();
    assertThat(db.column(dashboard.at("/templating/list/0/query").asText())).contains("p0", "p1");
    String from = "'" + today.minus(days, ChronoUnit.DAYS) + "'::TIMESTAMP";
    Map<String, List<ObjectNode>> panels = new HashMap<>();
    for (JsonNode panel : dashboard.get("panels")) {
      panels.put(
          panel.get("title").asText(),
          db.sql(
              panel
                  .at("/targets/0/rawSql")
                  .asText()
                  .replaceAll("\\$__conditionalAll\\((.*?), \\$pump\\)", "$1")
                  .replace("${pump:sqlstring}", "'p1'")
                  .replace("$__timeFilter(\"ts\")", "ts >= " + from)
                  .replace("$__fromTime", from)
                  .replace("$__interval_ms", millis)
                  .replace("$__sampleByInterval", interval)));
    }
    assertThat(panels)
        .containsKeys("v", "n", "price")
        .allSatisfy((title, rows) -> assertThat(rows).isNotEmpty());
    assertThat(cells(panels.get("v")))
        .isEqualTo(
            cells(
                db.sql(
                    "SELECT ts, pump, avg(v) FROM "
                        + table
                        + "_whole WHERE pump = 'p1' AND ts >= "
                        + from
                        + " SAMPLE BY "
                        + interval)));
  }

  private void rollUpAndExpire(String... options) throws Exception {
    insert(today.minus(12, ChronoUnit.DAYS), 12);
    rollups(
        Stream.concat(Stream.of(options), Stream.of("--apply", "--keep", "raw=5d", "--yes"))
            .toArray(String[]::new));
    assertThat(db.count(table)).isLessThan(db.count(table + "_whole"));
  }

  private String insert(Instant from, int days) {
    List<String> rows = new ArrayList<>();
    for (int burst = 0; burst < 60; burst++) {
      Instant time = from.plusSeconds(random.nextInt(days * 86_400 - 200));
      for (int i = 0; i < 4; i++) {
        rows.add(
            "('%s', 'p%d', %s, %s, %s, 7, 't')"
                .formatted(
                    time.plusSeconds(i * 25L),
                    random.nextInt(2),
                    orNull(random.nextInt(400) / 4.0),
                    orNull(random.nextInt(99)),
                    orNull(random.nextInt(99) + ".15m")));
      }
    }
    String insert = "INSERT INTO $T VALUES " + String.join(",", rows);
    sql(insert.replace("$T", "$T_whole"));
    sql(insert);
    return insert;
  }

  private Object orNull(Object value) {
    return random.nextInt(4) == 0 ? "NULL" : value;
  }

  private void assertLevel(String view, String sampling) {
    List<String> wanted =
        cells(
            db.sql(
                "SELECT ts, pump, count(), min(v), max(v), sum(v), count(v) c, avg(v), last(v),"
                    + " sum(n) n, sum(price) p FROM "
                    + table
                    + "_whole SAMPLE BY "
                    + sampling));
    eventually()
        .atMost(Duration.ofSeconds(15))
        .untilAsserted(
            () ->
                assertThat(
                        cells(
                            db.sql(
                                "SELECT ts, pump, samples, v_min, v_max, v_sum, v_count, v_avg,"
                                    + " v_last, n_sum, price_sum FROM "
                                    + table
                                    + "_"
                                    + view)))
                    .isNotEmpty()
                    .containsExactlyElementsOf(wanted));
  }

  private static List<String> cells(List<ObjectNode> rows) {
    return rows.stream()
        .map(
            row ->
                row.valueStream()
                    .map(
                        cell ->
                            cell.isFloatingPointNumber()
                                ? "%.5f".formatted(cell.asDouble())
                                : cell.asText())
                    .collect(joining(" ")))
        .sorted()
        .toList();
  }

  private long invalidViews() {
    return db.sql(
            "materialized_views() WHERE view_name ~ '^" + table + "_' AND view_status = 'invalid'")
        .size();
  }

  private JsonNode rollups(String... options) throws Exception {
    return Cli.run(
            Stream.concat(Stream.of("rollups", config, "--json"), Stream.of(options)).toArray())
        .json();
  }

  private void sql(String statement) {
    db.sql(statement.replace("$T", table));
    db.awaitApplied();
  }

  @Test
  void aDroppedMeasureStaysInTheBucketsThatTheTableHasLost() throws Exception {
    rollUpAndExpire();
    sql("ALTER TABLE $T DROP COLUMN v");
    eventually().until(() -> invalidViews() > 0);
    rollups("--repair");
    String old = " WHERE ts < '" + today.minus(7, ChronoUnit.DAYS) + "'";
    assertThat(db.column("SELECT sum(samples) FROM " + table + "_1d_all"))
        .isEqualTo(db.column("SELECT count() FROM " + table + "_whole"));
    assertThat(db.column("SELECT sum(v_sum) FROM " + table + "_1d_all" + old))
        .isEqualTo(db.column("SELECT sum(v) FROM " + table + "_whole" + old));
  }
}
