package io.questdb.kafka.catalog;

/**
 * The state of a table's write-ahead log.
 *
 * @param id the table's, unless QuestDB hides it
 * @param accepted the last transaction that QuestDB acknowledged. While the table is suspended, an
 *     ALTER is counted only with the next write
 * @param applied the last one that queries can see
 * @param seenAt when this was so, in milliseconds on the server's clock
 */
public record WalState(
    String table,
    long id,
    long accepted,
    long applied,
    boolean suspended,
    String error,
    long seenAt) {
  public long behind() {
    return Math.max(0, accepted - applied);
  }
}
