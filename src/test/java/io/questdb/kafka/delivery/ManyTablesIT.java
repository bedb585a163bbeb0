package io.questdb.kafka.delivery;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Submit;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ManyTablesIT extends ProxiedTest {
  private static final int TABLES = 120;

  @Test
  void sqlRequestsDoNotGrowWithTheTables() {
    try (Driver driver = start("table", table + "_${value.id}", "allowed.lag", "1000");
        Driver other =
            Driver.start(table + "_other", db.clientString(), "table", table + "_${value.id}")) {
      driver.add(messages(0, TABLES)).add("{\"id\":0,\"a\":1}", "{\"id\":0,\"b\":1}").finish();
      assertThat(proxy.statements).filteredOn(sql -> sql.startsWith("CREATE")).hasSize(TABLES);
      assertThat(statementsOfBatches()).hasSizeLessThan(TABLES + 25);
      for (int round = 0; round < 2; round++) {
        proxy.statements.clear();
        driver.add(messages(0, TABLES)).finish();
        assertThat(statementsOfBatches()).hasSizeLessThan(15);
        other.add(messages(0, TABLES)).finish();
      }
      run("ALTER TABLE $T_7 ALTER COLUMN id TYPE VARCHAR");
      db.awaitApplied();
      assertThat(driver.add(messages(0, TABLES)).finish().deadLetters).isEmpty();
    } finally {
      IntStream.range(0, TABLES).forEach(i -> run("DROP TABLE IF EXISTS $T_" + i));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"Telemetry", "sys.readings"})
  void aTableThatQuestDbHidesIsWritten(String name) {
    try (Driver driver = start("table", name).add(messages(0, 5)).finish()) {
      assertEachOnce(db, name, 5);
      db.sql("DROP TABLE \"" + name + "\"");
      driver.add(messages(5, 8)).finish();
      assertEachOnce(db, name, 3);
      assertThat(db.dedupKeys(name)).hasSize(4);
    }
  }

  @Test
  void questDbsOwnTablesAreRefusedByName() {
    assertThat(Submit.mistakes(db.clientString(), "table", "_query_trace")).hasSize(1);
    try (Driver driver = start("table", "${value.t}")) {
      driver.add("{\"t\":\"_query_trace\"}", "{\"t\":\"" + table + "\"}").finish();
      assertThat(driver.deadLetters).containsOnlyKeys(0L);
      assertThat(driver.deadLetters.get(0L)).contains("_query_trace").doesNotContain("ALTER");
    }
  }

  /** Audits go by the clock, so a slow machine sees more of them. */
  private List<String> statementsOfBatches() {
    return proxy.statements.stream().filter(sql -> !sql.contains("WHERE sequencerTxn =")).toList();
  }
}
