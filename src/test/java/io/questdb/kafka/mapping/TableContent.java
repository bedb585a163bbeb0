package io.questdb.kafka.mapping;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.stack.Http;
import io.questdb.kafka.stack.QuestDb;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A table as a query shows it. The rows have no NULLs, and are in the order of their records. */
record TableContent(
    Map<String, String> types, String timeColumn, Set<String> keys, List<ObjectNode> rows) {
  static TableContent stored(QuestDb db, String table) {
    String time =
        db.column("SELECT \"column\" FROM table_columns('" + table + "') WHERE designated").get(0);
    List<ObjectNode> rows = db.sql("SELECT * FROM \"" + table + "\"");
    rows.forEach(row -> row.properties().removeIf(cell -> cell.getValue().isNull()));
    return new TableContent(
        db.types(table), time, Set.copyOf(db.dedupKeys(table)), sorted(rows, time));
  }

  static TableContent planned(Table table, List<RowCollector.Row> collected) {
    Map<String, String> types = new LinkedHashMap<>();
    table
        .columns()
        .values()
        .forEach(
            column -> types.put(column.name(), column.type().toString().replace("IPV4", "IPv4")));
    Set<String> keys =
        table.dedupKeys().stream().map(key -> table.columns().get(key).name()).collect(toSet());
    return new TableContent(types, table.columns().get(table.timeColumn()).name(), keys, List.of())
        .with(
            collected.stream()
                .filter(row -> row.table().equalsIgnoreCase(table.name()))
                .map(RowCollector.Row::cells)
                .toList());
  }

  /** The rows that DEDUP keeps: the last of each key. */
  TableContent with(List<ObjectNode> written) {
    Map<Object, ObjectNode> kept = new LinkedHashMap<>();
    for (ObjectNode row : written) {
      ObjectNode cells = (ObjectNode) Http.parse(row.toString());
      kept.put(keys.isEmpty() ? kept.size() : keys.stream().map(cells::get).toList(), cells);
    }
    return new TableContent(types, timeColumn, keys, sorted(kept.values(), timeColumn));
  }

  /** A written row as a query shows it, since the smallest types have no NULL. */
  JsonNode asQueried(JsonNode written) {
    ObjectNode cells = written.deepCopy();
    types.forEach(
        (column, type) -> {
          if (type.matches("BOOLEAN|BYTE|SHORT")) {
            cells.putIfAbsent(column, Http.parse(type.equals("BOOLEAN") ? "false" : "0"));
          }
        });
    return cells;
  }

  private static List<ObjectNode> sorted(Collection<ObjectNode> rows, String time) {
    return rows.stream()
        .sorted(
            Comparator.comparingLong(
                    (ObjectNode row) ->
                        row.has("kafka_index") ? row.path("kafka_offset").asLong() : 0)
                .thenComparingInt(row -> row.path("kafka_index").asInt())
                .thenComparing(row -> row.path(time).asText()))
        .toList();
  }
}
