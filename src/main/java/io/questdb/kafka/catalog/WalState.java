package io.questdb.kafka.catalog;

/**
 * The state of a table's write-ahead log.
 *
 * @param accepted the last transaction that QuestDB acknowledged. While the table is suspended, an
 *     ALTER is counted only with the next write
 * @param applied the last one that queries can see
 */
public record WalState(String table, long accepted, long applied, boolean suspended, String error) {
  public long behind() {
    return Math.max(0, accepted - applied);
  }
}
