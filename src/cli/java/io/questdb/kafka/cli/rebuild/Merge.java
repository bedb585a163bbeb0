package io.questdb.kafka.cli.rebuild;

import io.questdb.kafka.cli.compare.Partitions;
import io.questdb.kafka.cli.compare.Sorter;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/** Decides, time by time and key by key, which rows the new table gets. */
final class Merge implements AutoCloseable {
  private static final int SORTER_BYTES = 24 << 20;

  private final Sorter sorter = new Sorter(SORTER_BYTES);
  private final boolean hasDedup;
  private final boolean hasNaturalKeys;
  private final BitSet addedKeys;

  /** What a walk finds besides its counts. */
  static final class Doubts {
    /** Rows of records in whose place the old table had none. */
    long newRows;

    /** Copied rows with no coordinates, among the times of the records' rows. */
    long unexplained;
  }

  Merge(Shape shape, BitSet addedKeys) {
    hasDedup = shape.hasDedup();
    hasNaturalKeys = shape.hasNaturalKeys();
    this.addedKeys = addedKeys;
  }

  void add(SortedRow row) {
    if (row.kind() != SortedRow.Kind.PENDING) {
      sorter.add(row.bytes(row.time(), row.keysHash(), 0));
    }
  }

  /**
   * Gives the rows in the order of their times.
   *
   * @param isAmongRecords of a time
   * @param copiesUnexplained whether unexplained rows at such times are copied
   */
  Doubts walk(
      LongPredicate isAmongRecords,
      boolean copiesUnexplained,
      Counts counts,
      Consumer<SortedRow> out) {
    Key key = new Key(isAmongRecords, copiesUnexplained, counts, out);
    sorter.forEach(key::add);
    key.finish();
    return key.doubts;
  }

  /** The rows of one time and key, the records' first. */
  private final class Key {
    final Doubts doubts = new Doubts();

    private final LongPredicate isAmongRecords;
    private final boolean copiesUnexplained;
    private final Counts counts;
    private final Consumer<SortedRow> out;
    private byte[] last = new byte[2 * Long.BYTES];
    private long unpaired;

    /** Under natural keys, the row that stands so far. */
    private @Nullable SortedRow winner;

    Key(
        LongPredicate isAmongRecords,
        boolean copiesUnexplained,
        Counts counts,
        Consumer<SortedRow> out) {
      this.isAmongRecords = isAmongRecords;
      this.copiesUnexplained = copiesUnexplained;
      this.counts = counts;
      this.out = out;
    }

    void add(byte[] entry) {
      if (!SortedRow.sameGroup(last, entry)) {
        finish();
      }
      SortedRow row = SortedRow.of(entry);
      boolean repeats = hasDedup && row.kind() == SortedRow.Kind.OLD && Arrays.equals(last, entry);
      last = entry;
      unpaired += row.kind() == SortedRow.Kind.RECORD ? 1 : 0;
      if (repeats) {
        counts.dropped++;
      } else if (row.kind().isOld() && winner != null && winner.kind() == SortedRow.Kind.MOVED) {
        counts.lose(
            "Their times cannot be corrected, and a corrected row now has their time and keys");
      } else if (row.kind() == SortedRow.Kind.UNEXPLAINED
          && (hasNaturalKeys ? winner != null && !winner.kind().isOld() : unpaired > 0)) {
        unpaired = Math.max(0, unpaired - 1);
        counts.replaced++;
        winner = winner == null ? null : withForeignCells(winner, row);
      } else if (row.kind() == SortedRow.Kind.UNEXPLAINED
          && isAmongRecords.test(row.time())
          && !copiesUnexplained) {
        counts.lose(
            "They have no Kafka coordinates and equal no record, while most records equal no row."
                + " They may be the same readings, so they are not copied");
      } else if (hasNaturalKeys) {
        compete(row);
      } else {
        write(row);
      }
    }

    private void compete(SortedRow row) {
      if (winner == null) {
        winner = row;
        return;
      }
      boolean wins = isNewer(row, winner);
      SortedRow loser = wins ? winner : row;
      if (BitSet.valueOf(loser.inexact()).intersects(addedKeys)) {
        counts.lose("They have no value for a new key, so they would replace each other");
      } else if (loser.kind() == SortedRow.Kind.UNEXPLAINED) {
        counts.lose(
            "They share their time and new keys with another old row, and nothing tells which is"
                + " newer");
      } else {
        counts.merged++;
      }
      winner = withForeignCells(wins ? row : winner, loser);
    }

    private void write(SortedRow row) {
      if (row.kind().isOld()) {
        counts.copied++;
        doubts.unexplained +=
            row.kind() == SortedRow.Kind.UNEXPLAINED && isAmongRecords.test(row.time()) ? 1 : 0;
      } else {
        counts.fromTopics++;
      }
      out.accept(row);
    }

    void finish() {
      if (winner != null) {
        write(winner);
        unpaired = winner.kind() == SortedRow.Kind.RECORD ? Math.min(1, unpaired) : 0;
      }
      doubts.newRows += unpaired;
      unpaired = 0;
      winner = null;
    }
  }

  /** With no timestamp to go by, another topic's row stands, since it stood in the old table. */
  private static boolean isNewer(SortedRow row, SortedRow other) {
    if (row.partition() == other.partition()
        && row.partition() >= 0
        && row.kind().isOld() == other.kind().isOld()) {
      return row.offset() != other.offset()
          ? row.offset() > other.offset()
          : row.index() > other.index();
    } else if (row.timestamp() >= 0
        && other.timestamp() >= 0
        && row.timestamp() != other.timestamp()) {
      return row.timestamp() > other.timestamp()
          && !(row.partition() == other.partition() && row.kind().isOld());
    }
    return row.partition() == Partitions.OTHER || row.kind().isOld() == other.kind().isOld();
  }

  private static SortedRow withForeignCells(SortedRow row, SortedRow replaced) {
    return row.foreign().hasRemaining() ? row : row.as(row.kind(), replaced.foreign());
  }

  @Override
  public void close() {
    sorter.close();
  }
}
