package io.questdb.kafka.cli.compare;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Judges one time of a table without DEDUP, which should have each row as often as records give it.
 */
final class PlainJudge {
  private PlainJudge() {}

  /** The rows that have the same values. */
  private static final class Copies {
    final List<Row> stored = new ArrayList<>(1);
    final List<Row> verified = new ArrayList<>(1);
    int outside;
    int uncommitted;
  }

  /** Each verified record gets a verdict. */
  static List<Verdict> judge(List<Row> records, List<Row> stored, int neighbours) {
    List<Verdict> verdicts = new ArrayList<>();
    List<Verdict> missing = new ArrayList<>();
    List<Row> strays = new ArrayList<>();
    for (Copies copies : byValues(records, stored)) {
      int wanted = copies.verified.size();
      int unclaimed = copies.stored.size() - copies.outside;
      int extra = unclaimed - wanted - copies.uncommitted;
      for (int i = 0; i < wanted; i++) {
        Row record = copies.verified.get(i);
        if (i < unclaimed) {
          verdicts.add(
              Verdict.of(i < extra ? Verdict.Kind.DUPLICATED : Verdict.Kind.MATCHED, record));
        } else {
          missing.add(
              new Verdict(
                  Verdict.Kind.MISSING, record, null, record, copies.stored.size(), neighbours));
        }
      }
      if (wanted + copies.outside + copies.uncommitted == 0) {
        strays.addAll(copies.stored);
      }
    }
    // A stray may be any of the missing rows after an UPDATE, and writing that again would leave
    // both.
    for (int i = 0; i < missing.size(); i++) {
      verdicts.add(
          strays.isEmpty()
              ? missing.get(i)
              : new Verdict(
                  Verdict.Kind.DIFFERENT,
                  missing.get(i).row(),
                  strays.get(Math.min(i, strays.size() - 1)),
                  null,
                  0));
    }
    strays.stream().skip(missing.size()).map(Verdict::stray).forEach(verdicts::add);
    return verdicts;
  }

  private static Collection<Copies> byValues(List<Row> records, List<Row> stored) {
    Map<ByteBuffer, Copies> all = new LinkedHashMap<>();
    for (List<Row> rows : List.of(stored, records)) {
      for (Row row : rows) {
        Copies copies = all.computeIfAbsent(row.comparedCells(), values -> new Copies());
        switch (row.role()) {
          case STORED -> copies.stored.add(row);
          case VERIFIED -> copies.verified.add(row);
          case OUTSIDE -> copies.outside++;
          case UNCOMMITTED -> copies.uncommitted++;
        }
      }
    }
    return all.values();
  }
}
