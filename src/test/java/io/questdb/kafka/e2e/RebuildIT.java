package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Servers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.NeedsQuestDb9;
import io.questdb.kafka.support.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rebuilds tables whose topics have lost records, and which have other authors. */
class RebuildIT {
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  private static final String SUMMARY =
      "SELECT concat(n, ' rows, sum ', v::LONG) FROM (SELECT count() n, sum(v) v FROM $T)";

  /** The values repeat, so no single row shows which record it is of. */
  @ParameterizedTest
  @CsvSource({"'', Asia/Tokyo", "meter, Asia/Tokyo", "none, America/Chicago"})
  void aNewZoneMovesEachRowOnceAndKeepsWhatOnlyTheTableHas(String keys, String wrongZone)
      throws Exception {
    try (Pipe pipe = loaded("dedup.keys", keys, "timestamp.zone", wrongZone)) {
      pipe.sql("ALTER TABLE $T ADD COLUMN note VARCHAR");
      pipe.sql("UPDATE $T SET note = 'seen' WHERE meter = 'a' AND v = '2'");
      pipe.sql(
          "INSERT INTO $T (ts, meter, v) VALUES ('2025-06-01', 'a', '100'), ('2025-06-02', 'b',"
              + " 'off')");
      pipe.stack.kafka().expire(pipe.name, 0, 20);
      String before =
          pipe.column(
                  "SELECT concat(n, ' ', notes) FROM (SELECT count() n, count(note) notes FROM $T)")
              .get(0);
      pipe.config.putAll(Map.of("timestamp.zone", "UTC", "columns", "v LONG"));
      pipe.submit();

      Cli plan = pipe.command("rebuild");
      assertThat(plan.counts("fromTopics", "lost")).containsExactly(100L, 0L);
      assertThat(pipe.column("tables() WHERE table_name LIKE '$T\\_%'")).isEmpty();
      Cli done = pipe.command("rebuild", "--yes");
      assertThat(done.status()).as(done.out()).isZero();
      assertThat(done.counts("rows", "copied")).isEqualTo(plan.counts("rows", "copied"));
      assertThat(done.json().path("inexact").path("v").asInt()).isOne();

      assertThat(
              pipe.column(
                  "SELECT concat(n, ' ', notes) FROM (SELECT count() n, count(note) notes FROM"
                      + " $T)"))
          .containsExactly(before);
      assertThat(
              pipe.column(
                  "SELECT concat(n, ' ', notes) FROM (SELECT count() n, count(note) notes FROM"
                      + " $T_old_1)"))
          .containsExactly(before);
      assertThat(pipe.column("SELECT sum(v) FROM $T WHERE ts > '2025-12-01'"))
          .containsExactly("120");
      pipe.send(List.of(reading(120))).awaitCommitted(121);
      Cli verify = pipe.command("verify");
      assertThat(verify.counts("matched")).containsExactly(101L);
      assertThat(verify.status()).as(verify.out()).isZero();
    }
  }

  @Test
  void theViewOfCurrentStateIsNamedAndCanBeMadeAgain() throws Exception {
    try (Pipe pipe = loaded()) {
      assumeTrue(pipe.command("current", "--by", "meter", "--apply").status() == 0, "views");
      assertThat(pipe.command("rebuild", "--yes").out()).contains("Run current --apply again");
      assertThat(pipe.command("current", "--by", "meter", "--apply").status()).isZero();
      assertThat(pipe.column("SELECT meter FROM $T_current")).containsExactlyInAnyOrder("a", "b");
    }
  }

  @Test
  void rowsThatTheConfigWouldLoseNeedConsent() throws Exception {
    try (Pipe pipe = loaded()) {
      pipe.send(List.of(reading(120).replace("\"v\":0", "\"v\":\"off\""))).awaitCommitted(121);
      pipe.config.put("columns", "v LONG");
      pipe.submit();

      Cli refused = pipe.command("rebuild", "--yes");
      assertThat(refused.status()).isOne();
      assertThat(refused.counts("lost")).containsExactly(1L);
      assertThat(pipe.column("tables() WHERE table_name LIKE '$T\\_%'")).isEmpty();
      assertThat(pipe.command("rebuild", "--yes", "--accept-loss").status()).isZero();
      assertThat(pipe.column(SUMMARY)).containsExactly("120 rows, sum 120");
    }
  }

