package io.questdb.kafka.cli;

import static io.questdb.kafka.support.Servers.eventually;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.rollup.TableRollups;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Servers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;

/** A table to roll up, and its twin {@code $T_whole}, which never loses a row and is the oracle. */
abstract class RolledTable {
  private static final String BERLIN = " ALIGN TO CALENDAR TIME ZONE 'Europe/Berlin'";
  private static QuestDbServer server;

  final String table = Servers.name("rolled");
  final Instant today = Instant.now().truncatedTo(ChronoUnit.DAYS);
  private final Random random = new Random(22);
  QuestDb db;
  Path config;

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

  void rollUpAndExpire(String... options) throws Exception {
    insert(today.minus(12, ChronoUnit.DAYS), 12);
    rollups(
        Stream.concat(Stream.of(options), Stream.of("--apply", "--keep", "raw=5d", "--yes"))
            .toArray(String[]::new));
    assertThat(db.count(table)).isLessThan(db.count(table + "_whole"));
  }

  String insert(Instant from, int days) {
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

  void assertLevel(String view, String sampling) {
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

  static List<String> cells(List<ObjectNode> rows) {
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

  long invalidViews() {
    return db.sql(
            "materialized_views() WHERE view_name ~ '^" + table + "_' AND view_status = 'invalid'")
        .size();
  }

  JsonNode rollups(String... options) throws Exception {
    return Cli.run(
            Stream.concat(Stream.of("rollups", config, "--json"), Stream.of(options)).toArray())
        .json();
  }

  void sql(String statement) {
    db.sql(statement.replace("$T", table));
    db.awaitApplied();
  }

  List<String> objects() {
    return db.column("SELECT concat(table_name, ' ', id) FROM tables() ORDER BY table_name");
  }

  void both(String statement) {
    sql(statement.replace("$T", "$T_whole"));
    sql(statement);
  }

  List<String> rows(String query) {
    return cells(db.sql(query.replace("$T", table)));
  }

  /** Changes no figure, but makes the views invalid. */
  void invalidate() {
    sql("UPDATE $T SET order_id = 1");
    eventually().until(() -> invalidViews() > 0);
  }

  Instant daysAgo(int days) {
    return today.minus(days, ChronoUnit.DAYS);
  }

  TableRollups api(String clientString) {
    SinkConfig sink = SinkConfig.of(Map.of("topics", table, "client.conf.string", clientString));
    return new TableRollups(
        new Connector(table, Map.of(), sink, false).queries(), Terminal.silent(), table);
  }

  /** What verify would say, as the kind and the level of each finding. */
  List<String> findings() throws InterruptedException {
    return api(db.clientString()).check(null, null).stream()
        .map(finding -> finding.kind() + " " + finding.view().replace(table + "_", ""))
        .toList();
  }

  void rollUpMonths() throws Exception {
    insert(daysAgo(40), 28);
    rollUpAndExpire("--every", "1h,1d,1M", "--zone", "Europe/Berlin");
  }

  void correct() {
    both("UPDATE $T SET v = v + 1 WHERE ts >= '" + daysAgo(3) + "'");
    eventually().until(() -> invalidViews() > 0);
  }

  void runFirstRelease() throws Exception {
    insert(daysAgo(40), 28);
    insert(daysAgo(12), 12);
    for (String statement :
        Files.readString(Path.of("src/test/resources/rollups/repaired-twice.sql"))
            .strip()
            .split(";\n", -1)) {
      sql(statement);
      eventually()
          .until(
              () ->
                  db.sql(
                          "materialized_views() WHERE view_status != 'invalid' AND"
                              + " refresh_base_table_txn < base_table_txn")
                      .isEmpty());
      db.awaitApplied();
    }
  }

  void fillSuccessor(Instant from) {
    sql(
        "CREATE TABLE $T_new AS (SELECT * FROM $T_whole WHERE ts >= '"
            + from
            + "') TIMESTAMP(ts) PARTITION BY DAY WAL DEDUP UPSERT KEYS(ts, pump)");
  }

  void swap() {
    sql("RENAME TABLE $T TO $T_old");
    sql("RENAME TABLE $T_new TO $T");
  }

  /** Each {@code _all} has every bucket, and no view has a bucket of a part of its rows. */
  void assertEachLevel() {
    Map.of("1h", "1h", "1d", "1d" + BERLIN, "1mo", "1M" + BERLIN)
        .forEach(
            (level, sampling) -> {
              assertLevel(level + "_all", sampling);
              assertThat(rows("SELECT ts, pump, samples FROM $T_" + level))
                  .isSubsetOf(rows("SELECT ts, pump, count() FROM $T_whole SAMPLE BY " + sampling));
            });
  }
}
