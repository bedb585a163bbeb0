package io.questdb.kafka.table;

import io.questdb.kafka.row.Table;
import io.questdb.kafka.row.TableChange;
import java.util.Collection;
import java.util.List;

/**
 * The server's tables. Each call blocks. It throws {@link UnavailableException} where a later try
 * may work, and ConnectException where none will.
 */
public interface Catalog {
  /** The tables as they are now, in the order of the names. */
  List<Table> read(List<String> names);

  /** Whether each name still belongs to the same table, whatever its columns are now. */
  boolean stillExist(Collection<Table> tables);

  /** Makes the change, and reads the table back. Another task may have made its own first. */
  Table apply(TableChange change);

  /** Waits until every ALTER that these tables have accepted so far can be read. */
  void awaitAlterations(Collection<Table> tables);

  /** Moves to the next address, and forgets what this server could do. */
  void failOver();
}
