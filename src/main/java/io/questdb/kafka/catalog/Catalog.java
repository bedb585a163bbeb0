package io.questdb.kafka.catalog;

import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The server's tables. Only the writer thread calls it, and each call blocks. It throws {@link
 * UnavailableException} where a later try may work, and ConnectException where none will.
 */
public interface Catalog {
  /**
   * The tables as a write would find them now, in the order of the names.
   *
   * @param exact the lower-cased names of tables whose columns must be read afresh
   */
  List<Table> read(List<String> names, Set<String> exact);

  /** Gives back their keys and types to those of the tables that QuestDB has created anew. */
  default List<Table> restoreAutoCreated(List<Table> tables) {
    return tables;
  }

  /** Makes the changes. Another task may have made its own first, so read the tables afterwards. */
  void apply(List<TableChange> changes);

  /**
   * What the server shows after an acknowledged write.
   *
   * @param unsure the tables that may not hold the rows as they were sent
   * @param logs of all the server's tables, by lower-cased name
   * @param logsBefore the same, as the check before the write read them
   */
  record Confirmation(
      List<Table> unsure, Map<String, WalState> logs, Map<String, WalState> logsBefore) {}

  Confirmation confirmWrite(List<Table> tables);

  /**
   * Whether the next write may use the open connection. After an ALTER, such a connection puts
   * values in the wrong columns once. So it may not if the last check could not rule out an ALTER,
   * or if a table has no DEDUP to make a second copy harmless.
   */
  boolean allowsUsedConnection(List<Table> tables);

  /** Moves to the next address. */
  void failOver();
}
