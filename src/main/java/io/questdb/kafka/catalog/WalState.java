package io.questdb.kafka.catalog;

import org.jspecify.annotations.Nullable;

/**
 * The state of a table's write-ahead log.
 *
 * @param id the table's, or {@code Table.NO_ID} if QuestDB does not show it
 * @param accepted the last transaction that QuestDB acknowledged. While the table is suspended, an
 *     ALTER is counted only with the next write
 * @param applied the last one that queries can see
 * @param seenAt when this was so, in milliseconds on the server's clock
 * @param counts null on a server that keeps none
 */
public record WalState(
    String table,
    long id,
    long accepted,
    long applied,
    boolean suspended,
    String error,
    long seenAt,
    @Nullable Counts counts) {

  /**
   * What the server has counted of the table's writes since it started.
   *
   * @param lastWrite the last transaction with rows
   * @param pendingRows those that are not applied, whether they wait or were skipped
   */
  public record Counts(long lastWrite, long writes, long pendingRows) {}

  public long behind() {
    return Math.max(0, accepted - applied);
  }

  public boolean hasPendingRows() {
    return counts != null && counts.pendingRows > 0;
  }

  /** Whether the counts reach back to the transaction, and leave no row unapplied. */
  public boolean hasSkippedNoRowAfter(long transaction) {
    return counts != null
        && counts.pendingRows == 0
        && counts.lastWrite > transaction
        && counts.writes >= counts.lastWrite - transaction;
  }

  /** Whether the counts show that no ALTER came between the earlier reading and the last write. */
  boolean hasOnlyWritesSince(WalState earlier) {
    return counts != null
        && earlier.counts != null
        && counts.lastWrite > earlier.accepted
        && counts.lastWrite - earlier.counts.lastWrite == counts.writes - earlier.counts.writes;
  }
}
