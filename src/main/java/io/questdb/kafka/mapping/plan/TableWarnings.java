package io.questdb.kafka.mapping.plan;

import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.text.Warnings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a user should know of a table that takes rows all the same. */
final class TableWarnings {
  private TableWarnings() {}

  static void give(TableBindings bindings) {
    Warnings warnings = bindings.rules.warnings;
    if (bindings.table.kind() == Table.Kind.WAL) {
      compare(bindings.table, bindings.rules.config, warnings);
    }
  }

  private static void compare(Table table, TableConfig config, Warnings warnings) {
    String name = "Table " + Text.quote(table.name());
    if (table.dedupKeys().isEmpty() && config.dedup() == TableConfig.Dedup.DEFAULT) {
      warnings.once(
          name
              + " has no DEDUP, so records that are sent again after a crash or an outage will be"
              + " stored twice. Enable it on the table, or set dedup.keys=none to accept that.");
    }
    if (!config.ttl().isEmpty() && !Ttl.parse(config.ttl()).equals(table.ttl())) {
      warnings.once(
          "%s has the TTL %s, though the option ttl says %s. An existing table keeps its own."
              .formatted(name, table.ttl(), config.ttl()));
    }
    Map<String, ColumnType> declared = new HashMap<>();
    config.columns().forEach(column -> declared.put(column.key(), column.type()));
    for (Column column : table.columns().values()) {
      ColumnType wanted = declared.get(column.key());
      FieldRole role = FieldRole.of(List.of(column.key()), config);
      wanted =
          wanted == null
                  && role.listedByName()
                  && !column.key().equals(table.timeColumn())
                  && !(column.type().isTimestamp()
                      && ColumnType.TIMESTAMP.equals(role.listedType()))
              ? role.listedType()
              : wanted;
      if (wanted != null && !wanted.equals(column.type())) {
        warnings.once(
            "%s has the column %s as %s, though the config declares %s. An existing column keeps its type, and values must fit that."
                .formatted(name, Text.quote(column.name()), column.type(), wanted));
      }
    }
  }
}