  @Test
  void uncorrectedRowsThatOthersWouldReplaceCountAsLost() throws Exception {
    try (Pipe shifted = loaded("dedup.keys", "meter", "timestamp.zone", "-05:00");
        Pipe keyless = loaded("fields.exclude", "meter", "columns", "v LONG")) {
      shifted.stack.kafka().expire(shifted.name, 0, 20);
      assertThat(shifted.command("rebuild", "--set", "timestamp.zone=UTC").counts("copied", "lost"))
          .containsExactly(18L, 2L);

      keyless.stack.kafka().expire(keyless.name, 0, 20);
      assertThat(
              keyless
                  .command("rebuild", "--set", "fields.exclude=none", "--set", "dedup.keys=meter")
                  .counts("copied", "lost"))
          .containsExactly(10L, 10L);
    }
  }

  @Test
  void rowsFromBeforeATableHadKafkasTimestampAreNotDoubled() throws Exception {
    try (Pipe pipe = loaded("dedup.keys", "kafka_topic,kafka_partition,kafka_offset")) {
      pipe.sql("ALTER TABLE $T ADD COLUMN kafka_timestamp TIMESTAMP");
      assertThat(pipe.command("rebuild", "--set", "unknown.fields=reject").counts("rows", "copied"))
          .containsExactly(120L, 0L);
    }
  }

  @Test
  void copiedNumbersKeepEveryDigit() throws Exception {
    try (Pipe pipe = loaded("columns", "v DOUBLE, f FLOAT")) {
      pipe.sql(
          "INSERT INTO $T (ts, v, f) SELECT x::TIMESTAMP, power(-7.3, x - 350), power(1.27, x -"
              + " 350)::FLOAT FROM long_sequence(700)");
      assertThat(pipe.command("rebuild", "--yes").counts("copied")).containsExactly(700L);
      // QuestDB's = has a tolerance, so the differences are magnified.
      assertThat(
              pipe.column(
                  "SELECT count() FROM $T a JOIN $T_old_1 b ON (ts) WHERE a.ts < '1971' AND (a.v /"
                      + " b.v - 1) * 1e20 = 0 AND (a.f::DOUBLE / b.f::DOUBLE - 1) * 1e20 = 0"))
          .containsExactly("700");
    }
  }

