package io.questdb.kafka.cli.repair;

import io.questdb.kafka.cli.compare.Comparison;
import io.questdb.kafka.cli.compare.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The rows of records that have come since the comparison, for keys that a plan writes. */
final class LaterRecords {
  private static final int MAX_BITS = 1 << 26;

  private final Comparison comparison;

  /** A Bloom filter of the planned keys, which may be too many to hold. */
  private final BitSet planned = new BitSet();

  private final int bits;
  private final NavigableMap<byte[], List<Row>> rows = new TreeMap<>(Arrays::compareUnsigned);

  LaterRecords(Comparison comparison, RepairPlan plan) {
    this.comparison = comparison;
    bits = (int) Math.min(MAX_BITS, 64 * plan.size() + 1);
    plan.forEach(write -> planned.set(bit(write.row().identity())));
  }

  private int bit(byte[] identity) {
    return Math.floorMod(Arrays.hashCode(identity), bits);
  }

  /** Reads to the topics' ends. It forgets the keys before this row's, which are written. */
  void catchUp(Row first) {
    comparison.follow(
        row -> {
          if (planned.get(bit(row.identity()))) {
            List<Row> lasts = rows.computeIfAbsent(row.identity(), absent -> new ArrayList<>(1));
            lasts.removeIf(earlier -> earlier.partition() == row.partition());
            lasts.add(row);
          }
        });
    rows.headMap(first.identity()).clear();
  }

  /** The row that should stand in place of this one, if one has come since the last call. */
  Optional<Row> takeSuccessor(Row row) {
    return Stream.ofNullable(rows.remove(row.identity()))
        .flatMap(List::stream)
        .filter(later -> !later.isOlderThan(row))
        .max(Comparator.comparingLong(Row::timestamp));
  }
}
