package io.questdb.kafka.delivery;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static io.questdb.kafka.support.Servers.eventually;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Jmx;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables that change while their write-ahead log is behind, or while rows are on their way. */
@Timeout(90)
class SlowWalIT extends ProxiedTest {
  @Test
  void aRejectionWaitsForNoBacklogAndAnAlterOnlyBriefly() throws Exception {
    try (QuestDbServer server =
            QuestDbServer.start(table, Map.of("QDB_CAIRO_WAL_APPLY_ENABLED", "false"));
        Driver driver = Driver.start(table, server.sql().clientString())) {
      driver.add(messages(0, 10)).finish().add("{\"id\":\"x\"}", "{\"fresh\":1}").finish();
      assertThat(driver.deadLetters).containsOnlyKeys(10L);
      server.sql().sql("ALTER TABLE " + table + " ALTER COLUMN id TYPE VARCHAR");
      server.sql().sql("ALTER TABLE " + table + " ADD COLUMN code INT");
      driver.add("{\"id\":\"x\",\"code\":\"7\"}", "{\"fresh\":\"x\"}", "{\"code\":1.5}").finish();
      assertThat(driver.deadLetters).containsOnlyKeys(10L, 13L, 14L);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "DECIMAL(10,2) | 9.5",
        "UUID | \"11111111-2222-3333-4444-555555555555\"",
        "SHORT | 7",
        "DOUBLE | 1.5"
      })
  void aDroppedColumnComesBackAsDeclaredAndKeepsEveryLaterValue(String type, String value) {
    String message = "{\"v\":" + value + "}";
    try (Driver driver = start("columns", "v " + type).add(message).finish()) {
      db.awaitApplied();
      run("ALTER TABLE $T SUSPEND WAL");
      run("ALTER TABLE $T DROP COLUMN v");
      driver.add(message).finish().add(message).finish();
      run("ALTER TABLE $T RESUME WAL");
      db.awaitApplied();
      assertThat(db.types(table)).containsEntry("v", type);
      assertThat(db.sql(table + " WHERE kafka_offset > 0"))
          .hasSize(2)
          .noneMatch(row -> row.get("v").isNull() || row.get("v").asText().equals("0"));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "id", "none"})
  void aRenameUnderLoadStoresEachRowOnceAndKeepsTheKeys(String keys) {
    try (Driver driver = start("dedup.keys", keys).add(messages(0, 10)).finish()) {
      beforeNextWrite("RENAME TABLE $T TO $T_old");
      driver.add(messages(10, 30)).finish();
      db.awaitApplied();
      assertThat(db.dedupKeys(table))
          .containsExactlyInAnyOrderElementsOf(db.dedupKeys(table + "_old"));
      assertThat(db.types(table)).isEqualTo(db.types(table + "_old"));
      driver.add(messages(30, 40)).finish();
      db.awaitApplied();
      assertThat(db.count(table) + db.count(table + "_old")).isEqualTo(40);
    }
  }

