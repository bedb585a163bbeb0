package io.questdb.kafka.row;

/** What came of a record. */
public sealed interface Conversion {
  /**
   * The record as line protocol.
   *
   * @param buffer starts with the lines, until the next record is converted
   * @param micros the time of the last row, as far as it is known
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared, and a copy for each row is slow.
  record Rows(int count, byte[] buffer, int length, long micros) implements Conversion {
    /** What a tombstone gives. */
    public static final Rows NONE = new Rows(0, new byte[0], 0, Long.MIN_VALUE);
  }

  /** The record cannot be stored. */
  record Rejected(Rejection reason) implements Conversion {}

  /** Read this table, and try again. */
  record NeedsTable(String name) implements Conversion {}

  /** Make this change, and try again. */
  record NeedsChange(TableChange change) implements Conversion {}
}
