package io.questdb.kafka.catalog;

import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.sql.SqlException;
import io.questdb.kafka.text.Text;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Rows that arrive just after their table was dropped or renamed make QuestDB create it again, with
 * types of its own choice and no keys. This gives such a table what the one before it had.
 */
final class AutoCreatedTables {
  private static final Logger LOG = LoggerFactory.getLogger(AutoCreatedTables.class);
  private static final String TIME_COLUMN = "timestamp";

  private AutoCreatedTables() {}

  /** The successor as it is afterwards. One that a user created is left alone. */
  static Table restore(Table before, Table successor, CatalogQueries queries) {
    Set<String> keys = new LinkedHashSet<>();
    before
        .dedupKeys()
        .forEach(key -> keys.add(key.equals(before.timeColumn()) ? TIME_COLUMN : key));
    if (!isAutoCreated(before, successor) || !successor.columns().keySet().containsAll(keys)) {
      return successor;
    }
    LOG.warn(
        "Table {} was dropped or renamed while rows were on their way, and QuestDB created it"
            + " again, with the time column \"timestamp\" and daily partitions. It gets its keys"
            + " and types back.",
        Text.quote(successor.name()));
    Table restored = successor;
    for (Column column : before.columns().values()) {
      Column created = successor.columns().get(column.key());
      if (created != null
          && !created.type().equals(column.type())
          && !column.key().equals(TIME_COLUMN)) {
        try {
          queries.changeType(successor, column);
          restored = restored.plus(List.of(column));
        } catch (SqlException e) {
          LOG.warn(
              "Column {} stays {}: {}", Text.quote(column.name()), created.type(), e.getMessage());
        }
      }
    }
    if (!keys.isEmpty()) {
      queries.enableDedup(successor, keys);
    }
    return restored.withDedupKeys(keys);
  }

  /** QuestDB puts the time column last, where this connector and most users put it first. */
  private static boolean isAutoCreated(Table before, Table successor) {
    return successor.kind() == Table.Kind.WAL
        && successor.dedupKeys().isEmpty()
        && successor.timeColumn().equals(TIME_COLUMN)
        && !successor.columns().keySet().iterator().next().equals(TIME_COLUMN)
        && successor.columns().values().stream()
            .allMatch(
                column -> {
                  Column old = before.columns().get(column.key());
                  return column.key().equals(TIME_COLUMN)
                      || (old != null && old.type().asAutoCreated().equals(column.type()));
                });
  }
}
