package io.questdb.kafka.row;

import io.questdb.kafka.config.Column;
import io.questdb.kafka.config.Names;
import java.util.Map;
import java.util.Set;

/**
 * A table as it was when last read. Two readings are equal if rows made for one suit the other.
 * Columns are known by the form of their name that ignores letter case.
 *
 * @param id changes when the table is dropped and made again
 * @param timeColumn the designated timestamp, or empty
 * @param dedupKeys with the time column, or empty without DEDUP
 */
public record Table(
    String name,
    Kind kind,
    long id,
    Map<String, Column> columns,
    String timeColumn,
    Set<String> dedupKeys,
    Server server) {

  public static final long NO_ID = -1;

  /** What holds the name. */
  public enum Kind {
    /** Nothing does, or over TCP nothing is known. */
    ABSENT,
    WAL,
    NOT_WAL,
    VIEW
  }

  public static Table absent(String name, Server server) {
    return new Table(name, Kind.ABSENT, NO_ID, Map.of(), "", Set.of(), server);
  }

  public String key() {
    return Names.key(name);
  }
}
