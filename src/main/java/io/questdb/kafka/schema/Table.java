package io.questdb.kafka.schema;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A table as it was when it was read. Columns are known by their lower-cased names.
 *
 * @param id changes when the table is dropped and created again
 * @param columns in the table's order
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
    Ttl ttl,
    ServerCapabilities server) {
  public static final long NO_ID = -1;

  /** What holds the name. */
  public enum Kind {
    ABSENT,
    WAL,
    NOT_WAL,
    VIEW,
    /** There is no SQL to ask with, and the server creates whatever is missing. */
    UNKNOWN
  }

  /** A table that has no columns to show: an absent or an unknown one. */
  public static Table empty(String name, Kind kind, ServerCapabilities server) {
    return new Table(name, kind, NO_ID, Map.of(), "", Set.of(), Ttl.NONE, server);
  }

  public String key() {
    return Names.key(name);
  }

  public Table withName(String newName) {
    return new Table(newName, kind, id, columns, timeColumn, dedupKeys, ttl, server);
  }

  public Table withId(long newId) {
    return new Table(name, kind, newId, columns, timeColumn, dedupKeys, ttl, server);
  }

  public Table withColumns(Collection<Column> all) {
    Map<String, Column> byKey = new LinkedHashMap<>();
    all.forEach(column -> byKey.put(column.key(), new Column(column.name(), column.type())));
    return new Table(name, kind, id, byKey, timeColumn, dedupKeys, ttl, server);
  }

  /** A column that the table has already is replaced. */
  public Table plus(Collection<Column> more) {
    return withColumns(Stream.concat(columns.values().stream(), more.stream()).toList());
  }

  public Table withDedupKeys(Set<String> keys) {
    return new Table(name, kind, id, columns, timeColumn, keys, ttl, server);
  }

  public Table withTtl(Ttl newTtl) {
    return new Table(name, kind, id, columns, timeColumn, dedupKeys, newTtl, server);
  }
}
