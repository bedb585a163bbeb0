package io.questdb.kafka.schema;

/**
 * What the server can take.
 *
 * @param protocol the line protocol's version, or {@link #UNKNOWN_PROTOCOL}
 * @param ttlFollowsClock false if TTL counts back from the newest row, however far ahead it is
 */
public record ServerCapabilities(int protocol, int maxNameLength, boolean ttlFollowsClock) {
  public static final ServerCapabilities LATEST =
      new ServerCapabilities(3, Names.DEFAULT_MAX_LENGTH, true);

  /** Such a server gets doubles as text, which all take, and refuses an array by itself. */
  public static final int UNKNOWN_PROTOCOL = 0;

  /** Since QuestDB 9.0. */
  public boolean hasArrays() {
    return protocol != 1;
  }

  /** Whether ALTER TABLE finds the column. QuestDB 8.2 takes quotes for a part of the name. */
  public boolean canAlter(Column column) {
    return hasArrays() || column.name().matches("[\\p{L}_][\\p{L}\\p{N}_]*");
  }

  /** The column's name, as ALTER TABLE finds it. */
  public String inAlter(Column column) {
    return !hasArrays() && canAlter(column) ? column.name() : Names.sql(column.name());
  }

  public boolean hasBinaryDoubles() {
    return protocol >= 2;
  }

  /** TIMESTAMP_NS came with QuestDB 9.1, whose protocol does not tell it from 9.0. */
  public boolean hasNanos() {
    return protocol >= 3;
  }

  /** Since QuestDB 9.2. */
  public boolean hasDecimals() {
    return protocol >= 3;
  }
}
