package io.questdb.kafka.schema;

/**
 * What the server can take.
 *
 * @param protocol the line protocol's version
 */
public record ServerCapabilities(int protocol, int maxNameLength) {
  public static final ServerCapabilities LATEST =
      new ServerCapabilities(3, Names.DEFAULT_MAX_LENGTH);

  /** Binary doubles and arrays came together, with QuestDB 9.0. */
  public boolean hasArrays() {
    return protocol >= 2;
  }

  /** They came with QuestDB 9.2. */
  public boolean hasDecimals() {
    return protocol >= 3;
  }
}
