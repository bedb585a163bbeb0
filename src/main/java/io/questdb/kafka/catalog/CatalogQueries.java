package io.questdb.kafka.catalog;

import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The single questions and statements that {@link SqlCatalog} is made of. Maps are keyed by the
 * tables' lower-cased names. Besides the exceptions of a {@link Catalog}, each may throw {@link
 * SqlException}.
 */
public interface CatalogQueries {
  /** Those of the tables that exist, with their ids but no columns. */
  Map<String, Table> list(Collection<String> names);

  /** The tables in the order of their names, with an absent one for each that was not found. */
  default List<Table> orAbsent(List<String> names, Map<String, Table> found) {
    return names.stream()
        .map(
            name ->
                found.getOrDefault(Names.key(name), Table.empty(name, Table.Kind.ABSENT, server())))
        .toList();
  }

  /** The name that the table has now, or null if it has been dropped. */
  @Nullable String nameOf(long id);

  /** Adds columns and keys to listed tables. They lag behind an ALTER that is not applied yet. */
  Map<String, Table> describe(Collection<Table> listed);

  Map<String, WalState> walStates();

  /** The transaction of the table's last ALTER, or 0. The server reads the table's whole log. */
  long lastAlteration(Table table);

  /** How many ALTERs the table's log has after the transaction. A RENAME is one. */
  long alterationsAfter(String table, long transaction);

  /** In milliseconds on the server's clock, or 0 if the log no longer shows the transaction. */
  long commitTime(String table, long transaction);

  /** The column as a write would find it, whatever is applied. Null if it has been dropped. */
  @Nullable Column probe(Table table, Column column);

  /** Returns the columns that the statement had room for. */
  List<Column> create(TableChange change);

  void addColumn(Table table, Column column);

  void changeType(Table table, Column column);

  void enableDedup(Table table, Collection<String> keys);

  ServerCapabilities server();

  /** Moves to the next address, and forgets what this server could do. */
  void failOver();
}
