package io.questdb.kafka.delivery;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static io.questdb.kafka.support.Servers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.stack.Child;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Jmx;
import io.questdb.kafka.support.Logs;
import io.questdb.kafka.support.Proxy;
import io.questdb.kafka.support.Servers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import javax.management.JMException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutageIT {
  private static final int MAX_BYTES = 1 << 20;

  private final String table = Servers.name("outage");
  private QuestDb db;

  @BeforeEach
  void findServer() throws Exception {
    db = Servers.questdb().sql();
  }

  @ParameterizedTest
  @CsvSource({
    "429,true",
    "502,true",
    "503,true",
    "421,true",
    "404,false",
    "429,false",
    "502,false",
    "503,false"
  })
  void aProxysErrorsAreWaitedOut(int status, boolean onlyWrites) throws Exception {
    try (Proxy proxy = new Proxy(db);
        Driver driver = start(proxy.clientString())) {
      driver.add(messages(0, 10)).finish();
      proxy.rule = call -> call.status = call.isWrite() || !onlyWrites ? status : 0;
      driver.add(messages(10, 20_000));

      awaitRetries(driver, 8);
      assertThat(driver.isPaused()).isTrue();
      assertThat(driver.commit()).isEqualTo(10);
      assertThat(metric("bytes-buffered")).isBetween(MAX_BYTES / 2.0, (double) MAX_BYTES);
      assertThat(Logs.text()).containsOnlyOnce("QuestDB is unavailable").contains("" + status);

      proxy.rule = call -> {};
      assertThat(driver.finish().deadLetters).isEmpty();
      assertEachOnce(db, table, 20_000);
    }
  }

  @Test
  void aPausedTaskThatACommitEmptiesResumesAtOnce() throws Exception {
    try (Proxy proxy = new Proxy(db);
        Driver driver = start(proxy.clientString())) {
      driver.add(messages(0, 10)).finish();
      proxy.rule = call -> call.status = 503;
      driver.add(messages(10, 20_000)).pollUntil(driver::isPaused);
      proxy.rule = call -> {};

      Servers.eventually().until(() -> driver.commit() == driver.position());
      assertThat(driver.isPaused()).isTrue();
      assertThat(driver.context.takeTimeout()).isOne();
    }
  }

  @Test
  void aServerThatIsDownAtStartOrKilledLaterIsWaitedFor() throws Exception {
    try (QuestDbServer server = QuestDbServer.start(table, Map.of());
        Driver driver = start(server.sql().clientString())) {
      for (int round = 0; round < 2; round++) {
        server.process().kill();
        driver.add(messages(round * 5000, round * 5000 + 5000));
        awaitRetries(driver, metric("retries-total") + 3);
        assertThat(driver.commit()).isEqualTo(round * 5000L);
        server.restart();
        driver.finish();
      }
      assertThat(driver.deadLetters).isEmpty();
      assertEachOnce(server.sql(), table, 10_000);
    }
  }

  @Test
  void deadAndReadOnlyAddressesAreLeft() throws Exception {
    Map<String, String> readOnly = Map.of("QDB_HTTP_SECURITY_READONLY", "true");
    try (QuestDbServer replica = QuestDbServer.start(table, readOnly);
        Driver driver =
            start(
                "http::addr=127.0.0.1:%d;addr=%s;addr=%s;"
                    .formatted(Child.freePort(), replica.sql().address(), db.address()))) {
      assertThat(driver.add(messages(0, 100)).finish().deadLetters).isEmpty();
      assertEachOnce(db, table, 100);
    }
  }

  @Test
  void aFaultOfTheDiskIsNoFaultOfTheRows() throws Exception {
    db.sql("CREATE TABLE " + table + " (ts TIMESTAMP, id LONG) TIMESTAMP(ts) PARTITION BY DAY WAL");
    String folder =
        db.column("SELECT directoryName FROM tables() WHERE table_name = '" + table + "'").get(0);
    List<Path> obstacles = new ArrayList<>();
    for (int wal = 1; wal < 100; wal++) {
      Path taken =
          Servers.questdb().root().resolve(Path.of("db", folder, "wal" + wal, "0", "id.d"));
      obstacles.add(Files.createDirectories(taken));
    }
    try (Driver driver = start(db.clientString())) {
      awaitRetries(driver.add(messages(0, 100)), 3);
      assertThat(driver.commit()).isZero();
      for (Path obstacle : obstacles) {
        Files.deleteIfExists(obstacle);
      }
      assertThat(driver.finish().deadLetters).isEmpty();
      assertEachOnce(db, table, 100);
    }
  }

  @Test
  void aFrozenServerHoldsNeitherTheTaskNorItsThreads() throws Exception {
    CountDownLatch frozen = new CountDownLatch(1);
    try (Proxy proxy = new Proxy(db)) {
      proxy.rule =
          call -> {
            if (call.isWrite()) {
              frozen.await();
            }
          };
      try (Driver driver = start(proxy.clientString() + "request_timeout=500;")) {
        awaitRetries(driver.add(messages(0, 10)), 2);
        assertThat(driver.commit()).isZero();
        assertThat(threads()).hasSize(2);
      }
      eventually().until(() -> threads().isEmpty());
      assertThat(Jmx.hasTask(table)).isFalse();
    }
  }

  @Test
  void maxRetriesFailsTheTask() {
    String nowhere = "http::addr=127.0.0.1:" + Child.freePort() + ";";
    try (Driver driver = Driver.start(table, nowhere, "max.retries", "2")) {
      assertThatThrownBy(driver.add(messages(0, 1))::finish).hasMessageContaining("max.retries");
      assertThat(driver.commit()).isZero();
    }
  }

  private Driver start(String clientString) {
    return Driver.start(
        table, clientString, "retry.backoff.ms", "50", "max.buffered.bytes", "" + MAX_BYTES);
  }

  private void awaitRetries(Driver driver, double count) {
    driver.pollUntil(() -> metric("retries-total") >= count);
  }

  private double metric(String name) throws JMException {
    return Jmx.metric(table, name);
  }

  private List<Thread> threads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().contains(table + "-"))
        .toList();
  }
}
