package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static io.questdb.kafka.support.Servers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.stack.Connect;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Servers;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A real worker, and a QuestDB of its own that is taken back to its backups. */
@Timeout(180)
class RecoveryIT {
  /** A name that QuestDB leaves out of tables(). */
  private static final String HIDDEN = "telemetry";

  private static QuestDbServer server;

  private static QuestDb db;

  @BeforeAll
  static void startServer() throws Exception {
    server = QuestDbServer.start("recovery", Map.of());

    db = server.sql();
  }

  @AfterAll
  static void stopServer() {
    server.close();
  }

  @Test
  void aRestoreOfACheckpointTakenUnderLoadIsRepairedOrReported() throws Exception {
    try (Pipe running = pipe(2, "tasks.max", "2");
        Pipe stopped = pipe(1, "table", HIDDEN);
        Pipe plain = pipe(1, "dedup.keys", "none");
        Pipe unchecked = pipe(1, "checkpoint.table", "none")) {
      List<Pipe> pipes = List.of(running, stopped, plain, unchecked);
      pipes.forEach(pipe -> pipe.submit().send(messages(0, 100)).awaitCommitted(100));
      CompletableFuture<Void> load =
          CompletableFuture.runAsync(
              () ->
                  IntStream.range(1, 100)
                      .forEach(i -> running.send(messages(100 * i, 100 * i + 100))));
      eventually().until(() -> db.count(running.name) > 100);
      Path backup = server.backUp();
      load.get();
      running.send(messages(10_000, 10_100)).awaitCommitted(10_100);
      pipes.subList(1, 4).forEach(pipe -> pipe.send(messages(100, 200)).awaitCommitted(200));
      stopped.stop();

      server.restore(backup);
      stopped.stack.connect().require("PUT", "/connectors/" + stopped.name + "/resume", null);

      eventually().untilAsserted(() -> assertEachOnce(db, running.name, 10_100));
      eventually().untilAsserted(() -> assertEachOnce(db, HIDDEN, 200));
      assertThat(running.metrics()).containsEntry("questdb_sink_unrecovered_gaps", 0.0);
      assertThat(running.metrics().get("questdb_sink_recoveries_total")).isPositive();
      for (Pipe pipe : List.of(plain, unchecked)) {
        eventually().until(() -> pipe.metrics().get("questdb_sink_unrecovered_gaps") == 1);
        assertThat(pipe.stack.workerLog()).contains("verify " + pipe.name + " --repair");
        assertEachOnce(db, pipe.name, 100);
      }
      eventually().until(() -> problems(plain).contains("data-lost"));
      assertThat(plain.command("verify", "--repair", "--to", "2020-01-01").out())
          .contains("data-lost stays");
      assertThat(problems(plain)).contains("data-lost");
      followTheRunbook(plain);
      followTheRunbook(unchecked);
      eventually().untilAsserted(() -> assertThat(problems(plain)).isEmpty());
      assertThat(plain.command("status").out()).containsPattern("\"checkpoint\" : \".+ ago\"");
      assertThat(running.command("verify").status()).isZero();
    }
  }

  @Test
  void whatWasSkippedOrDeletedStaysSo() throws Exception {
    try (Pipe pipe = pipe(1)) {
      Connect connect = pipe.stack.connect();
      String path = "/connectors/" + pipe.name;
      pipe.submit().send(messages(0, 10)).awaitCommitted(10);
      db.sql("TRUNCATE TABLE " + pipe.name);
      pipe.stop();
      pipe.send(messages(10, 20));
      Object skip =
          Map.of(
              "offsets",
              List.of(
                  Map.of(
                      "partition",
                      Map.of("kafka_topic", pipe.name, "kafka_partition", 0),
                      "offset",
                      Map.of("kafka_offset", 20))));
      eventually().until(() -> connect.call("PATCH", path + "/offsets", skip).status() == 200);
      connect.require("PUT", path + "/resume", null);
      pipe.send(messages(20, 25)).awaitCommitted(25);
      assertEachOnce(db, pipe.name, 5);

      pipe.stop();
      db.sql("DROP TABLE " + pipe.name);
      connect.require("PUT", path + "/resume", null);
      pipe.send(messages(25, 27)).awaitCommitted(27);
      db.sql("DROP TABLE kafka_sink_checkpoints");
      pipe.send(messages(27, 28)).awaitCommitted(28);

      assertEachOnce(db, pipe.name, 3);
      assertThat(pipe.metrics())
          .containsEntry("questdb_sink_recoveries_total", 0.0)
          .containsEntry("questdb_sink_unrecovered_gaps", 0.0);
    }
  }

  @Test
  void theCheckpointTableKeepsItsFormat() throws Exception {
    try (Pipe pipe = pipe(1, "checkpoint.table", "marks")) {
      pipe.submit().send(messages(0, 3)).awaitCommitted(3);
      eventually()
          .untilAsserted(
              () ->
                  assertThat(
                          db.column(
                              "SELECT concat(connector, ' ', task, ' ', offsets, ' ', transactions)"
                                  + " FROM marks"))
                      .anyMatch(
                          row ->
                              row.matches(
                                  pipe.name
                                      + " 0 "
                                      + pipe.name
                                      + ":0:3:\\d{13} \\d+:1:\\d{13}:\\d+")));

      assertThat(db.types("marks"))
          .hasToString(
              "{ts=TIMESTAMP, connector=SYMBOL, task=INT, slot=INT, sequence=LONG,"
                  + " written_at=TIMESTAMP, offsets=VARCHAR, transactions=VARCHAR}");
      assertThat(db.dedupKeys("marks")).containsExactly("ts", "connector", "task", "slot");
    }
  }

  private static void followTheRunbook(Pipe pipe) throws Exception {

    assertThat(pipe.command("verify").json().get("missing").asLong()).isEqualTo(100);
    Cli repair = pipe.command("verify", "--repair");
    assertThat(repair.status()).as(repair.out()).isZero();
    assertEachOnce(db, pipe.name, 200);
  }

  private static List<String> problems(Pipe pipe) throws Exception {
    return pipe.command("status").json().get("problems").findValuesAsText("kind");
  }

  private static Pipe pipe(int partitions, String... options) throws Exception {
    Pipe pipe = new Pipe(Servers.local(), Servers.name("recovery"), partitions, options);
    pipe.config.put("client.conf.string", db.clientString());
    return pipe;
  }
}
