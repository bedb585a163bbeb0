package io.questdb.kafka.cli.rollup;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.catalog.Ddl;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.rollup.sql.Step;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.Ttl;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the user asked for, and what later runs must know. It is kept in a table, so that a repair
 * can finish after its views are dropped.
 *
 * @param every empty if the table has only views of the user's own
 * @param keep each view's TTL in SQL, by its interval
 * @param by null for the table's symbols
 * @param columns null for the table's measurements
 * @param recorded what the command has recorded by itself
 */
record Definition(
    List<String> every,
    Map<String, String> keep,
    @Nullable List<String> by,
    @Nullable List<String> columns,
    List<String> counters,
    String zone,
    Recorded recorded) {
  private static final List<String> DEFAULT_INTERVALS = List.of("1m", "1h", "1d");

  /**
   * Facts that the catalog does not hold.
   *
   * @param tableId the table that the views were last brought up to date with
   * @param boundaries by the view's name in lower case
   */
  record Recorded(long tableId, Map<String, String> boundaries, @Nullable Successor successor) {}

  /**
   * A table that takes the place of the one that the views were built on.
   *
   * @param wholeFrom the time from which it has every row
   * @param ttl what it is to get once the views are built
   */
  record Successor(long tableId, String wholeFrom, String ttl) {}

  static Definition read(Table table, SqlQueries queries) {
    Table stored = queries.read(List.of(tableName(table.name()))).get(0);
    ObjectNode json =
        Terminal.JSON.valueToTree(
            new Definition(
                List.of(),
                Map.of(),
                null,
                null,
                List.of(),
                "UTC",
                // A table that is younger than its definition has replaced another.
                new Recorded(
                    stored.kind() != Table.Kind.ABSENT && stored.id() < table.id()
                        ? Table.NO_ID
                        : table.id(),
                    Map.of(),
                    null)));
    try {
      if (stored.kind() != Table.Kind.ABSENT) {
        if (!isOne(stored)) {
          throw Ownership.taken(stored.name());
        }
        for (JsonNode row :
            queries.query("SELECT definition FROM " + Names.sql(stored.name()) + " LIMIT -1")) {
          json.setAll((ObjectNode) Terminal.JSON.readTree(row.path("definition").asText()));
        }
      }
      return Terminal.JSON.treeToValue(json, Definition.class);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static boolean isOne(Table table) {
    return table.columns().keySet().equals(Set.of("ts", "definition"));
  }

  static String tableName(String table) {
    return table + "_rollups";
  }

  /** Empty for a view that this release has not built. */
  Optional<Instant> boundary(String view) {
    return Optional.ofNullable(recorded.boundaries.get(Names.key(view))).map(Instant::parse);
  }

  Optional<Successor> successor(Table table) {
    return Optional.ofNullable(recorded.successor).filter(next -> next.tableId == table.id());
  }

  Ttl ttl(Interval interval) {
    return Ttl.parse(keep.getOrDefault(interval.name(), ""));
  }

  Definition orDefaultIntervals() {
    return every.isEmpty()
        ? new Definition(DEFAULT_INTERVALS, keep, by, columns, counters, zone, recorded)
        : this;
  }

  Definition withKeep(Map<String, String> ttls) {
    return new Definition(every, new TreeMap<>(ttls), by, columns, counters, zone, recorded);
  }

  Definition withColumns(List<String> keys, List<String> measured, List<String> registers) {
    return new Definition(every, keep, keys, measured, registers, zone, recorded);
  }

  Definition withBoundary(String view, Instant boundary) {
    Map<String, String> all = new TreeMap<>(recorded.boundaries);
    all.put(Names.key(view), boundary.toString());
    return with(new Recorded(recorded.tableId, all, recorded.successor));
  }

  Definition withSuccessor(long tableId, Instant wholeFrom, Ttl ttl) {
    return with(
        new Recorded(
            recorded.tableId,
            recorded.boundaries,
            new Successor(tableId, wholeFrom.toString(), ttl.toString())));
  }

  /** A successor that has yet to take this table's place stays on record. */
  Definition upToDateWith(Table table) {
    return with(
        new Recorded(
            table.id(),
            recorded.boundaries,
            successor(table).isPresent() ? null : recorded.successor));
  }

  private Definition with(Recorded facts) {
    return new Definition(every, keep, by, columns, counters, zone, facts);
  }

  List<Step> store(String table) {
    String name = tableName(table);
    return List.of(
        new Step(
            "The choices and the boundaries, which later runs read.",
            "CREATE TABLE IF NOT EXISTS "
                + Names.sql(name)
                + " (ts TIMESTAMP, definition VARCHAR) TIMESTAMP(ts) PARTITION BY YEAR WAL",
            ""),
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
