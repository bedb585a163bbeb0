package io.questdb.kafka.cli.rollup;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.questdb.kafka.catalog.MaterializedView;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.rollup.sql.Series;
import io.questdb.kafka.cli.rollup.sql.Span;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Partitioning;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.Ttl;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A table, its definition, and its views with all that belongs to them, as they were read. */
final class Inventory {
  final SqlQueries queries;
  final Table table;
  final String time;
  final Definition definition;
  final boolean hasPlainViews;

  /** The materialized views on the table, each after its base. */
  final List<MaterializedView> views;

  private final Map<String, JsonNode> listed;
  private final Map<String, JsonNode> states;
  private final Map<String, JsonNode> plainViews;
  private final Map<String, Table> described = new HashMap<>();

  Inventory(SqlQueries queries, String name) {
    this.queries = queries;
    table = queries.read(List.of(name)).get(0);
    time = timeOf(table);
    definition = Definition.read(table, queries);
    hasPlainViews = queries.answers("views()");
    views = MaterializedView.on(name, queries.views());
    listed = byName("SELECT table_name, id, partitionBy FROM tables()", "table_name");
    states = byName("materialized_views()", "view_name");
    plainViews = hasPlainViews ? byName("views()", "view_name") : Map.of();
  }

  static String timeOf(Table table) {
    Column designated = table.columns().get(table.timeColumn());
    return designated == null ? "" : designated.name();
  }

  private Map<String, JsonNode> byName(String query, String column) {
    Map<String, JsonNode> rows = new HashMap<>();
    queries.query(query).forEach(row -> rows.put(Names.key(row.path(column).asText()), row));
    return rows;
  }

  Series rows() {
    return series(table);
  }

  Series series(Table source) {
    return Series.named(queries, source.name(), timeOf(source));
  }

  boolean has(String name) {
    return listed.containsKey(Names.key(name));
  }

  Optional<Table> read(String name) {
    return has(name)
        ? Optional.of(
            described.computeIfAbsent(Names.key(name), key -> queries.read(List.of(name)).get(0)))
        : Optional.empty();
  }

  /** The tables whose names are the prefix and a number, by that number. */
  NavigableMap<Integer, Table> numbered(String prefix) {
    NavigableMap<Integer, Table> found = new TreeMap<>();
    for (String key : listed.keySet()) {
      if (key.matches(Pattern.quote(Names.key(prefix)) + "\\d{1,6}")) {
        found.put(Integer.parseInt(key.substring(prefix.length())), read(key).orElseThrow());
      }
    }
    return found;
  }

  Optional<MaterializedView> view(String name) {
    return views.stream().filter(view -> view.name().equalsIgnoreCase(name)).findFirst();
  }

  /** Empty if no plain view has the name. */
  String plainSql(String name) {
    return cell(plainViews, name, "view_sql").asText("").strip();
  }

  Partitioning partitioning(String name) {
    return Partitioning.valueOf(cell(listed, name, "partitionBy").asText());
  }

  Ttl refreshLimit(String view) {
    return Ttl.parse(
        cell(states, view, "refresh_limit").asInt()
            + " "
            + cell(states, view, "refresh_limit_unit").asText());
  }

  /** The time before which the TTL of a table or a view may have dropped rows. */
  Instant expiredBefore(Table source) {
    return expiredBefore(source, Duration.ZERO);
  }

  Instant expiredBefore(Table source, Duration fromNow) {
    return source.ttl().isSet()
        ? Retention.cutoff(
            source.ttl(),
            partitioning(source.name()),
            series(source).newest().orElse(Span.BEGINNING),
            fromNow)
        : Span.BEGINNING;
  }

  /**
   * The definition, with the TTLs that the views have now, since a user may set or remove one by
   * hand. A view whose rebuilding was interrupted may have yet to get its own.
   */
  Definition definitionWithTtls() {
    Map<String, String> ttls = new TreeMap<>(definition.keep());
    for (String interval : definition.every()) {
      read(Rollups.viewName(table.name(), interval))
          .ifPresent(
              view -> {
                if (view.ttl().isSet()) {
                  ttls.put(interval, view.ttl().toString());
                } else if (numbered(view.name() + StoredView.SNAPSHOT).isEmpty()) {
                  ttls.remove(interval);
                }
              });
    }
    return definition.withKeep(ttls);
  }

  /** The table's TTL, or the one that it is to get when its views are built. */
  Ttl wantedTtl() {
    return definition
        .successor(table)
        .map(next -> Ttl.parse(next.ttl()))
        .filter(Ttl::isSet)
        .orElse(table.ttl());
  }

  Map<String, Long> ids() {
    return listed.values().stream()
        .collect(toMap(row -> row.path("table_name").asText(), row -> row.path("id").asLong()));
  }

  private static JsonNode cell(Map<String, JsonNode> rows, String name, String column) {
    return rows.getOrDefault(Names.key(name), MissingNode.getInstance()).path(column);
  }
}
