package io.questdb.kafka.cli.compare;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.Ttl;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JudgesTest {
  private final Cells cells = new Cells();

  /**
   * A record is its role's initial, partition, value and second, in Kafka's order: V is verified, O
   * is outside --from and --to, and U is uncommitted. A verdict names the value to write, if any.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          V0a0             | a   | matched
          V0a0             |     | missing:a
          V0a0             | x   | different:a
          V0a0             | a a | duplicated
                           | x   | unexplained
          V0a0 V0b1        | b   | superseded matched
          V0a0 V0b1        | a   | superseded stale:b
          V0a9 V0b1        | a   | superseded stale:b
          V0a0 V0b1 V0a2   | a   | superseded superseded matched
          V0a0 V1b60       | a   | matched superseded
          V0a0 V1b60       | b   | superseded matched
          V0a0 V1b61       | a   | superseded stale:b
          V0a61 V1b0       | b   | stale:a superseded
          V0a0 V0b90 V1c20 | c   | superseded stale:b superseded
          V0a0 O0b1        | b   | superseded
          V0a0 O0b1        | a   | stale:b
          V0a0 O0b1        |     | missing:b
          V0a0 O0b1        | x   | superseded
          O0a0 V0b1        | a   | stale:b
          O0a0 V0b1        | b   | matched
          O1a90 V0b0       | a   | superseded
          O0a0             |     |
          V0a0 U0b1        | a   | matched
          V0a0 U0b1 U0c2   | b   | superseded
          V0a0 U0b1        |     | missing:b
          V0a0 V0b1 U0c2   | a   | superseded stale:c
          U0a0 V0b1        | a   | stale:b
          """)
  void underDedupTheNewestRecordOwnsItsKey(String records, String stored, String verdicts) {
    assertThat(judge(true, words(records), words(stored)))
        .containsExactlyInAnyOrderElementsOf(words(verdicts));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          V0a0 V0a1 | a a | matched matched
          V0a0 V0a1 | a   | matched missing:a
          V0a0      | a a | duplicated
          V0a0      | x   | different
          V0a0      | a x | matched unexplained
          V0a0 V0b1 | x   | different different
          V0a0 O0a1 | a a | matched
          V0a0 O0a1 | a   | missing:a
          V0a0 O0b1 | a b | matched
          V0a0 U0a1 | a   | matched
          V0a0 U0a1 | a a | matched
          V0a0 U0b1 | b   | missing:a
          """)
  void withoutDedupEachRecordHasItsOwnRow(String records, String stored, String verdicts) {
    assertThat(judge(false, words(records), words(stored)))
        .containsExactlyInAnyOrderElementsOf(words(verdicts));
  }

  @Test
  void aKeyWithMoreRecordsThanFitInMemoryGetsTheSameVerdicts() {
    List<String> records = new ArrayList<>(List.of("V0a0"));
    records.addAll(Collections.nCopies(300_000, "V0b0"));
    assertThat(counts(judge(true, records, List.of("a"))))
        .isEqualTo(Map.of("superseded", 300_000L, "stale:b", 1L));
    assertThat(counts(judge(false, records, Collections.nCopies(299_998, "b"))))
        .isEqualTo(Map.of("matched", 299_998L, "missing:b", 2L, "missing:a", 1L));
  }

  private static Map<String, Long> counts(List<String> verdicts) {
    return verdicts.stream().collect(groupingBy(verdict -> verdict, counting()));
  }

  private static List<String> words(String text) {
    return text == null ? List.of() : List.of(text.split(" +"));
  }

  private List<String> judge(boolean dedup, List<String> records, List<String> stored) {
    Table planned =
        new Table(
                "t",
                Table.Kind.WAL,
                1,
                Map.of(),
                "ts",
                dedup ? Set.of("ts") : Set.of(),
                Ttl.NONE,
                ServerCapabilities.LATEST)
            .withColumns(Column.parseAll("ts TIMESTAMP, v VARCHAR"));
    CheckedTable table = new CheckedTable(0, planned, cells);
    table.compared.set(cells.number("v"));
    List<Row> rows = new ArrayList<>();
    stored.forEach(
        value ->
            rows.add(row(table, value, new Row.Source(Row.Role.STORED, Partitions.NONE, -1, -1))));
    for (String record : records) {
      Row.Role role =
          List.of(Row.Role.VERIFIED, Row.Role.OUTSIDE, Row.Role.UNCOMMITTED)
              .get("VOU".indexOf(record.charAt(0)));
      rows.add(
          row(
              table,
              record.substring(2, 3),
              new Row.Source(
                  role,
                  record.charAt(1) - '0',
                  rows.size(),
                  1000 * Long.parseLong(record.substring(3)))));
    }
    rows.sort((a, b) -> Arrays.compareUnsigned(a.bytes, b.bytes));
    List<String> verdicts = new ArrayList<>();
    KeyRows keys =
        new KeyRows(
            verdict ->
                verdicts.add(
                    verdict.kind().label()
                        + (verdict.remedy() == null
                            ? ""
                            : ":" + table.values(verdict.remedy()).get("v").asText())));
    rows.forEach(row -> keys.add(row, dedup));
    keys.finish();
    return verdicts;
  }

  private Row row(CheckedTable table, String value, Row.Source source) {
    cells.clear();
    cells.writer(table.planned.columns().get("v")).string(value);
    return Row.of(table.layout, 0, cells, source, 0);
  }
}