  @ParameterizedTest
  @CsvSource({"false, 0", "false, 10", "true, 0", "true, 10"})
  void aSwapByRenameStoresEachRowOnce(boolean newTableHasDedup, int earlierRows) {
    String create = " (ts TIMESTAMP, id LONG) TIMESTAMP(ts) PARTITION BY DAY WAL";
    String dedup = " DEDUP UPSERT KEYS(ts, id)";
    run("CREATE TABLE $T" + create + dedup);
    run("CREATE TABLE $T_new" + create + (newTableHasDedup ? dedup : ""));
    run("INSERT INTO $T_new VALUES (0, -1)");
    db.awaitApplied();
    try (Driver driver = start().add(messages(0, earlierRows)).finish()) {
      beforeNextWrite(this::swap);
      driver.add(messages(earlierRows, 30)).finish();
      db.awaitApplied();
      assertThat(db.count(table) + db.count(table + "_old")).isEqualTo(31);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"ALTER COLUMN id TYPE FLOAT", "DROP COLUMN id;ADD COLUMN id DOUBLE"})
  void anAlterAndARenameDuringOneRequestLoseNoValue(String alteration) {
    try (Driver driver = start().add(messages(0, 5)).finish().add(messages(5, 10)).finish()) {
      beforeNextWrite(
          () -> {
            Stream.of(alteration.split(";")).forEach(part -> run("ALTER TABLE $T " + part));
            db.awaitApplied();
            run("RENAME TABLE $T TO $T_old");
          });
      driver.add(messages(10, 30)).finish();
      db.awaitApplied();
      assertThat(db.sql(table + " WHERE id = kafka_offset")).hasSize(20);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "UPDATE $T SET v = 1, 0, false, 0",
    "UPDATE $T SET v = 1, 9, false, 0",
    "UPDATE $T SET v = 1, 9, true, 0",
    "ALTER TABLE $T DROP COLUMN v, 0, false, 20",
    "ALTER TABLE $T DROP COLUMN v, 9, false, 20",
    "ALTER TABLE $T DROP COLUMN v, 9, true, 20"
  })
  void aSwapDuringTheSearchForAnAlterRepeatsOnlyABatchThatMetOne(
      String duringTheWrite, int rowsOfNewTable, boolean withOutage, int repeated) {
    String create = " (ts TIMESTAMP, v LONG, id LONG) TIMESTAMP(ts) PARTITION BY DAY WAL ";
    run("CREATE TABLE $T" + create + "DEDUP UPSERT KEYS(ts, id)");
    run("CREATE TABLE $T_new" + create);
    IntStream.range(0, rowsOfNewTable).forEach(i -> run("INSERT INTO $T_new VALUES (0, 0, -1)"));
    AtomicInteger step = new AtomicInteger();
    try (Driver driver = start().add(messages(0, 10)).finish()) {
      db.awaitApplied();
      proxy.rule =
          call -> {
            if (call.isWrite() && step.compareAndSet(0, 1)) {
              run(duringTheWrite);
            } else if (call.sql().contains("count() alterations") && step.compareAndSet(1, 2)) {
              db.awaitApplied();
              swap();
            } else if (call.sql().contains("WHERE id = ") && step.compareAndSet(2, 3)) {
              call.status = withOutage ? 503 : 0;
            }
          };
      driver.add(messages(10, 30)).finish();
      db.awaitApplied();
      assertThat(db.count(table)).isEqualTo(rowsOfNewTable + repeated);
      assertThat(step).hasValue(3);
      assertThat(db.column("SELECT id FROM " + table + " UNION SELECT id FROM " + table + "_old"))
          .containsAll(IntStream.range(0, 30).mapToObj(String::valueOf).toList());
    }
  }

  @Test
  void theRestOfASplitBatchIsFittedToATableThatHasTakenTheName() {
    String create = "CREATE TABLE $T%s (ts TIMESTAMP, v %s) TIMESTAMP(ts) PARTITION BY DAY WAL";
    run(create.formatted("", "LONG"));
    run(create.formatted("_new", "FLOAT"));
    AtomicInteger step = new AtomicInteger();
    proxy.rule =
        call -> {
          if (call.isWrite() && call.body.lines().count() > 10) {
            call.status = 413;
          } else if (call.isWrite()) {
            step.compareAndSet(0, 1);
          } else if (call.sql().contains("wal_tables()") && step.compareAndSet(1, 2)) {
            swap();
          }
        };
    try (Driver driver = start()) {
      driver.add(nCopies(20, "{\"v\":16777217}").toArray(String[]::new)).finish();
      db.awaitApplied();
      assertThat(db.count(table)).as("rows that a FLOAT has rounded").isZero();
      assertThat(db.count(table + "_old")).isEqualTo(10);
      assertThat(driver.deadLetters).hasSize(10);
    }
  }

  private void swap() {
    run("RENAME TABLE $T TO $T_old");
    run("RENAME TABLE $T_new TO $T");
  }

  @Test
  void aDropBeforeAConnectionsFirstWriteKeepsTheKeys() {
    beforeNextWrite("DROP TABLE $T");
    try (Driver driver = start().add(messages(0, 10)).finish()) {
      assertThat(driver.deadLetters).isEmpty();
      assertEachOnce(db, table, 10);
      assertThat(db.dedupKeys(table)).hasSize(4);
    }
  }

  @Test
  void aDropUnderLoadDoublesNothingInTheOtherTables() {
    try (Driver driver = start("table", table + "_${value.id}", "dedup.keys", "none")) {
      driver.add(messages(0, 2)).finish();
      beforeNextWrite("DROP TABLE $T_0");
      driver.add(messages(0, 2)).finish();
      db.awaitApplied();
      assertThat(db.count(table + "_0")).isOne();
      assertThat(db.count(table + "_1")).isEqualTo(2);
    }
  }

  @Test
  void aDroppedTableIsNoLongerSuspended() {
    Callable<Double> suspended =
        () -> Jmx.metric("table", table, "table=" + table, "wal-suspended");
    try (Driver driver = start().add(messages(0, 1)).finish()) {
      db.awaitApplied();
      run("ALTER TABLE $T SUSPEND WAL");
      driver.pollUntil(() -> suspended.call() == 1);
      run("DROP TABLE $T");
      eventually().atMost(Duration.ofSeconds(20)).until(suspended, value -> value == 0);
    }
  }
}
