package io.questdb.kafka.catalog;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.sql.SqlClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The statements that create and grow tables. */
public final class Ddl {
  /** Statements travel in the URL, of which proxies commonly take 8 KB and QuestDB 32. */
  static final int MAX_ENCODED_LENGTH = 6000;

  private Ddl() {}

  /** What is run for the change, if nothing else changes the table meanwhile. */
  public static List<String> statements(TableChange change) {
    List<String> statements = new ArrayList<>();
    List<Column> rest = new ArrayList<>(change.columns());
    if (change.table().kind() == Table.Kind.ABSENT && !rest.isEmpty()) {
      statements.add(create(change));
      rest.removeAll(firstColumns(change));
    }
    rest.forEach(column -> statements.add(addColumn(change.table(), column)));
    return statements;
  }

  /**
   * The time column, the keys, and as many of the other columns as fit. The rest are added one by
   * one.
   */
  static List<Column> firstColumns(TableChange change) {
    List<Column> columns = new ArrayList<>();
    int length = 0;
    for (Column column : change.columns()) {
      length += SqlClient.encode(column.sql() + ", ").length();
      if (length <= MAX_ENCODED_LENGTH
          || column.key().equals(change.timeColumn())
          || change.dedupKeys().contains(column.key())) {
        columns.add(column);
      }
    }
    return columns;
  }

  static String create(TableChange change) {
    return "CREATE TABLE IF NOT EXISTS "
        + Names.sql(change.table().name())
        + firstColumns(change).stream().map(Column::sql).collect(joining(", ", " (", ")"))
        + " TIMESTAMP("
        + Names.sql(
            Objects.requireNonNull(change.result().columns().get(change.timeColumn())).name())
        + ") PARTITION BY "
        + change.partitioning()
        + (change.ttl().isEmpty() ? "" : " TTL " + change.ttl())
        + " WAL"
        + (change.dedupKeys().isEmpty()
            ? ""
            : " DEDUP UPSERT KEYS(" + Names.sql(change.dedupKeys()) + ")");
  }

  /** QuestDB 8.2 lacks IF NOT EXISTS here, and every server with arrays has it. */
  public static String addColumn(Table table, Column column) {
    return alter(table)
        + (table.server().hasArrays() ? " ADD COLUMN IF NOT EXISTS " : " ADD COLUMN ")
        + column.sql();
  }

  static String alter(Table table) {
    return "ALTER TABLE " + Names.sql(table.name());
  }

  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
