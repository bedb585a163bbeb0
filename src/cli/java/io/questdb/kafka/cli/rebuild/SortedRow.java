package io.questdb.kafka.cli.rebuild;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * A record's row or an old one, cast to the new table, as it goes through the sorts.
 *
 * @param partition as {@link Partitions} numbers it
 * @param timestamp Kafka's, or negative
 * @param valuesHash of the columns that both tables have, less times and Kafka's
 * @param keysHash of the natural keys, the new ones or else the old
 * @param inexact the numbers of the columns whose cast changed the value
 * @param foreign the cells of columns that no record fills
 */
record SortedRow(
    Kind kind,
    long time,
    int partition,
    long offset,
    int index,
    long timestamp,
    long valuesHash,
    long keysHash,
    ByteBuffer inexact,
    ByteBuffer cells,
    ByteBuffer foreign) {
  private static final List<Kind> KINDS = List.of(Kind.values());
  private static final int KEY_BYTES = 3 * Long.BYTES;

  /** Rows with the same sort key come in this order. */
  enum Kind {
    /** A record's, which the old table had. */
    PAIRED,
    /** A record's, which the old table had at another time. */
    MOVED,
    /** A record's, which the old table may lack. */
    RECORD,
    /** A record's, which is written by others, and only here to be paired. */
    PENDING,
    /** An old row. Once paired, it is one whose record Kafka does not have. */
    OLD,
    /** An old row that equals no record, and does not show whether Kafka has its own. */
    UNEXPLAINED;

    boolean isOld() {
      return this == OLD || this == UNEXPLAINED;
    }
  }

  SortedRow as(Kind other, ByteBuffer foreignCells) {
    return new SortedRow(
        other,
        time,
        partition,
        offset,
        index,
        timestamp,
        valuesHash,
        keysHash,
        inexact,
        cells,
        foreignCells);
  }

  int size() {
    return 256 + cells.remaining() + foreign.remaining();
  }

  /** Sorts by these three numbers, then by kind, then in Kafka's order. */
  byte[] bytes(long first, long second, long third) {
    byte[] bytes =
        new byte
            [KEY_BYTES
                + 1
                + 5 * Long.BYTES
                + 5 * Integer.BYTES
                + inexact.remaining()
                + cells.remaining()
                + foreign.remaining()];
    ByteBuffer out = ByteBuffer.wrap(bytes).putLong(first).putLong(second).putLong(third);
    out.put((byte) KINDS.indexOf(kind)).putInt(partition).putLong(offset).putInt(index);
    out.putLong(time).putLong(timestamp).putLong(valuesHash).putLong(keysHash);
    for (ByteBuffer part : List.of(inexact, cells, foreign)) {
      out.putInt(part.remaining()).put(part.duplicate());
    }
    return bytes;
  }

  static SortedRow of(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes).position(KEY_BYTES);
    Kind kind = KINDS.get(in.get());
    int partition = in.getInt();
    long offset = in.getLong();
    int index = in.getInt();
    return new SortedRow(
        kind,
        in.getLong(),
        partition,
        offset,
        index,
        in.getLong(),
        in.getLong(),
        in.getLong(),
        part(in),
        part(in),
        part(in));
  }

  private static ByteBuffer part(ByteBuffer in) {
    int length = in.getInt();
    ByteBuffer part = in.slice(in.position(), length);
    in.position(in.position() + length);
    return part;
  }

  /** Whether the first two numbers that they were sorted by are equal. */
  static boolean sameGroup(byte[] one, byte[] other) {
    return Arrays.equals(one, 0, 2 * Long.BYTES, other, 0, 2 * Long.BYTES);
  }
}
