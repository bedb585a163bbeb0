package io.questdb.kafka.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Avro;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Logs;
import io.questdb.kafka.support.Servers;
import io.questdb.kafka.support.StandInRegistry;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A task whose registry is away, slow or refuses it. */
class RegistryIT {
  private static final String SCHEMA = Avro.record("{'name':'n','type':'int'}");

  private final StandInRegistry registry = new StandInRegistry();
  private final QuestDb db = Servers.questdb().sql();
  private final String table = Servers.name("registry");

  RegistryIT() throws Exception {
    registry.add(70, SCHEMA);
    registry.add(71, SCHEMA);
  }

  @AfterEach
  void stop() {
    registry.close();
  }

  @Test
  void anOutageHoldsUpOnlyTheRecordsFromTheNewSchemaOn() {
    try (Driver driver = start()) {
      send(driver, 70).finish();
      registry.fault = exchange -> StandInRegistry.answer(exchange, 503, "");
      send(driver, 70, 71, 99, 70).pollUntil(() -> registry.requests.size() > 4);

      assertThat(driver.commit()).isEqualTo(2);
      assertThat(driver.deadLetters).isEmpty();
      assertThat(Logs.text())
          .contains("The schema registry is unavailable")
          .doesNotContain("QuestDB is unavailable");

      registry.fault = null;
      assertThat(driver.finish().deadLetters).containsOnlyKeys(3L);
      assertThat(Logs.text()).contains("The schema registry is available again");
    }
    db.awaitApplied();
    assertThat(db.count(table)).isEqualTo(4);
  }

  @Test
  void putAndCommitReturnWhileALookupHangs() {
    CountDownLatch answered = new CountDownLatch(1);
    CountDownLatch released = new CountDownLatch(1);
    registry.fault =
        exchange -> {
          released.await();
          answered.countDown();
        };
    try (Driver driver = start()) {
      send(driver, 70).pollUntil(() -> !registry.requests.isEmpty());
      driver.poll();
      assertThat(driver.commit()).isZero();
      assertThat(answered.getCount()).isOne();

      registry.fault = null;
      released.countDown();
      assertThat(driver.finish().deadLetters).isEmpty();
    }
  }

  @Test
  void aWrongPasswordFailsTheTaskAndRejectsNothing() {
    registry.authorization = "Basic other";
    try (Driver driver = start()) {
      assertThatThrownBy(send(driver, 70)::finish)
          .hasMessageContainingAll("401", "schema.registry.password");
      assertThat(driver.deadLetters).isEmpty();
      assertThat(driver.committed()).isZero();
    }
  }

  @Test
  void aRunOfUnknownIdsIsRejected() {
    try (Driver driver = start()) {
      send(driver, IntStream.range(1000, 1150).toArray());
      assertThat(send(driver, 70).finish().deadLetters).hasSize(150);
    }
  }

  private Driver start() {
    return Driver.start(
        table,
        db.clientString(),
        "value.format",
        "avro",
        "schema.registry.url",
        registry.url(),
        "retry.backoff.ms",
        "50");
  }

  private static Driver send(Driver driver, int... ids) {
    for (int id : ids) {
      driver.append(null, new SchemaAndValue(null, Avro.framed(id, SCHEMA, "{'n':1}")));
    }
    return driver;
  }
}
