package io.questdb.kafka.schema;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as it was read, and what it must gain for the rows that were made for it. With no
 * columns, nothing is to change.
 *
 * @param columns for an absent table all of them
 * @param timeColumn lower-cased
 * @param dedupKeys for an absent table, lower-cased and with its time column; empty for no DEDUP
 * @param ttl for an absent table, in SQL, or empty
 */
public record TableChange(
    Table table,
    List<Column> columns,
    String timeColumn,
    List<String> dedupKeys,
    Partitioning partitioning,
    String ttl) {

  /** The table after the change, which is what the rows assume. */
  public Table result() {
    if (columns.isEmpty()) {
      return table;
    } else if (table.kind() != Table.Kind.ABSENT) {
      return table.plus(columns);
    }
    return new Table(
            table.name(),
            Table.Kind.WAL,
            Table.NO_ID,
            Map.of(),
            timeColumn,
            Set.copyOf(dedupKeys),
            Ttl.parse(ttl),
            table.server())
        .plus(columns);
  }

  /**
   * What is left to do, given the table as it is now. Null if the rows do not suit that table.
   *
   * @param allowsOtherColumns whether the rows would be the same if the table had further columns
   */
  public @Nullable TableChange remainder(Table now, boolean allowsOtherColumns) {
    if (now.equals(table)) {
      return this;
    }
    Table wanted = result();
    boolean sameTable =
        now.kind() == wanted.kind()
            && (table.kind() == Table.Kind.ABSENT || now.id() == table.id())
            && now.timeColumn().equals(wanted.timeColumn())
            && now.dedupKeys().equals(wanted.dedupKeys())
            && now.ttl().equals(wanted.ttl())
            && now.server().equals(wanted.server())
            && now.columns().keySet().containsAll(table.columns().keySet());
    if (!sameTable) {
      return null;
    }
    for (Column column : now.columns().values()) {
      Column assumed = wanted.columns().get(column.key());
      if (assumed != null
          ? !assumed.type().equals(column.type())
          : !allowsOtherColumns || MetadataColumn.of(column.key()) != null) {
        return null;
      }
    }
    return on(now);
  }

  public TableChange plus(List<Column> more) {
    return new TableChange(
        table,
        Stream.concat(columns.stream(), more.stream()).toList(),
        timeColumn,
        dedupKeys,
        partitioning,
        ttl);
  }

  /** This change on top of another reading, less the columns that it has. */
  public TableChange on(Table reading) {
    List<Column> missing =
        columns.stream().filter(c -> !reading.columns().containsKey(c.key())).toList();
    return new TableChange(reading, missing, timeColumn, dedupKeys, partitioning, ttl);
  }
}
