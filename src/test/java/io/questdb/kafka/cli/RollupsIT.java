package io.questdb.kafka.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Proxy;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each level is held to the same query on a table that never loses a row. */
class RollupsIT extends RolledTable {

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
        "CREATE VIEW $T_1h_all AS (SELECT count() mine FROM $T)",
        "CREATE TABLE $T_1d_all (mine INT)",
        "CREATE TABLE $T_1m (samples LONG)",
        "CREATE TABLE $T_rollups (mine INT)",
        "CREATE TABLE $T_1d_seam (mine INT)",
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

  @ParameterizedTest
  @CsvSource({"10s,10000,2", "5m,300000,2", "2h,7200000,8", "1d,86400000,20"})
  void eachPanelShowsWhatTheRowsDo(String interval, String millis, int days) throws Exception {
    rollUpAndExpire();
    Map<String, List<ObjectNode>> panels = panels(interval, millis, days);
    String from = "'" + daysAgo(days) + "'";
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

  @Test
  void aCounterGivesExactIncreasesAndNoneWhereItFell() throws Exception {
    String[] readings = {
      "0 a 10.10", "1 a 10.30", "24 a 10.70", "25 a NULL", "48 a NULL", "72 a 11.00",
      "96 a 0.20", "120 a 0.50", "144 a 0.60", "145 a 0.10", "146 a 0.90", "168 a 1.00",
      "1 NULL 7.00", "72 NULL 9.25"
    };
    for (String reading : readings) {
      String[] words = reading.split(" ", -1);
      sql(
          "INSERT INTO $T (ts, pump, price) VALUES ('%s', %s, %s)"
              .formatted(
                  daysAgo(8).plusSeconds(3600L * Integer.parseInt(words[0])),
                  words[1].replace("a", "'a'"),
                  words[2].replaceFirst("\\d$", "$0m")));
    }
    rollups(
        "--apply", "--every", "1h,1d", "--counters", "price,n", "--keep", "raw=3d,1d=10y", "--yes");
    String increases = "SELECT price_increase FROM " + table + "_1d_all WHERE pump ";
    for (int repairs = 0; repairs < 2; repairs++) {
      assertThat(db.column(increases + "= 'a' ORDER BY ts"))
          .containsExactly("0.20", "0.40", "null", "0.30", "null", "0.30", "null", "0.10");
      assertThat(db.column(increases + "IS NULL ORDER BY ts DESC")).containsExactly("2.25", "0.00");
      assertThat(db.column(increases + "= 'a' AND ts = '" + daysAgo(3) + "'"))
          .containsExactly("0.30");
      if (repairs == 0) {
        invalidate();
        rollups("--repair");
      }
    }
    assertThat(
            rows(
                "SELECT ttlValue, ttlUnit FROM tables() WHERE table_name IN ('$T_1d',"
                    + " '$T_1d_history')"))
        .containsExactly("10 YEAR", "10 YEAR");
    assertThat(panels("1d", "86400000", 8).keySet()).contains("price_increase");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStatusNeverSplitsACounterByDefault(boolean comesLater) throws Exception {
    Object[] apply = {"rollups", config, "--apply", "--every", "1d", "--counters", "n"};
    if (comesLater) {
      assertThat(Cli.run(apply).status()).isZero();
    }
    sql("ALTER TABLE $T ADD COLUMN state SYMBOL");
    sql(
        "INSERT INTO $T (ts, pump, state, n) SELECT dateadd('h', x::INT - 200, now()), 'p',"
            + " concat('s', x % 2), x FROM long_sequence(101)");
    List<String> before = objects();

    Cli refused = Cli.run(apply);
    assertThat(refused.status()).isEqualTo(2);
    assertThat(refused.err()).contains("pump, state", "--by");
    assertThat(objects()).isEqualTo(before);

    rollups("--apply", "--every", "1d", "--counters", "n", "--by", "pump");
    assertThat(rows("SELECT sum(n_increase) FROM $T_1d_all")).containsExactly("100");
  }

  @ParameterizedTest
  @ValueSource(strings = {"concat('s', x % 3)", "CASE WHEN x > 30 THEN 'on' END", "'same'"})
  void aKeyThatIsLeftOutNoLongerSplitsACounterInTheHistory(String state) throws Exception {
    sql("ALTER TABLE $T ADD COLUMN state SYMBOL");
    sql(
        "INSERT INTO $T (ts, pump, state, n, price) SELECT dateadd('h', x::INT - 205, now()),"
            + " concat('p', x % 2), "
            + state
            + ", x, x::DECIMAL(10,2) FROM long_sequence(202)");
    rollups(
        "--apply",
        "--every",
        "6h,1d",
        "--counters",
        "n,price",
        "--by",
        "pump,state",
        "--keep",
        "raw=3d",
        "--yes");
    assertThat(db.count(table)).isLessThan(202);

    assertThat(rollups("--apply", "--by", "pump").get("notes").toString())
        .contains("state no longer");
    for (int repairs = 0; repairs < 2; repairs++) {
      for (String level : List.of("6h", "1d")) {
        assertThat(
                rows(
                    "SELECT pump, sum(samples), sum(n_increase), sum(price_increase) FROM $T_"
                        + level
                        + "_all"))
            .containsExactly("p0 101 200 200.00", "p1 101 200 200.00");
      }
      assertThat(rows("SELECT sum(n_increase) FROM $T_1d_all SAMPLE BY 1d")).hasSizeGreaterThan(7);
      assertThat(findings()).isEmpty();
      if (repairs == 0) {
        sql("ALTER TABLE $T DROP COLUMN state");
        invalidate();
        rollups("--repair");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ADD COLUMN serial SYMBOL; --apply --by serial",
        "ADD COLUMN serial SYMBOL; --apply --by pump,serial; --apply --by serial",
        "ADD COLUMN flag BOOLEAN; --apply --by pump,flag; --apply --by flag",
        "RENAME COLUMN pump TO meter; --apply --by meter; ADD COLUMN pump SYMBOL; --repair",
        "ALTER COLUMN pump TYPE VARCHAR; ADD COLUMN site SYMBOL; --apply"
      })
  void aKeyThatIsReplacedStillTellsTheHistorysCountersApart(String steps) throws Exception {
    sql("ALTER TABLE $T DEDUP DISABLE");
    sql(
        "INSERT INTO $T (ts, pump, n) SELECT dateadd('h', x::INT - 205, now()), concat('p', x % 2),"
            + " x + 50000 * (x % 2) FROM long_sequence(202)");
    rollups("--apply", "--every", "1d", "--counters", "n", "--keep", "raw=3d", "--yes");
    String old = "SELECT ts, pump, n_increase FROM $T_1d_all WHERE ts < '" + daysAgo(5) + "'";
    List<String> before = rows(old);
    for (String step : steps.split("; ", -1)) {
      if (step.startsWith("--")) {
        rollups(step.split(" ", -1));
      } else {
        sql("ALTER TABLE $T " + step);
      }
    }
    assertThat(rows(old)).isNotEmpty().isEqualTo(before);
  }

  @Test
  void dedupKeysSayWhatNamesACounter() throws Exception {
    sql("ALTER TABLE $T ADD COLUMN site SYMBOL");
    sql("ALTER TABLE $T DEDUP ENABLE UPSERT KEYS(ts, site, pump)");
    sql(
        "INSERT INTO $T (ts, pump, site, n) SELECT dateadd('h', x::INT - 200, now()), 'p',"
            + " concat('s', x % 2), x FROM long_sequence(102)");
    assertThat(rollups("--apply", "--every", "1d", "--counters", "n").get("notes").toString())
        .contains("Which of pump, site");
    assertThat(rows("SELECT site, sum(n_increase) FROM $T_1d_all"))
        .containsExactly("s0 100", "s1 100");
  }

  @Test
  @Tag("long")
  void aHundredMeasuredColumnsAreRolledUpAndRepaired() throws Exception {
    sql("DROP TABLE $T");
    sql(
        IntStream.range(0, 100)
            .mapToObj(i -> "temperature" + i + " DOUBLE")
            .collect(
                joining(
                    ", ",
                    "CREATE TABLE $T (ts TIMESTAMP, pump SYMBOL, order_id LONG, ",
                    ") TIMESTAMP(ts) PARTITION BY DAY WAL")));
    sql(
        "INSERT INTO $T (ts, pump, temperature99) SELECT dateadd('h', -6 * x::INT, now()), 'p', 2"
            + " FROM long_sequence(20)");
    rollups(
        "--apply", "--every", "1d,1M", "--keep", "raw=3d", "--yes", "--counters", "temperature0");
    for (int repairs = 0; repairs < 3; repairs++) {
      invalidate();
      rollups("--repair");
      assertThat(rows("SELECT sum(temperature99_sum)::INT FROM $T_1mo_all")).containsExactly("40");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "--every, 5M, divide a year",
    "--keep, 1d=1M, such as 12h",
    "--keep, 1d=0y, such as 12h",
    "--counters, pump, not one of"
  })
  void aBadOptionChangesNothing(String option, String value, String cause) throws Exception {
    assertThat(Cli.run("rollups", config, "--apply", option, value).err()).contains(cause);
    assertThat(objects()).hasSize(2);
  }

  @Test
  void theDashboardKeepsTheDaysOfTheZone() throws Exception {
    insert(daysAgo(6), 6);
    rollups("--apply", "--every", "1h,1d", "--zone", "America/New_York");
    String averages = "SELECT ts, pump, avg(v) FROM $T WHERE pump = 'p1' SAMPLE BY ";
    assertThat(cells(panels("1d", "86400000", 9).get("v")))
        .isEqualTo(rows(averages + "1d ALIGN TO CALENDAR TIME ZONE 'America/New_York'"));
    assertThat(cells(panels("3h", "10800000", 9).get("v"))).isEqualTo(rows(averages + "3h"));
  }

  @ParameterizedTest
  @CsvSource({"7d,Europe/Berlin", "3M,Asia/Kolkata", "7h,UTC"})
  void aViewOnAnExpiringTableStartsWithItsFirstWholeBucket(String interval, String zone)
      throws Exception {
    both(
        "INSERT INTO $T (ts, pump) SELECT dateadd('h', -23 * x::INT, now()), 'p' FROM"
            + " long_sequence(25)");
    both(
        "INSERT INTO $T (ts, pump) SELECT dateadd('d', -x::INT * 19, now()), 'p' FROM"
            + " long_sequence(20)");
    sql("ALTER TABLE $T SET TTL " + (interval.equals("3M") ? 170 : 10) + " DAYS");
    rollups("--apply", "--every", interval, "--zone", zone);
    assertThat(rows("SELECT ts, samples FROM $T_" + interval.replace("M", "mo")))
        .isNotEmpty()
        .isSubsetOf(
            rows(
                "SELECT ts, count() FROM $T_whole SAMPLE BY %s ALIGN TO CALENDAR TIME ZONE '%s'"
                    .formatted(interval, zone)));
    assertThat(findings()).isEmpty();
  }

  private Map<String, List<ObjectNode>> panels(String interval, String millis, int days)
      throws Exception {
    JsonNode dashboard = Cli.run("dashboard", config).json();
    assertThat(db.column(dashboard.at("/templating/list/0/query").asText())).hasSize(2);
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
    return panels;
  }
}
