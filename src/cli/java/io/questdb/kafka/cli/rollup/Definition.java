package io.questdb.kafka.cli.rollup;

import io.questdb.kafka.catalog.Ddl;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked for. It is kept in a table, so that a repair can finish after its views are
 * dropped, and later runs need not repeat the options.
 *
 * @param keep each view's TTL in SQL, by its interval
 * @param by null for the table's symbols
 * @param columns null for the table's measurements
 */
record Definition(
    List<String> every,
    Map<String, String> keep,
    @Nullable List<String> by,
    @Nullable List<String> columns,
    String zone) {
  static final Definition DEFAULT =
      new Definition(List.of("1m", "1h", "1d"), Map.of(), null, null, "UTC");

  static Optional<Definition> stored(String table, SqlQueries queries) {
    Table stored = queries.read(List.of(tableName(table))).get(0);
    if (stored.kind() == Table.Kind.ABSENT) {
      return Optional.empty();
    } else if (!stored.columns().keySet().equals(Set.of("ts", "definition"))) {
      throw Ownership.taken(stored.name());
    }
    return queries
        .query("SELECT definition FROM " + Names.sql(tableName(table)) + " LIMIT -1")
        .stream()
        .findFirst()
        .map(row -> parse(row.path("definition").asText()));
  }

  private static Definition parse(String json) {
    try {
      return Terminal.JSON.readValue(json, Definition.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static String tableName(String table) {
    return table + "_rollups";
  }

  Definition withKeep(Map<String, String> ttls) {
    return new Definition(every, new TreeMap<>(ttls), by, columns, zone);
  }

  List<Step> store(String table) {
    String name = tableName(table);
    return List.of(
        new Step(
            "What was asked for, which later runs and repairs read.",
            "CREATE TABLE IF NOT EXISTS "
                + Names.sql(name)
                + " (ts TIMESTAMP, definition VARCHAR) TIMESTAMP(ts) PARTITION BY YEAR WAL",
            name),
        new Step(
            "",
            "INSERT INTO "
                + Names.sql(name)
                + " VALUES (now(), "
                + Ddl.literal(Terminal.JSON.valueToTree(this).toString())
                + ")",
            name));
  }
}
