package io.questdb.kafka.catalog;

import io.questdb.kafka.schema.Table;

/** The last that the catalog learnt of a table, and up to which transaction that is known. */
final class KnownTable {
  Table table;

  /** Every ALTER up to this transaction shows in {@link #table}. */
  long currentThrough;

  /** This task's transactions since then. If the log has grown by just these, nothing changed. */
  int ownTransactions;

  /** When the columns were last read, and when the log was last searched for an ALTER. */
  long describedAt;

  long searchedAt;

  KnownTable(Table table, long currentThrough, long now) {
    this.table = table;
    this.currentThrough = currentThrough;
    this.describedAt = now;
    this.searchedAt = now;
  }

  boolean explains(WalState wal) {
    return !wal.suspended() && wal.accepted() == currentThrough + ownTransactions;
  }

  void isCurrent(WalState wal) {
    currentThrough = wal.accepted();
    ownTransactions = 0;
  }
}
