package io.questdb.kafka.catalog;

import io.questdb.kafka.schema.Table;

/** The last that the catalog learnt of a table, and up to which transaction that is known. */
final class KnownTable {
  Table table;

  /** Every ALTER up to this transaction shows in {@link #table}. */
  long currentThrough;

  /** This task's transactions since then. If the log has grown by just these, nothing changed. */
  int ownTransactions;

  /** Whether the last check found no transaction but this task's. */
  boolean quiet;

  /** After a failed request, the count of its own transactions may be wrong. */
  boolean uncounted;

  /** When the log was last searched for an ALTER. */
  long searchedAt;

  KnownTable(Table table, long currentThrough, long now) {
    this.table = table;
    this.currentThrough = currentThrough;

    this.searchedAt = now;
  }

  /** Whether the log has grown by this task's own transactions and no others. */
  boolean explains(WalState wal) {
    return !uncounted
        && !wal.suspended()
        && wal.id() == table.id()
        && wal.accepted() == currentThrough + ownTransactions;
  }

  /** Notes that the table's columns are known up to the log's last transaction. */
  void advanceTo(WalState wal) {
    currentThrough = wal.accepted();
    ownTransactions = 0;
    uncounted = false;
  }
}