  @Test
  void rowsWithNoCoordinatesStayApartUnderTheDefaultKeys() throws Exception {
    try (Pipe pipe = loaded("dedup.keys", "none", "columns", "v LONG")) {
      pipe.stack.kafka().expire(pipe.name, 0, 20);
      pipe.config.remove("dedup.keys");
      pipe.submit();
      for (int run = 0; run < 2; run++) {
        assertThat(pipe.command("rebuild", "--yes").counts("copied")).containsExactly(20L);
        assertThat(pipe.column(SUMMARY)).containsExactly("120 rows, sum 120");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "kafka_topic,kafka_partition,kafka_offset"})
  void theRowsOfAnEarlierTopicOfTheSameNameStay(String keys) throws Exception {
    try (Pipe pipe = loaded("dedup.keys", keys, "columns", "v LONG")) {
      pipe.stop().stack.kafka().deleteTopics(List.of(pipe.name));
      eventually().until(() -> pipe.stack.kafka().committed(pipe.name) == 0);
      pipe.stack.kafka().createTopic(pipe.name, 1);
      pipe.stack.connect().require("PUT", "/connectors/" + pipe.name + "/resume", null);
      pipe.stack
          .kafka()
          .send(
              new ProducerRecord<>(
                  pipe.name, 0, System.currentTimeMillis() - 3_600_000, null, reading(121)));
      pipe.send(IntStream.range(122, 151).mapToObj(RebuildIT::reading).toList()).awaitCommitted(30);

      assertThat(pipe.command("verify").counts("matched", "unexpected")).containsExactly(30L, 0L);
      assertThat(pipe.command("rebuild", "--yes").counts("copied")).containsExactly(120L);
      assertThat(pipe.column(SUMMARY)).containsExactly("150 rows, sum 150");
    }
  }

  /** Follows the runbook. */
  @Test
  @NeedsQuestDb9
  void anErasedSubjectDoesNotComeBack() throws Exception {
    try (Pipe pipe = loaded("columns", "v LONG")) {
      assertThat(pipe.command("rollups", "--apply", "--every", "1d").status()).isZero();
      pipe.sql("ALTER TABLE $T DROP PARTITION LIST '2026-01-01'");
      assertThat(pipe.command("rollups", "--repair").status()).isZero();
      pipe.stack.kafka().expire(pipe.name, 0, 20);

      pipe.config.put("value.jq", "select(.meter != \"b\")");
      pipe.submit();
      assertThat(pipe.command("rebuild", "--without", "meter = 'b'", "--yes").status()).isZero();
      pipe.sql("DROP TABLE $T_old_1");
      for (String kept :
          pipe.column("SELECT table_name FROM tables() WHERE table_name ~ '^$T_.*_history$'")) {
        pipe.sql("UPDATE " + kept + " SET meter = 'erased' WHERE meter = 'b'");
      }

      pipe.stack.connect().replay(pipe.name);
      pipe.awaitCommitted(120);
      assertThat(pipe.command("verify", "--repair").status()).isZero();
      assertThat(pipe.column("SELECT DISTINCT meter FROM $T")).containsExactly("a");
      assertThat(pipe.column("SELECT DISTINCT meter FROM $T_1d_all"))
          .containsExactlyInAnyOrder("a", "erased");
    }
  }

  @Test
  @NeedsQuestDb9
  void aRunThatIsKilledBetweenItsRenamesIsFinishedByTheNext() throws Exception {
    assertThat(killAndRunAgain(call -> call.sql().startsWith("RENAME"), 1)).isTrue();
  }

  @Test
  @Tag("long")
  @NeedsQuestDb9
  void aRunThatIsKilledAtAnyStatementLosesNothing() throws Exception {
    int statement = 1;
    while (killAndRunAgain(
        call ->
            call.isWrite()
                || call.sql().matches("(?s)(CREATE|DROP|RENAME|ALTER|INSERT|REFRESH|UPDATE) .*"),
        statement)) {
      statement++;
    }
    assertThat(statement).isGreaterThan(8);
  }

  /** After so many such requests, nothing reaches a server. False if the run made fewer. */
  private static boolean killAndRunAgain(Predicate<Proxy.Call> counts, int requests)
      throws Exception {
    try (Pipe pipe = loaded("ttl", "100 YEARS");
        Proxy questdb = new Proxy(pipe.stack.questdb());
        Proxy connect = new Proxy(new QuestDb(pipe.connectUrl.replace("http://", "")))) {
      assertThat(pipe.command("rollups", "--apply", "--every", "1d").status()).isZero();
      pipe.stack.kafka().expire(pipe.name, 0, 20);
      pipe.config.remove("ttl");
      pipe.config.put("columns", "v LONG");
      pipe.submit();
      AtomicInteger left = new AtomicInteger(requests);
      questdb.rule =
          call ->
              call.status = (counts.test(call) ? left.getAndDecrement() : left.get()) > 0 ? 0 : 401;
      connect.rule = call -> call.status = left.get() > 0 ? 0 : 401;
      pipe.questdbAddress = questdb.address();
      pipe.connectUrl = connect.address();
      int status = pipe.command("rebuild", "--yes").status();
      boolean wasKilled = left.getAndSet(Integer.MAX_VALUE) <= 0;
      assertThat(wasKilled || status == 0).isTrue();

      Cli again = pipe.command("rebuild", "--yes");
      assertThat(again.status()).as(again.out() + again.err()).isZero();
      pipe.send(List.of(reading(120))).awaitCommitted(121);
      assertThat(pipe.column(SUMMARY)).containsExactly("121 rows, sum 120");
      assertThat(pipe.column("SELECT count() FROM $T_old_1")).containsExactly("120");
      assertThat(
              pipe.column(
                  "SELECT concat(ttlValue, ttlUnit) FROM tables() WHERE table_name LIKE"
                      + " '$T\\_rebuild%' OR table_name = '$T'"))
          .containsExactly("100YEAR");
      eventually()
          .untilAsserted(
              () ->
                  assertThat(pipe.column("SELECT sum(samples) FROM $T_1d_all"))
                      .containsExactly("121"));
      return wasKilled;
    }
  }

  private static Pipe loaded(String... options) throws Exception {
    Pipe pipe = new Pipe(1, options);
    pipe.config.values().removeIf(String::isEmpty);
    pipe.config.putAll(Map.of("timestamp.field.name", "ts", "symbols", "meter"));
    pipe.config.putIfAbsent("columns", "v VARCHAR");
    pipe.submit()
        .send(IntStream.range(0, 120).mapToObj(RebuildIT::reading).toList())
        .awaitCommitted(120);
    return pipe;
  }

  /** Two meters report every five hours, with no zone. */
  private static String reading(int number) {
    return "{\"ts\":\"%s\",\"meter\":\"%s\",\"v\":%d}"
        .formatted(
            START.plus(Duration.ofHours(number / 2 * 5L)).toString().replace("Z", ""),
            number % 2 == 0 ? "a" : "b",
            number % 3);
  }
}
