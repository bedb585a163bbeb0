package io.questdb.kafka.cli.compare;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * A row as it is sorted. Rows with the same table, time and keys come together. Among them the
 * stored ones come first, and the others in Kafka's order.
 */
public final class Row {
  /** The time of a row that gets its own from the server. */
  public static final long AT_ARRIVAL = -1;

  // The bytes are: table, time, the keys' length, the keys' cells, these fields, the compared
  // cells, and the other cells.
  private static final int KEYS = Integer.BYTES + Long.BYTES + Integer.BYTES;
  private static final int VALUES_HASH = 0;
  private static final int IS_RECORD = VALUES_HASH + Long.BYTES;
  private static final int PARTITION = IS_RECORD + 1;
  private static final int OFFSET = PARTITION + Integer.BYTES;
  private static final int INDEX = OFFSET + Long.BYTES;
  private static final int TIMESTAMP = INDEX + Integer.BYTES;
  private static final int ROLE = TIMESTAMP + Long.BYTES;
  private static final int COMPARED_LENGTH = ROLE + 1;
  private static final int CELLS = COMPARED_LENGTH + Integer.BYTES;

  private static final List<Role> ROLES = List.of(Role.values());
  private static final long SAME_MOMENT_MILLIS = Duration.ofMinutes(1).toMillis();

  /** Where a row comes from. */
  public enum Role {
    STORED,
    /** Of a record that the command is about. */
    VERIFIED,
    /** Of another committed record, which may have replaced a verified one. */
    OUTSIDE,
    /** Of a record that the connector may or may not have written yet. */
    UNCOMMITTED
  }

  /**
   * The record that a row comes from, as far as it is known.
   *
   * @param partition as {@link Partitions} numbers it
   * @param timestamp Kafka's, in milliseconds, or negative
   */
  record Source(Role role, int partition, long offset, long timestamp) {}

  /** A table's number, and the numbers of its columns that identify a row and that are compared. */
  record Layout(int number, BitSet keys, BitSet compared, boolean hasDedup) {}

  public final byte[] bytes;
  private final ByteBuffer view;
  private final int fields;

  public Row(byte[] bytes) {
    this.bytes = bytes;
    view = ByteBuffer.wrap(bytes);
    fields = KEYS + view.getInt(KEYS - Integer.BYTES);
  }

  /** Of the open row of the cells. The index is its place among its record's rows. */
  static Row of(Layout table, long time, Cells cells, Source source, int index) {
    ByteBuffer out = cells.scratch(KEYS + CELLS + 2 * cells.size());
    out.putInt(table.number).putLong(time).putInt(0);
    cells.copyTo(out, table.keys::get);
    int fields = out.position();
    out.putInt(KEYS - Integer.BYTES, fields - KEYS)
        .putLong(0)
        .put((byte) (source.role == Role.STORED ? 0 : 1));
    out.putInt(source.partition).putLong(source.offset).putInt(index).putLong(source.timestamp);
    out.put((byte) ROLES.indexOf(source.role)).putInt(0);
    cells.copyTo(out, table.compared::get);
    int compared = out.position();
    out.putInt(fields + COMPARED_LENGTH, compared - fields - CELLS);
    cells.copyTo(out, column -> !table.compared.get(column));
    byte[] bytes = new byte[out.position()];
    out.get(0, bytes);
    if (!table.hasDedup()) {
      // Without DEDUP, rows are told apart by their values, so equal ones must come together.
      ByteBuffer.wrap(bytes)
          .putLong(fields + VALUES_HASH, Cells.hash(bytes, fields + CELLS, compared));
    }
    return new Row(bytes);
  }

  public int table() {
    return view.getInt(0);
  }

  public long time() {
    return view.getLong(Integer.BYTES);
  }

  public int partition() {
    return view.getInt(fields + PARTITION);
  }

  public long offset() {
    return view.getLong(fields + OFFSET);
  }

  public long timestamp() {
    return view.getLong(fields + TIMESTAMP);
  }

  public Role role() {
    return ROLES.get(bytes[fields + ROLE]);
  }

  /** Its table, time and keys. */
  public ByteBuffer keys() {
    return view.slice(0, fields);
  }

  /** Equal for rows that replace each other or, without DEDUP, are copies of each other. */
  public byte[] identity() {
    return Arrays.copyOf(bytes, fields + IS_RECORD);
  }

  /** Of the compared cells, which the time is not among. */
  public long valuesHash() {
    return Cells.hash(bytes, fields + CELLS, comparedEnd());
  }

  /** Added up over the stored rows of an identity, it shows whether they have changed. */
  public long fingerprint() {
    return view.getLong(fields + VALUES_HASH) != 0
        ? 1
        : Cells.hash(bytes, fields + CELLS, bytes.length);
  }

  ByteBuffer cells() {
    return view.slice(fields + CELLS, bytes.length - fields - CELLS);
  }

  ByteBuffer comparedCells() {
    return view.slice(fields + CELLS, comparedEnd() - fields - CELLS);
  }

  ByteBuffer otherCells() {
    return view.slice(comparedEnd(), bytes.length - comparedEnd());
  }

  private int comparedEnd() {
    return fields + CELLS + view.getInt(fields + COMPARED_LENGTH);
  }

  boolean hasSameKeys(Row other) {
    return Arrays.equals(bytes, 0, fields, other.bytes, 0, other.fields);
  }

  boolean hasSameValues(Row other) {
    return Arrays.equals(
        bytes,
        fields + CELLS,
        comparedEnd(),
        other.bytes,
        other.fields + CELLS,
        other.comparedEnd());
  }

  /**
   * Kafka orders records only within a partition. Tasks race, so across partitions neither of two
   * records is older unless they are over a minute apart.
   */
  public boolean isOlderThan(Row other) {
    if (partition() != other.partition()) {
      return timestamp() >= 0 && timestamp() < other.timestamp() - SAME_MOMENT_MILLIS;
    }
    return offset() != other.offset()
        ? offset() < other.offset()
        : view.getInt(fields + INDEX) < other.view.getInt(other.fields + INDEX);
  }
}
