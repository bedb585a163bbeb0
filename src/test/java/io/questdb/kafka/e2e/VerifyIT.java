package io.questdb.kafka.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.support.Cli;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Damages tables, and follows docs/runbooks.md from each mistake to a clean verify. */
class VerifyIT {
  private static final long START = 1_767_225_600;

  @Test
  void countsRandomDamageExactlyAndRepairsIt() throws Exception {
    Random random = new Random(21);
    try (Pipe pipe = loaded()) {
      assertThat(pipe.command("status").json().get("problems")).isEmpty();
      for (int round = 0; round < 3; round++) {
        int day = random.nextInt(5);
        List<String> ids =
            random
                .ints(20, 0, 120)
                .distinct()
                .filter(id -> id / 24 != day)
                .mapToObj(Integer::toString)
                .toList();
        long changed = ids.size();
        sql(pipe, "UPDATE $T SET v = -v - 1 WHERE id IN (" + String.join(",", ids) + ")");
        sql(pipe, "ALTER TABLE $T DROP PARTITION LIST '2026-01-0" + (day + 1) + "'");
        Cli damaged = pipe.command("verify");
        assertThat(damaged.status()).isOne();
        assertThat(counts(damaged, "missing", "different", "matched"))
            .containsExactly(24L, changed, 96 - changed);
        assertRepaired(pipe);
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "timestamp.zone, Asia/Tokyo, UTC",
    "columns, v VARCHAR, v DOUBLE",
    "dedup.keys, kind, id"
  })
  void aTableThatAWrongOptionMadeIsBuiltAgain(String option, String wrong, String right)
      throws Exception {
    try (Pipe pipe = loaded(option, wrong)) {
      long before = pipe.stack.questdb().count(pipe.name);
      pipe.stack.connect().require("PUT", "/connectors/" + pipe.name + "/stop", null);
      pipe.config.put(option, right);
      pipe.submit();
      sql(pipe, "RENAME TABLE $T TO $T_old");
      assertRepaired(pipe);
      pipe.stack.connect().require("PUT", "/connectors/" + pipe.name + "/resume", null);
      pipe.send(List.of(reading(120))).awaitCommitted(121);
      assertThat(counts(pipe.command("verify"), "matched", "unexpected")).containsExactly(121L, 0L);
      assertThat(pipe.stack.questdb().count(pipe.name + "_old")).isEqualTo(before);
    }
  }

  private static void assertRepaired(Pipe pipe) throws Exception {
    Cli repair = pipe.command("verify", "--repair");
    assertThat(repair.status()).as(repair.out()).isZero();
    assertThat(pipe.stack.questdb().column("SELECT sum(v)::LONG FROM " + pipe.name))
        .containsExactly(Integer.toString(119 * 60));
  }

  private static Pipe loaded(String... options) throws Exception {
    Pipe pipe = new Pipe(2, options);
    pipe.config.put("timestamp.field.name", "ts");
    pipe.submit()
        .send(IntStream.range(0, 120).mapToObj(VerifyIT::reading).toList())
        .awaitCommitted(120);
    return pipe;
  }

  /** Pairs of readings share a time. */
  private static String reading(int id) {
    return "{\"ts\":\"%s\",\"id\":%d,\"kind\":\"k\",\"v\":%d}"
        .formatted(
            Instant.ofEpochSecond(START + id / 2 * 7200L).toString().replace("Z", ""), id, id);
  }

  private static List<Long> counts(Cli run, String... names) {
    return Stream.of(names).map(name -> run.json().get(name).asLong()).toList();
  }

  private static void sql(Pipe pipe, String statement) {
    pipe.stack.questdb().sql(statement.replace("$T", pipe.name));
    pipe.stack.questdb().awaitApplied();
  }
}
