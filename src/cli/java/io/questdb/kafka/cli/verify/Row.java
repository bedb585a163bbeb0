package io.questdb.kafka.cli.verify;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * A row as it is sorted. Rows that could be one another come together: they have the same table,
 * time and identity. Among them the stored ones come first, and the others in Kafka's order.
 */
final class Row {
  private static final int PREFIX = Integer.BYTES + Long.BYTES + Integer.BYTES;
  private static final int SUFFIX = Long.BYTES + 1 + 2 * Integer.BYTES + 2 * Long.BYTES + 1;

  /** Where a row comes from. */
  enum Role {
    STORED,
    VERIFIED,
    /** Of a committed record outside the range, which may have replaced a verified one. */
    OUTSIDE,
    /** Of a record that the connector may or may not have written yet. */
    UNCOMMITTED
  }

  private static final List<Role> ROLES = List.of(Role.values());

  /**
   * The record that a row comes from, as far as it is known. Partitions are numbered across topics.
   */
  record Source(Role role, int partition, long offset, long timestamp) {}

  final byte[] bytes;
  private final ByteBuffer view;
  private final int suffix;

  Row(byte[] bytes) {
    this.bytes = bytes;
    view = ByteBuffer.wrap(bytes);
    suffix = PREFIX + view.getInt(PREFIX - Integer.BYTES);
  }

  static byte[] encode(CheckedTable table, long time, Cells cells, Source source, int index) {
    ByteBuffer scratch = cells.scratch(PREFIX + SUFFIX + 2 * cells.size());
    scratch.putInt(table.number).putLong(time).putInt(0);
    cells.copyTo(scratch, table.identity);
    int suffix = scratch.position();
    scratch
        .putInt(PREFIX - Integer.BYTES, suffix - PREFIX)
        .putLong(0)
        .put((byte) (source.role == Role.STORED ? 0 : 1));
    scratch
        .putInt(source.partition)
        .putLong(source.offset)
        .putInt(index)
        .putLong(source.timestamp)
        .put((byte) ROLES.indexOf(source.role));
    cells.copyTo(scratch, null);
    byte[] bytes = new byte[scratch.position()];
    scratch.get(0, bytes);
    if (!table.hasDedup()) {
      // Without DEDUP, rows are told apart by their values, so equal ones must come together.
      long hash = 0;
      for (int i = suffix + SUFFIX; i < bytes.length; i++) {
        hash = Long.rotateLeft((hash ^ bytes[i]) * 0x9e3779b97f4a7c15L, 31);
      }
      ByteBuffer.wrap(bytes).putLong(suffix, hash);
    }
    return bytes;
  }

  int table() {
    return view.getInt(0);
  }

  long time() {
    return view.getLong(Integer.BYTES);
  }

  int partition() {
    return view.getInt(suffix + 9);
  }

  long offset() {
    return view.getLong(suffix + 13);
  }

  long timestamp() {
    return view.getLong(suffix + 25);
  }

  Role role() {
    return ROLES.get(bytes[suffix + SUFFIX - 1]);
  }

  ByteBuffer cells() {
    return view.slice(suffix + SUFFIX, bytes.length - suffix - SUFFIX);
  }

  boolean hasSameIdentity(Row other) {
    return Arrays.equals(bytes, 0, suffix, other.bytes, 0, other.suffix);
  }

  boolean hasSameValues(Row other) {
    return Arrays.equals(
        bytes,
        suffix + SUFFIX,
        bytes.length,
        other.bytes,
        other.suffix + SUFFIX,
        other.bytes.length);
  }
}
