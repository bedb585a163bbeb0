package io.questdb.kafka.delivery;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Logs;
import io.questdb.kafka.support.Proxy;
import io.questdb.kafka.support.Servers;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableChangesIT {
  private final String table = Servers.name("changed");
  private QuestDb db;

  @BeforeEach
  void findServer() throws Exception {
    db = Servers.questdb().sql();
  }

  @ParameterizedTest
  @ValueSource(strings = {"DROP TABLE $T", "RENAME TABLE $T TO $T_old"})
  void aTableThatIsGoneComesBackWithItsKeys(String statement) {
    try (Driver driver = running()) {
      run(statement);
      driver.add(messages(10, 30)).finish();
      assertEachOnce(db, table, 20);
      assertThat(db.dedupKeys(table)).hasSize(4);
    }
  }

  @Test
  void aRecreatedTableGetsEveryLaterRowInItsOwnTypes() {
    try (Driver driver = running()) {
      run("DROP TABLE $T");
      run("CREATE TABLE $T (seen TIMESTAMP, id SHORT) TIMESTAMP(seen) PARTITION BY DAY WAL");
      driver.add(messages(10, 30)).finish();
      assertEachOnce(db, table, 20);
      assertThat(db.types(table)).containsOnlyKeys("seen", "id");
    }
  }

  @Test
  void aTableRecreatedAlikeIsStillAnotherTable() {
    String create = "CREATE TABLE $T (ts TIMESTAMP, id LONG) TIMESTAMP(ts) PARTITION BY DAY WAL";
    run(create);
    try (Driver driver = running()) {
      for (int round = 1; round <= 3; round++) {
        run("DROP TABLE $T");
        run(create);
        driver.add(messages(0, round)).finish();
        assertEachOnce(db, table, round);
      }
    }
  }

  @Test
  void aDropBetweenTheCheckAndTheWriteLosesNothing() throws Exception {
    AtomicBoolean armed = new AtomicBoolean();
    try (Proxy proxy = new Proxy(db);
        Driver driver = Driver.start(table, proxy.clientString())) {
      proxy.rule =
          call -> {
            if (call.isWrite() && armed.getAndSet(false)) {
              run("DROP TABLE $T");
            }
          };
      driver.add(messages(0, 10)).finish();
      armed.set(true);
      driver.add(messages(10, 30)).finish();
      assertEachOnce(db, table, 20);
      assertThat(db.dedupKeys(table)).hasSize(4);
    }
  }

  @Test
  void aColumnThatTheUserAddedDecidesTheType() {
    try (Driver driver = running()) {
      run("ALTER TABLE $T ADD COLUMN code INT");
      driver.add("{\"code\":\"7\"}").finish();
      db.awaitApplied();
      assertThat(db.column("SELECT sum(code) FROM " + table)).containsExactly("7");
    }
  }

  @Test
  void aDroppedColumnComesBackAsDeclared() {
    try (Driver driver = running("columns", "price FLOAT")) {
      run("ALTER TABLE $T DROP COLUMN price");
      db.awaitApplied();
      driver.add("{\"price\":\"1.25\"}").finish();
      db.awaitApplied();
      assertThat(db.types(table)).containsEntry("price", "FLOAT");
      assertThat(db.column("SELECT count() FROM " + table + " WHERE price = 1.25"))
          .containsExactly("1");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"\"seven\"", "7.5"})
  void aRetypedColumnIsReadAgainBeforeARecordIsRejected(String value) {
    try (Driver driver = running()) {
      run("ALTER TABLE $T ALTER COLUMN id TYPE VARCHAR");
      assertThat(driver.add("{\"id\":" + value + "}").finish().deadLetters).isEmpty();
      db.awaitApplied();
      assertThat(db.column("SELECT id FROM " + table + " LIMIT -1"))
          .containsExactly(value.replace("\"", ""));
    }
  }

  @Test
  void aSuspendedTableIsReportedAndStillGrows() {
    try (Driver driver = running()) {
      run("ALTER TABLE $T SUSPEND WAL WITH 'DISK FULL', 'no room'");
      driver.add("{\"id\":10,\"fresh\":1}").finish();
      Servers.eventually().until(() -> Logs.text().contains("RESUME WAL"));
      assertThat(Logs.text()).contains("no room");
      run("ALTER TABLE $T RESUME WAL");
      assertEachOnce(db, table, 11);
    }
  }

  @Test
  void fourTasksCreateAndGrowOneTable() {
    List<Integer> letters =
        IntStream.range(0, 4)
            .mapToObj(
                task ->
                    CompletableFuture.supplyAsync(
                        () -> grow(task), work -> new Thread(work).start()))
            .toList()
            .stream()
            .map(CompletableFuture::join)
            .toList();
    assertThat(letters).containsOnly(0);
    assertEachOnce(db, table, 80);
    assertThat(db.types(table)).hasSize(5 + 20);
  }

  private int grow(int task) {
    try (Driver driver = Driver.start(table + "_" + task, db.clientString(), "table", table)) {
      IntStream.range(0, 20)
          .forEach(i -> driver.add("{\"id\":%d,\"c%d\":1}".formatted(task * 20 + i, i)));
      return driver.finish().deadLetters.size();
    }
  }

  private Driver running(String... options) {
    Driver driver = Driver.start(table, db.clientString(), options).add(messages(0, 10)).finish();
    db.awaitApplied();
    return driver;
  }

  private void run(String statement) {
    db.sql(statement.replace("$T", table));
  }

  @ParameterizedTest
  @CsvSource({"SHORT, 70000", "LONG, 1.5"})
  void theAlterThatARejectionProposesMakesTheValueFit(String type, String value) {
    try (Driver driver = running("columns", "id " + type)) {
      String reason = driver.add("{\"id\":" + value + "}").finish().deadLetters.get(10L);
      assertThat(reason).containsSubsequence("rescue.column", "ALTER TABLE", "views");
      assertThat(reason.contains("null.values")).isEqualTo(ColumnType.parse(type).hasNull());
      run(reason.replaceFirst(".*(ALTER TABLE [^,]*),.*", "$1"));
      assertThat(driver.add("{\"id\":" + value + "}").finish().deadLetters).hasSize(1);
      db.awaitApplied();
      assertThat(db.column("SELECT max(id) FROM " + table + " WHERE kafka_offset = 11"))
          .containsExactly(value);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "DROP COLUMN a; ADD COLUMN a LONG",
        "RENAME COLUMN a TO old; ADD COLUMN a LONG",
        "RENAME COLUMN a TO c; RENAME COLUMN b TO a; RENAME COLUMN c TO b"
      })
  void anAlterThatLeavesNamesAndTypesMisplacesNoValue(String changes) throws Exception {
    String message = "{\"a\":1,\"b\":2}";
    Runnable alter =
        () ->
            Stream.of(changes.replace("old", Servers.name("old")).split(";"))
                .forEach(change -> run("ALTER TABLE $T " + change));
    for (String keys : List.of("", "none")) {
      for (boolean afterTheCheck : List.of(false, true)) {
        run("DROP TABLE IF EXISTS $T");
        try (Proxy proxy = new Proxy(db);
            Driver driver =
                Driver.start(
                    table, proxy.clientString(), "columns", "a LONG, b LONG", "dedup.keys", keys)) {
          driver.add(message).finish().add(message).finish();
          AtomicBoolean armed = new AtomicBoolean(afterTheCheck);
          proxy.rule =
              call -> {
                if (call.isWrite() && armed.getAndSet(false)) {
                  alter.run();
                }
              };
          if (!afterTheCheck) {
            alter.run();
          }
          driver.add(message).finish();
          db.awaitApplied();

          assertThat(db.column("SELECT concat(a, ' ', b) FROM " + table + " LIMIT 2, 9"))
              .as("keys '%s', after the check: %s", keys, afterTheCheck)
              .containsExactly("1 2");
        }
      }
    }
  }
}
