package io.questdb.kafka.row;

/**
 * What the server at the other end can take.
 *
 * @param protocol the line protocol's version
 * @param hasSql false over TCP, where nothing is known about tables
 */
public record Server(int protocol, int maxNameLength, boolean hasSql) {
  /** Binary doubles and arrays came together, with QuestDB 9.0. */
  public boolean hasArrays() {
    return protocol >= 2;
  }

  /** They came with QuestDB 9.2. */
  public boolean hasDecimals() {
    return protocol >= 3;
  }
}
