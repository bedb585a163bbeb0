package io.questdb.kafka.delivery;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Servers;
import io.questdb.kafka.value.ParseLimits;
import java.util.Arrays;
import java.util.Collections;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsIT {
  private final String table = Servers.name("limits");
  private QuestDb db;

  @BeforeEach
  void findServer() throws Exception {
    db = Servers.questdb().sql();
  }

  @ParameterizedTest
  @ValueSource(strings = {"connect", "json"})
  void aRecordPastALimitIsRejectedAloneAndNamesIt(String format) {
    try (Driver driver = start("value.format", format, "max.buffered.bytes", "1000000")) {
      driver.add(
          "{\"id\":0}",
          fields(2000),
          "{\"a\":".repeat(65) + 1 + "}".repeat(65),
          "{\"a\":\"" + "x".repeat(1_000_001) + "\"}",
          "{\"a\":[" + "1,".repeat(25_000) + "1]}",
          "{\"id\":1}");
      assertThat(driver.finish().deadLetters).containsOnlyKeys(1L, 2L, 3L, 4L);
      assertThat(driver.deadLetters.get(1L)).contains("max.columns");
      assertThat(driver.deadLetters.get(2L)).contains("64 levels");
      assertThat(driver.deadLetters.get(3L)).contains("max.buffered.bytes");
      assertThat(driver.deadLetters.get(4L)).contains("max.buffered.bytes");
      assertThat(driver.deadLetters.values()).allMatch(reason -> reason.length() < 600);
      assertEachOnce(db, table, 2);
      assertThat(db.types(table)).hasSize(5);
    }
  }

  @Test
  void aTableTooWideForOneStatementIsStillCreated() {
    try (Driver driver = start()) {
      assertThat(driver.add(fields(300)).finish().deadLetters).isEmpty();
      db.awaitApplied();
      assertThat(db.types(table)).hasSize(304);
      assertThat(db.count(table)).isOne();
    }
  }

  @Test
  void maxTablesRejectsOnlyNewNames() {
    try (Driver driver = start("table", table + "_${value.id}", "max.tables", "2")) {
      driver.add(messages(0, 3)).add(messages(0, 1)).finish();
      assertThat(driver.deadLetters).containsOnlyKeys(2L);
      assertThat(driver.deadLetters.get(2L)).contains("max.tables");
      assertThat(db.has(table + "_2")).isFalse();
    }
  }

  @Test
  void aRejectedRecordThatTheDeadLetterQueueCannotTakeFailsTheTask() {
    try (Driver driver = Driver.start(table, db.clientString())) {
      driver.add("{\"id\":0}", "{\"id\":\"" + "x".repeat(2 << 20) + "\"}");
      assertThatThrownBy(driver::finish).hasMessageContaining("producer.override.max.request.size");
      assertThat(driver.commit()).isOne();
    }
  }

  private Driver start(String... options) {
    String[] all = Arrays.copyOf(options, options.length + 2);
    all[options.length] = "producer.override.max.request.size";
    all[options.length + 1] = "5000000";
    return Driver.start(table, db.clientString(), all);
  }

  private static String fields(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> "\"a_field_with_quite_a_long_name_" + i + "\":1")
        .collect(joining(",", "{", "}"));
  }

  @Test
  void slowRecordsDoNotHoldUpAPut() {
    try (Driver driver = start("value.jq", "select(.name | test(\"^(\\\\w+\\\\s?)*$\"))")) {
      driver.add("{\"name\":\"a\"}").finish();
      driver.add(Collections.nCopies(3, "{\"name\":\"" + "a".repeat(50) + "!\"}")).poll();

      assertThat(driver.isPaused()).as("the put left records for the next one").isTrue();
      assertThat(driver.finish().deadLetters).hasSize(3);
    }
  }

  @Test
  void aLargeRecordWaitsForItsTurnAndIsThenStored() {
    ParseLimits otherTask = new ParseLimits(1 << 20);
    try (Driver driver = start()) {
      driver.add(messages(0, 1)).finish();
      otherTask.takeTurn();
      driver.add("{\"id\":1,\"a\":[" + "1,".repeat(30_000) + "1]}").poll();
      assertThat(driver.commit()).isOne();
      otherTask.endTurn();

      assertThat(driver.finish().deadLetters).isEmpty();
      assertEachOnce(db, table, 2);
    } finally {
      otherTask.endTurn();
    }
  }
}
