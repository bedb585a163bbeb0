package io.questdb.kafka.row;

/** What came of a record. All but {@code Rows} leave the buffer as it was. */
public sealed interface Conversion {
  /** The rows are in the buffer. A tombstone has none. */
  record Rows(int count) implements Conversion {}

  /** The record cannot be stored. */
  record Rejected(Rejection reason) implements Conversion {}

  /** Read this table, and try again. */
  record NeedsTable(String name) implements Conversion {}

  /** Make this change, and try again. */
  record NeedsChange(TableChange change) implements Conversion {}
}
