package io.questdb.kafka.cli;

import static io.questdb.kafka.support.Servers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Proxy;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What views keep of the rows that their table has lost, through repairs and swaps. */
class RollupHistoryIT extends RolledTable {

  @ParameterizedTest
  @ValueSource(
      strings = {
        "UPDATE $T SET order_id = 1",
        "TRUNCATE TABLE $T",
        "ALTER TABLE $T DROP COLUMN order_id",
        "ALTER TABLE $T DROP PARTITION WHERE ts < dateadd('d', -2, now())",
        "ALTER TABLE $T ALTER COLUMN v TYPE FLOAT",
        "ALTER TABLE $T DROP PARTITION WHERE ts >= dateadd('d', -4, now()) AND ts < dateadd('d',"
            + " -2, now())",
        "RENAME TABLE $T TO $T_x;RENAME TABLE $T_x TO $T"
      })
  void aRepairLosesNoBucket(String statements) throws Exception {
    rollUpAndExpire("--every", "1h,1d");
    Stream.of(statements.split(";")).forEach(this::sql);
    eventually().until(() -> invalidViews() > 0);
    rollups("--repair");
    assertThat(invalidViews()).isZero();
    assertLevel("1h_all", "1h");
    assertLevel("1d_all", "1d");
  }

  @Test
  void aDroppedMeasureStaysInTheBucketsThatTheTableHasLost() throws Exception {
    rollUpAndExpire("--every", "1h,1d");
    sql("ALTER TABLE $T DROP COLUMN v");
    eventually().until(() -> invalidViews() > 0);
    rollups("--repair");
    String old = " WHERE ts < '" + today.minus(7, ChronoUnit.DAYS) + "'";
    assertThat(db.column("SELECT sum(samples) FROM " + table + "_1d_all"))
        .isEqualTo(db.column("SELECT count() FROM " + table + "_whole"));
    assertThat(db.column("SELECT sum(v_sum) FROM " + table + "_1d_all" + old))
        .isEqualTo(db.column("SELECT sum(v) FROM " + table + "_whole" + old));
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

  @Test
  void aMonthThatTheBoundaryCutsTakesCorrectionsAndNewRows() throws Exception {
    rollUpMonths();
    for (int repairs = 0; repairs < 2; repairs++) {
      correct();
      assertThat(findings()).contains("INVALID 1h");
      rollups("--repair");
      insert(daysAgo(2), 2);
      assertEachLevel();
    }
    assertThat(findings()).isEmpty();
    assertThat(rollups("--repair").get("statements")).isEmpty();
    assertThat(rollups().get("statements")).isEmpty();
  }

  @Test
  void onlyApplyAddsAColumnOrALevel() throws Exception {
    rollUpAndExpire("--every", "1h");
    sql("ALTER TABLE $T ADD COLUMN more INT");
    List<String> before = objects();
    assertThat(rollups("--repair").get("notes").toString()).contains("lacks more_min");
    assertThat(objects()).isEqualTo(before);
    invalidate();
    rollups("--repair");
    assertThat(db.types(table + "_1h")).doesNotContainKey("more_avg");
    rollups("--apply", "--every", "1h,1d");
    assertThat(db.types(table + "_1h")).containsKey("more_avg");
    assertLevel("1h_all", "1h");
    assertThat(rows("SELECT ts, pump, samples FROM $T_1d_all"))
        .isSubsetOf(rows("SELECT ts, pump, count() FROM $T_whole SAMPLE BY 1d"))
        .containsAll(
            rows(
                "SELECT ts, pump, count() FROM $T_whole WHERE ts >= '"
                    + daysAgo(11)
                    + "' SAMPLE BY 1d"));
  }

  @Test
  void aTableOfTheUsersIsNotTakenForAHistory() throws Exception {
    rollUpAndExpire("--every", "1d");
    sql("CREATE TABLE $T_1d_history AS (SELECT * FROM $T_1d)");
    invalidate();
    List<String> before = objects();
    assertThat(Cli.run("rollups", config, "--repair").err()).contains("did not make it");
    assertThat(objects()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({"raw=5d, 5, 1h", "1h=1d, 100, 1d"})
  void aRowThatARefreshLimitLeftOutIsFoundAndMended(String keep, int age, String level)
      throws Exception {
    insert(daysAgo(age + 1), 2);
    both("INSERT INTO $T (ts, pump) VALUES ('" + Instant.now().minusSeconds(1) + "', 'p0')");
    rollups("--apply", "--every", "1h,1d", "--keep", keep, "--yes");
    assertThat(findings()).isEmpty();
    both("INSERT INTO $T (ts, pump, v) VALUES ('" + daysAgo(age) + "', 'late', 1)");
    assumeFalse(
        Instant.now().isAfter(today.plusSeconds(86_400 - 900)), "the row is about to expire");
    assertThat(findings()).contains("DIFFERENT " + level);
    assertThat(api(db.clientString()).check(daysAgo(2), null)).isEmpty();
    rollups("--repair");
    assertThat(findings()).isEmpty();
    assertLevel("1d", "1d");
  }

  @Test
  void aTableThatIsBeingWrittenRaisesNoAlarm() throws Exception {
    rollUpAndExpire("--every", "1h,1d", "--counters", "n");
    AtomicBoolean writing = new AtomicBoolean(true);
    CompletableFuture<Void> writer =
        CompletableFuture.runAsync(
            () -> {
              for (int i = 0; writing.get(); i++) {
                sql(
                    "INSERT INTO $T (ts, pump, v, n) VALUES (now(), 'p0', 0.1, 1), ('%s', 'p1', %d.1, %d)"
                        .formatted(daysAgo(1), i, i));
              }
            });
    try {
      assertThat(findings()).isEmpty();
      assertThat(findings()).isEmpty();
    } finally {
      writing.set(false);
      writer.join();
    }
  }

  @Test
  void rollupsThatTheFirstReleaseRepairedTwiceKeepTheirFigures() throws Exception {
    runFirstRelease();
    List<List<String>> before = shown();
    assertThat(findings()).isEmpty();
    rollups("--repair");
    assertThat(shown()).isEqualTo(before);
    assertThat(objects()).noneMatch(name -> name.contains("_saved_"));
    insert(daysAgo(2), 2);
    assertEachLevel();
  }

  @Test
  void aTableThatWasReplacedByHandMayHaveFewerRows() throws Exception {
    insert(daysAgo(12), 12);
    sql("INSERT INTO $T (ts, pump, v) VALUES ('" + daysAgo(3) + "', 'wrong', 1)");
    rollups("--apply", "--every", "1h,1d,1M", "--zone", "Europe/Berlin");
    fillSuccessor(daysAgo(8));
    swap();
    rollups("--repair");
    assertEachLevel();
  }

  @Test
  void aSuccessorWithEveryRowCorrectsEveryBucket() throws Exception {
    rollUpMonths();
    sql("RENAME TABLE $T_whole TO $T_wrong");
    sql(
        "CREATE TABLE $T_whole AS (SELECT dateadd('h', 9, ts) ts, pump, v, n, price, order_id FROM"
            + " $T_wrong WHERE n > 9) TIMESTAMP(ts) PARTITION BY DAY WAL");
    fillSuccessor(Instant.EPOCH);
    api(db.clientString()).beforeSwap(table + "_new", Instant.EPOCH, Ttl.parse("5 DAYS"));
    swap();
    api(db.clientString()).afterSwap(Ttl.parse("5 DAYS"));
    assertEachLevel();
    assertThat(db.count(table)).isLessThan(db.count(table + "_whole"));
    assertThat(findings()).isEmpty();
  }

  @Test
  void aSuccessorWithAnotherTypeKeepsTheHistory() throws Exception {
    both(
        "INSERT INTO $T (ts, pump, v) SELECT dateadd('m', -40 * x::INT, now()), 'p0', 0.1 FROM"
            + " long_sequence(400)");
    rollups(
        "--apply",
        "--every",
        "1d,1M",
        "--zone",
        "Europe/Berlin",
        "--counters",
        "v",
        "--keep",
        "raw=5d",
        "--yes");
    sql(
        "CREATE TABLE $T_new AS (SELECT ts::TIMESTAMP_NS taken, pump::VARCHAR pump,"
            + " v::DECIMAL(12,3) v FROM $T) TIMESTAMP(taken) PARTITION BY DAY WAL");
    api(db.clientString()).beforeSwap(table + "_new", daysAgo(1), Ttl.NONE);
    swap();
    api(db.clientString()).afterSwap(Ttl.NONE);
    assertThat(rows("SELECT sum(samples) n, sum(v_sum) s, sum(v_increase) i FROM $T_1mo_all"))
        .containsExactly("400 40.000 0.000");
    rollups("--apply", "--by", "pump", "--keep", "1d=1y");
    assertThat(rows("SELECT sum(samples) n, sum(v_sum) s FROM $T_1d_all"))
        .containsExactly("400 40.000");
    assertThat(findings()).isEmpty();
  }

  @Test
  void aSecondRunStopsTheFirstBeforeItDropsAnything() throws Exception {
    rollUpAndExpire("--every", "1d");
    invalidate();
    try (Proxy proxy = new Proxy(db)) {
      proxy.rule =
          call -> {
            if (call.sql().startsWith("CREATE OR REPLACE VIEW")) {
              sql("CREATE TABLE IF NOT EXISTS $T_1d_rebuilding_0 (ts TIMESTAMP)");
            }
          };
      assertThatThrownBy(api(proxy.clientString())::repair).hasMessageContaining("Another run");
      assertThat(proxy.statements).noneMatch(sql -> sql.startsWith("DROP MATERIALIZED"));
    }
    rollups("--repair");
    assertLevel("1d_all", "1d");
  }

  @Test
  void rowsThatExpireDuringARepairKeepTheirBuckets() throws Exception {
    rollUpAndExpire("--every", "1d");
    invalidate();
    try (Proxy proxy = new Proxy(db)) {
      proxy.rule =
          call -> {
            if (call.sql().startsWith("CREATE MATERIALIZED VIEW")) {
              sql("ALTER TABLE $T SET TTL 3 DAYS");
            }
          };
      api(proxy.clientString()).repair();
    }
    assertLevel("1d_all", "1d");
  }

  @ParameterizedTest
  @CsvSource({"0 HOURS, 0", "3650 DAYS, 3650"})
  void aTtlThatWasChangedByHandOutlastsAnInterruptedRepair(String ttl, String days)
      throws Exception {
    insert(daysAgo(2), 2);
    rollups("--apply", "--every", "30m", "--keep", "30m=365d", "--yes");
    sql("ALTER MATERIALIZED VIEW $T_30m SET TTL " + ttl);
    insert(daysAgo(500), 2);
    invalidate();
    repairUntil("DROP MATERIALIZED VIEW");
    rollups("--repair");
    assertThat(rows("SELECT ttlValue FROM tables() WHERE table_name = '$T_30m'"))
        .containsExactly(days);
    assertLevel("30m_all", "30m");
  }

  @Test
  void aSwapKeepsTheFirstBucketOfAViewOfTheUsersOwn() throws Exception {
    insert(daysAgo(12), 12);
    sql("CREATE MATERIALIZED VIEW $T_own AS (SELECT ts, count() c FROM $T SAMPLE BY 1y)");
    List<String> all = rows("SELECT count() FROM $T_whole");
    eventually().until(() -> rows("SELECT sum(c) FROM $T_own").equals(all));
    sql("ALTER TABLE $T SET TTL 5 DAYS");
    sql("CREATE TABLE $T_new AS (SELECT * FROM $T) TIMESTAMP(ts) PARTITION BY DAY WAL");
    api(db.clientString()).beforeSwap(table + "_new", daysAgo(2), Ttl.parse("5 DAYS"));
    swap();
    api(db.clientString()).afterSwap(Ttl.parse("5 DAYS"));
    assertThat(rows("SELECT sum(c) FROM $T_own_all")).isEqualTo(all);
  }

  @Test
  void aRenamedKeyIsNamedAndKeepsItsIncreases() throws Exception {
    sql(
        "INSERT INTO $T (ts, pump, n) SELECT dateadd('h', -6 * x::INT, now()), CASE WHEN x % 2 = 0"
            + " THEN 'a' ELSE 'b' END, 1000 * (x % 2 + 1) - x FROM long_sequence(48)");
    rollups("--apply", "--every", "1d", "--counters", "n", "--keep", "raw=5d", "--yes");
    String old = "SELECT ts, pump, n_increase FROM $T_1d_all WHERE ts < '" + daysAgo(7) + "'";
    List<String> before = rows(old);
    sql("ALTER TABLE $T RENAME COLUMN pump TO meter");
    eventually().until(() -> invalidViews() > 0);
    assertThat(rollups("--repair").get("notes").toString()).contains("no longer has pump");
    assertThat(rows(old)).isNotEmpty().isEqualTo(before);
    assertThat(rollups("--apply").get("notes").toString()).doesNotContain("Which of");
    assertThat(rows(old)).isEqualTo(before);

    sql("ALTER TABLE $T ADD COLUMN quality SYMBOL");
    assertThat(Cli.run("rollups", config).err()).contains("Which of meter, quality");
  }

  @Test
  void aTtlThatWasSetByHandIsFoundUntilTheViewHasARefreshLimit() throws Exception {
    insert(daysAgo(12), 12);
    rollups("--apply", "--every", "1d");
    sql("ALTER TABLE $T SET TTL 5 DAYS");
    assertThat(findings()).containsExactly("UNFINISHED 1d");
    rollups("--repair");
    assertThat(findings()).isEmpty();
    sql("INSERT INTO $T (ts, pump) VALUES ('" + daysAgo(10) + "', 'p0')");
    insert(daysAgo(1), 1);
    assertLevel("1d_all", "1d");
  }

  @Test
  void anInterruptedRepairOfTheUsersViewIsFound() throws Exception {
    insert(daysAgo(12), 12);
    sql("CREATE MATERIALIZED VIEW $T_own AS (SELECT ts, count() c FROM $T SAMPLE BY 1d)");
    List<String> all = rows("SELECT count() FROM $T_whole");
    eventually().until(() -> rows("SELECT sum(c) FROM $T_own").equals(all));
    sql("ALTER TABLE $T SET TTL 5 DAYS");
    invalidate();
    repairUntil("REFRESH");
    eventually().until(() -> invalidViews() == 0);
    assertThat(findings()).containsExactly("UNFINISHED own");
    assertThat(rollups("--repair").get("notes").toString()).contains("REFRESH LIMIT");
    assertThat(findings()).isEmpty();
    assertThat(rows("SELECT sum(c) FROM $T_own_all")).isEqualTo(all);
  }

  @Test
  void aViewOfTheUsersOwnIsNotCalledEqualToTheRows() throws Exception {
    insert(daysAgo(2), 2);
    sql("CREATE MATERIALIZED VIEW $T_own AS (SELECT ts, count() c FROM $T SAMPLE BY 1d)");
    eventually().until(() -> db.count(table + "_own") > 0);
    invalidate();
    assertThat(rollups("--apply", "--every", "1d").get("notes").toString())
        .contains("_own is invalid");
    assertThat(Cli.run("rollups", config, "--repair").out().lines().toList())
        .anyMatch(line -> line.startsWith("Valid: ") && line.contains("_own"))
        .endsWith("Equal to the rows wherever those are whole: " + table + "_1d");
  }

  /** QuestDB refuses every request after the first statement that starts with these words. */
  private void repairUntil(String words) throws Exception {
    AtomicBoolean ran = new AtomicBoolean();
    try (Proxy proxy = new Proxy(db)) {
      proxy.rule =
          call -> {
            call.status = ran.get() ? 403 : 0;
            ran.compareAndSet(false, call.sql().startsWith(words));
          };
      Cli run = Cli.run("rollups", config, "--questdb", proxy.address(), "--repair");
      assertThat(run.status()).as(run.err()).isEqualTo(2);
    }
    assertThat(ran).isTrue();
  }

  private List<List<String>> shown() {
    return Stream.of("1h", "1d", "1mo")
        .map(level -> rows("SELECT * FROM $T_" + level + "_all"))
        .toList();
  }
}
