package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Servers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.NeedsQuestDb9;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Repairs and replays on tables that have other authors than their topic. */
class RemediesIT {
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

  @TempDir Path folder;

  @Test
  void aRepairWritesOnlyWhatItCanShowToBeOutOfDate() throws Exception {
    try (Pipe pipe = pipe(1, "dedup.keys", "id")) {
      pipe.submit().send(readings(3, 1)).send(readings(3, 2)).awaitCommitted(6);
      pipe.sql("ALTER TABLE $T ADD COLUMN note VARCHAR");
      pipe.sql("UPDATE $T SET note = 'checked'");
      pipe.sql("UPDATE $T SET v = 1 WHERE id = 0");
      pipe.sql("UPDATE $T SET v = 77 WHERE id = 1");
      pipe.sql("INSERT INTO $T (ts, id, v) VALUES ('2026-01-01T00:30', 9, 5)");

      Cli verify = pipe.command("verify");
      assertThat(verify.counts("matched", "stale", "different", "unexplained")).containsOnly(1L);
      assertThat(verify.out()).doesNotContain(" 77");
      assertThat(pipe.command("verify", "--show-values").out()).contains(" 77");

      assertThat(pipe.command("verify", "--repair").status()).isOne();
      assertThat(pipe.column("SELECT concat(v, note) FROM $T"))
          .containsExactly("2checked", "5", "77checked", "2checked");

      Cli overwrite =
          pipe.command("verify", "--repair", "--overwrite", "--backup-dir", folder.toString());
      assertThat(overwrite.status()).isZero();
      assertThat(Path.of(overwrite.json().get("savedTo").asText())).content().contains("\"v\":77");
      assertThat(pipe.column("SELECT concat(v, note) FROM $T"))
          .containsExactly("2checked", "5", "2checked", "2checked");
      assertThat(pipe.command("verify", "--strict").status()).isOne();
    }
  }

  @Test
  void aReplayLeavesTheRowOfANewerRecord() throws Exception {
    try (Pipe pipe = pipe(1, "dedup.keys", "id").withDeadLetters()) {
      pipe.submit().send(readings(2, "\"off\"")).send(readings(1, 7)).awaitCommitted(3);
      assertThat(pipe.command("verify").status()).isZero();
      assertThat(pipe.command("verify", "--strict").status()).isOne();

      Cli replay = pipe.command("dead-letters replay", "--set", "null.values=off");
      assertThat(replay.counts("stored", "superseded")).containsExactly(1L, 1L);
      assertThat(pipe.column("SELECT v FROM $T")).containsExactly("7", "null");
    }
  }

  @Test
  void aReplayDoublesNoRowThatItCannotFindAgain() throws Exception {
    try (Pipe arrival = new Pipe(1, "defaults", "vendor").withDeadLetters();
        Pipe zoned = pipe(1, "dedup.keys", "id").withDeadLetters()) {
      arrival.submit().send(List.of("{\"v\":1}", "{\"v\":\"off\",\"w\":1}")).awaitCommitted(2);
      assertThat(
              arrival
                  .command("dead-letters replay", "--set", "null.values=off")
                  .counts("unwritten"))
          .containsExactly(1L);
      assertThat(
              arrival.command("dead-letters replay", "--set", "null.values=off", "--yes").status())
          .isZero();
      assertThat(arrival.column("SELECT count() FROM $T")).containsExactly("2");

      zoned.submit().send(readings(3, "\"off\"")).awaitCommitted(3);
      assertThat(zoned.command("dead-letters replay", "--set", "null.values=off").status())
          .isZero();
      assertThat(
              zoned
                  .command(
                      "dead-letters replay",
                      "--set",
                      "null.values=off",
                      "--set",
                      "timestamp.zone=Asia/Tokyo")
                  .status())
          .isOne();
      assertThat(zoned.column("SELECT count() FROM $T")).containsExactly("3");
    }
  }

