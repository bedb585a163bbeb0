package io.questdb.kafka.delivery;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.delivery.checkpoint.Claim;
import io.questdb.kafka.delivery.checkpoint.Transaction;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Logs;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a task makes of a real server's logs. */
class AuditIT extends ProxiedTest {
  private final String marks = table + "_marks";

  @Test
  void anAuditThatKeepsFailingWarnsBacksOffAndHoldsUpNoCheckpoint() {
    try (Driver driver = running()) {
      AtomicBoolean up = new AtomicBoolean();
      proxy.rule =
          call -> {
            if (call.isWrite() && !up.getAndSet(true)) {
              call.status = 503;
            } else if (call.sql().contains("WHERE sequencerTxn =")) {
              call.refuseSql(400, "the log is damaged");
            }
          };
      IntStream.range(1, 30).forEach(id -> driver.add(messages(id, id + 1)).finish());

      assertThat(proxy.statements.stream().filter(sql -> sql.contains("WHERE sequencerTxn =")))
          .hasSizeLessThan(12);
      driver.pollUntil(() -> Logs.text().contains("the log is damaged")).commit();
      assertThat(claim(driver).auditFailingSince()).isPositive();
      db.awaitApplied();
      assertThat(db.column("SELECT offsets FROM " + marks))
          .anyMatch(offsets -> offsets.startsWith(table + ":0:30:"));

      proxy.rule = call -> {};
      driver.pollUntil(() -> driver.commit() == 30 && claim(driver).auditFailingSince() == 0);
    }
  }

  @Test
  void transactionsThatAResumeSkippedAreReadAgain() {
    try (Driver driver = suspendedWithThreeTransactions()) {
      run("ALTER TABLE $T RESUME WAL FROM TXN 4");
      driver.add(messages(4, 5)).pollUntil(() -> db.count(table) == 5);

      assertEachOnce(db, table, 5);
      assertThat(Logs.text()).contains("offsets 1 to ");
    }
  }

  @Test
  void aPlainResumeIsNoLoss() {
    try (Driver driver = suspendedWithThreeTransactions("dedup.keys", "none")) {
      run("ALTER TABLE $T RESUME WAL");
      driver.pollUntil(
          () ->
              driver.commit() == 4
                  && claim(driver).rows().stream().noneMatch(Transaction::wasSuspended));

      assertEachOnce(db, table, 4);
      assertThat(Logs.text()).doesNotContain("lost rows");
    }
  }

  @Test
  void theCheckpointTableIsCreatedWhereTheUsersTablesAreNot() {
    run("CREATE TABLE $T (ts TIMESTAMP, id LONG) TIMESTAMP(ts) PARTITION BY DAY WAL");
    try (Driver driver = start("checkpoint.table", marks, "auto.create", "false")) {
      driver.add(messages(0, 1)).finish();

      assertThat(claim(driver).checkpoint()).isNotNull();
    }
  }

  private Driver suspendedWithThreeTransactions(String... options) {
    Driver driver = running(options);
    run("ALTER TABLE $T SUSPEND WAL");
    IntStream.range(1, 4).forEach(id -> driver.add(messages(id, id + 1)).finish());
    return driver;
  }

  private Driver running(String... options) {
    String[] all = Arrays.copyOf(options, options.length + 2);
    all[options.length] = "checkpoint.table";
    all[options.length + 1] = marks;
    Driver driver = start(all).add(messages(0, 1)).finish();
    db.awaitApplied();
    return driver;
  }

  private static Claim claim(Driver driver) {
    return Claim.parse(driver.metadata).orElseThrow();
  }
}
