package io.questdb.kafka.table;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.config.Column;
import io.questdb.kafka.config.Names;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.row.Table;
import io.questdb.kafka.row.TableChange;
import java.util.ArrayList;
import java.util.List;

/** The statements that create and grow tables. */
final class Ddl {
  /** Statements travel in the URL, of which proxies commonly take 8 KB and QuestDB 32. */
  private static final int MAX_ENCODED_COLUMNS = 6000;

  private Ddl() {}

  /** The keys, and as many of the other columns as fit. The rest are added one by one. */
  static List<Column> firstColumns(TableChange change) {
    List<Column> columns = new ArrayList<>();
    int length = 0;
    for (Column column : change.columns()) {
      length += Sql.encode(column.sql() + ", ").length();
      if (length <= MAX_ENCODED_COLUMNS || change.dedupKeys().contains(column)) {
        columns.add(column);
      }
    }
    return columns;
  }

  static String create(TableChange change, TableConfig config) {
    String keys =
        change.dedupKeys().stream().map(key -> Names.sql(key.name())).collect(joining(", "));
    return "CREATE TABLE IF NOT EXISTS "
        + Names.sql(change.table().name())
        + firstColumns(change).stream().map(Column::sql).collect(joining(", ", " (", ")"))
        + " TIMESTAMP("
        + Names.sql(change.columns().get(0).name())
        + ") PARTITION BY "
        + config.partitioning()
        + (config.ttl().isEmpty() ? "" : " TTL " + config.ttl())
        + " WAL"
        + (keys.isEmpty() ? "" : " DEDUP UPSERT KEYS(" + keys + ")");
  }

  /** QuestDB 8.2 lacks IF NOT EXISTS here, and every server with arrays has it. */
  static String addColumn(Table table, Column column) {
    return "ALTER TABLE "
        + Names.sql(table.name())
        + (table.server().hasArrays() ? " ADD COLUMN IF NOT EXISTS " : " ADD COLUMN ")
        + column.sql();
  }

  static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }
}