  @Test
  @NeedsQuestDb9
  void rowsThatTheTtlHasNotDroppedAreRepairedHoweverOld() throws Exception {
    try (Pipe pipe = pipe(1, "ttl", "2 DAYS")) {
      pipe.submit().send(readings(120, 1)).awaitCommitted(120);
      long kept = Long.parseLong(pipe.column("SELECT count() FROM $T").get(0));
      pipe.sql("ALTER TABLE $T DROP PARTITION LIST '2026-01-04'");

      assertThat(pipe.command("verify", "--repair").counts("repaired", "expired", "matched"))
          .containsExactly(24L, 120 - kept, kept);
    }
  }

  @Test
  void nothingIsWrittenByAConverterThatTheMessagesContradict() throws Exception {
    try (Pipe pipe =
        new Pipe(
            1,
            "value.converter",
            "org.apache.kafka.connect.json.JsonConverter",
            "value.converter.schemas.enable",
            "true")) {
      pipe.submit()
          .send(
              List.of(
                  """
                  {"schema":{"type":"struct","fields":[{"field":"v","type":"int64"}]},"payload":{"v":5}}\
                  """))
          .awaitCommitted(1);
      pipe.config.keySet().removeIf(option -> option.startsWith("value.converter"));
      pipe.submit();

      Cli repair = pipe.command("verify", "--repair", "--overwrite");
      assertThat(repair.status()).isEqualTo(2);
      assertThat(repair.err()).contains("--set value.converter.schemas.enable=true");
      assertThat(pipe.column("SELECT v FROM $T")).containsExactly("5");
    }
  }

  @Test
  void rowsThatAnotherZoneHasShiftedAreNotWrittenAgain() throws Exception {
    try (Pipe pipe = pipe(1, "dedup.keys", "id")) {
      pipe.submit().send(readings(4, 1)).awaitCommitted(4);

      Cli repair = pipe.command("verify", "--repair", "--set", "timestamp.zone=Asia/Tokyo");
      assertThat(repair.counts("missing", "repaired")).containsExactly(4L, 0L);
      assertThat(repair.out()).contains("run rebuild " + pipe.name);
      assertThat(pipe.column("SELECT count() FROM $T")).containsExactly("4");
    }
  }

  @Test
  void repairsAtOnceStoreEachCommittedRecordOnceWithoutDedup() throws Exception {
    try (Pipe pipe = pipe(2, "dedup.keys", "none")) {
      pipe.stack.kafka().sendAborted(pipe.name, readings(5, -1));
      pipe.submit().send(readings(500, 1));
      eventually().until(() -> pipe.command("verify").counts("matched").equals(List.of(500L)));
      pipe.stop().send(readings(5, 100));
      pipe.sql("TRUNCATE TABLE $T");

      ExecutorService shells = Executors.newCachedThreadPool();
      Callable<Cli> repair = () -> pipe.command("verify", "--repair");
      for (Future<Cli> run : shells.invokeAll(List.of(repair, repair, repair))) {
        assertThat(run.get().status()).as(run.get().out() + run.get().err()).isZero();
      }
      shells.shutdown();
      assertThat(pipe.column("SELECT concat(n, ' ', v) FROM (SELECT count() n, sum(v) v FROM $T)"))
          .containsExactly("500 500");
    }
  }

  private static Pipe pipe(int partitions, String... options) throws Exception {
    Pipe pipe = new Pipe(partitions, options);
    pipe.config.putAll(Map.of("timestamp.field.name", "ts", "columns", "id LONG, v LONG"));
    return pipe;
  }

  /** One for each hour, with no zone. */
  private static List<String> readings(int count, Object value) {
    return IntStream.range(0, count)
        .mapToObj(
            id ->
                "{\"ts\":\"%s\",\"id\":%d,\"v\":%s}"
                    .formatted(
                        START.plusSeconds(3600L * id).toString().replace("Z", ""), id, value))
        .toList();
  }
}
