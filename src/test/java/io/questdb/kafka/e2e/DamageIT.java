package io.questdb.kafka.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Servers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Damages real tables at random. {@code verify} must report that damage, and nothing else. */
class DamageIT {
  private static final int ROWS = 120;
  private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");

  /** A column's type, its value as JSON, and the nearest other value as SQL. */
  private static final List<List<String>> COLUMNS =
      Stream.of(
              "BOOLEAN | true | false",
              "BYTE | 0 | 1::BYTE",
              "SHORT | 1 | 0::SHORT",
              "INT | 0 | NULL",
              "LONG | 9007199254740993 | 9007199254740992",
              "FLOAT | 0.1 | 0.10000001f",
              "DOUBLE | 0.3 | 0.30000000000000004",
              "DECIMAL(30,9) | 12345678901234567890.5 | 12345678901234567890.500000001m",
              "CHAR | \"a\" | 'A'",
              "STRING | \"x\" | 'x '",
              "VARCHAR | \"\" | NULL",
              "VARCHAR | \"null\" | NULL",
              "SYMBOL | \"é\" | 'e'",
              "TIMESTAMP | \"2026-01-01T00:00:00Z\" | '2026-01-01T00:00:00.000001Z'",
              "TIMESTAMP_NS | \"2026-01-01T00:00:00Z\" | '2026-01-01T00:00:00.000000001Z'",
              "DATE | \"2026-01-01T00:00:00Z\" | 1767225600001::DATE",
              "UUID | \"11111111-1111-1111-1111-111111111111\" |"
                  + " '11111111-1111-1111-1111-111111111112'",
              "IPV4 | \"10.0.0.1\" | '10.0.0.2'",
              "GEOHASH(4c) | \"u33d\" | #u33e",
              "DOUBLE[] | [1,2] | ARRAY[2.0,1.0]")
          .filter(
              line -> !Servers.isQuestDb8() || !line.matches("(DECIMAL|TIMESTAMP_NS|DOUBLE\\[).*"))
          .map(line -> List.of(line.split(" \\| ")))
          .toList();

  private final Random random = new Random(21);

  @Test
  void eachChangedValueAndLostRowIsCountedAndRepaired(@TempDir Path folder) throws Exception {
    try (Pipe pipe = loaded()) {
      assertFinds(pipe, Map.of("matched", ROWS));
      int day = random.nextInt(ROWS / 24);
      Iterator<Integer> victims =
          random.ints(0, ROWS).distinct().filter(id -> id / 24 != day).iterator();
      for (int i = 0; i < COLUMNS.size(); i++) {
        pipe.sql(
            "UPDATE $T SET c%s = %s WHERE id = %s"
                .formatted(i, COLUMNS.get(i).get(2), victims.next()));
      }
      pipe.sql("ALTER TABLE $T DROP PARTITION LIST '2026-01-0" + (day + 1) + "'");
      assertFinds(
          pipe,
          Map.of(
              "missing", 24, "different", COLUMNS.size(), "matched", ROWS - 24 - COLUMNS.size()));
      assertThat(pipe.command("verify", "--repair").json().get("repaired").asInt()).isEqualTo(24);
      Cli overwrite =
          pipe.command("verify", "--repair", "--overwrite", "--backup-dir", folder.toString());
      assertThat(Files.readAllLines(Path.of(overwrite.json().get("savedTo").asText())))
          .hasSize(COLUMNS.size());
      assertFinds(pipe, Map.of("matched", ROWS));
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void deletedDoubledAndMovedRowsAreCounted(boolean dedup) throws Exception {
    try (Pipe pipe =
        dedup
            ? loaded()
            : loaded(
                "dedup.keys",
                "none",
                "columns",
                "kafka_topic SYMBOL, kafka_partition INT, kafka_offset LONG")) {
      int[] ids = random.ints(0, ROWS).distinct().limit(4).toArray();
      pipe.sql("CREATE TABLE $T_copy AS (SELECT * FROM $T ORDER BY id)");
      pipe.sql("TRUNCATE TABLE $T");
      pipe.sql("UPDATE $T_copy SET ts = dateadd('u', 1, ts) WHERE id = " + ids[0]);
      pipe.sql(
          "INSERT INTO $T SELECT * FROM $T_copy WHERE id NOT IN (%s, %s)"
              .formatted(ids[1], ids[2]));
      pipe.sql("INSERT INTO $T SELECT * FROM $T_copy WHERE id = " + ids[3]);
      assertFinds(
          pipe,
          dedup
              ? Map.of("missing", 3, "unexpected", 1, "matched", ROWS - 3)
              : Map.of("missing", 3, "unexpected", 1, "duplicated", 1, "matched", ROWS - 4));
    }
  }

  private static void assertFinds(Pipe pipe, Map<String, Integer> counts) throws Exception {
    Cli verify = pipe.command("verify");
    for (String kind : List.of("matched", "missing", "different", "duplicated", "unexpected")) {
      assertThat(verify.json().get(kind).asInt())
          .as(kind + " in " + verify.out())
          .isEqualTo(counts.getOrDefault(kind, 0));
    }
    assertThat(verify.status()).isEqualTo(counts.size() == 1 ? 0 : 1);
  }

  private static Pipe loaded(String... options) throws Exception {
    Pipe pipe = new Pipe(2, options);
    pipe.config.putAll(
        Map.of(
            "timestamp.field.name", "ts",
            "value.format", "json",
            "value.converter", "org.apache.kafka.connect.converters.ByteArrayConverter"));
    pipe.config.merge("columns", each(0, "c%s %s"), (place, values) -> place + "," + values);
    pipe.submit()
        .send(
            IntStream.range(0, ROWS)
                .mapToObj(
                    id ->
                        "{\"ts\":\"%s\",\"id\":%s,%s}"
                            .formatted(
                                START.plusSeconds(id / 2 * 7200L), id, each(1, "\"c%s\":%s")))
                .toList())
        .awaitCommitted(ROWS);
    return pipe;
  }

  private static String each(int part, String pattern) {
    return IntStream.range(0, COLUMNS.size())
        .mapToObj(i -> pattern.formatted(i, COLUMNS.get(i).get(part)))
        .collect(joining(","));
  }
}
