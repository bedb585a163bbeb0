package io.questdb.kafka.cli.rollup;

import io.questdb.kafka.catalog.Ddl;
import io.questdb.kafka.catalog.MaterializedView;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.Ttl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** The statements that take a table's views from what they are to what is defined. */
final class Plan {
  final List<Step> steps = new ArrayList<>();
  final List<String> notes = new ArrayList<>();

  private final SqlQueries queries;
  private final Table table;
  private final List<MaterializedView> views;
  private final Set<String> rebuilt = new HashSet<>();
  private final Set<String> inChain = new HashSet<>();
  private final boolean hasPlainViews;

  Plan(Table table, SqlQueries queries) {
    this.table = table;
    this.queries = queries;
    views = MaterializedView.on(table.name(), queries.views());
    hasPlainViews = queries.answers("views()");
    if (!hasPlainViews) {
      notes.add(
          "This QuestDB has no plain views, so there are no _all views. Query any _saved_ tables"
              + " for older buckets.");
    }
  }

  /** Retention comes last, when every view has what it needs from its base. */
  void chain(Rollups rollups, Definition definition, Ttl rawTtl) {
    Map<String, Table> existing =
        queries.describe(
            queries.list(rollups.levels.stream().map(Rollups.Level::name).toList()).values());
    Map<String, Ttl> ttls = new HashMap<>(Map.of(table.name(), rawTtl));
    List<Step> drops = new ArrayList<>();
    List<Step> creations = new ArrayList<>();
    List<Step> limits = new ArrayList<>();
    List<Step> expiries = new ArrayList<>();

    for (Rollups.Level level : rollups.levels) {
      String name = Names.sql(level.name());
      Table old = existing.get(Names.key(level.name()));
      History history = new History(level.name(), rollups.time, queries);
      inChain.add(Names.key(level.name()));
      if (old == null || isOutdated(rollups, level, old)) {
        rebuilt.add(Names.key(level.name()));
        if (old != null) {
          steps.add(history.save(old));
          drops.add(0, new Step("", "DROP MATERIALIZED VIEW IF EXISTS " + name, ""));
        }
      }
      creations.add(
          new Step(
              "Buckets of " + level.interval().name() + ".",
              "CREATE MATERIALIZED VIEW IF NOT EXISTS %s AS (\n  %s\n) PARTITION BY %s"
                  .formatted(name, rollups.query(level), Retention.partitioning(level.interval())),
              level.name()));
      if (hasPlainViews) {
        requireOwnAll(level.name());
        creations.add(history.all(rollups.columnNames()));
      }
      Ttl ofBase = ttls.getOrDefault(level.base(), Ttl.NONE);
      if (ofBase.isSet()) {
        limits.add(
            new Step(
                "A later row than this is left out, or it would replace its whole bucket.",
                "ALTER MATERIALIZED VIEW %s SET REFRESH LIMIT %d HOURS"
                    .formatted(name, Retention.refreshLimitHours(level, ofBase)),
                level.name()));
      }
      Ttl ttl = Ttl.parse(definition.keep().getOrDefault(level.interval().name(), ""));
      ttls.put(level.name(), ttl);
      if (ttl.isSet()) {
        expiries.add(
            new Step("", "ALTER MATERIALIZED VIEW " + name + " SET TTL " + ttl, level.name()));
      }
    }
    if (!rawTtl.equals(table.ttl())) {
      expiries.add(
          new Step(
              "", "ALTER TABLE " + Names.sql(table.name()) + " SET TTL " + rawTtl, table.name()));
    }
    steps.addAll(drops);
    steps.addAll(creations);
    if (!limits.isEmpty() || !expiries.isEmpty()) {
      steps.add(
          new Step(
              "STOP until the backfill is over and, in materialized_views(), each"
                  + " refresh_base_table_txn has reached its base_table_txn. --apply waits for the"
                  + " views.",
              "",
              ""));
    }
    steps.addAll(limits);
    steps.addAll(expiries);
  }

  private void requireOwnAll(String view) {
    String all = History.allName(view);
    if (!queries.list(List.of(all)).isEmpty()
        && queries
            .query("views() WHERE lower(view_name) = lower(" + Ddl.literal(all) + ")")
            .stream()
            .noneMatch(row -> Ownership.isAll(row.path("view_sql").asText(), view))) {
      throw Ownership.taken(all);
    }
  }

  private boolean isOutdated(Rollups rollups, Rollups.Level level, Table old) {
    MaterializedView view =
        views.stream()
            .filter(each -> each.name().equalsIgnoreCase(level.name()))
            .findFirst()
            .orElse(null);
    if (view == null || !Ownership.isLevel(view)) {
      throw Ownership.taken(level.name());
    }
    List<String> gained =
        rollups.columnNames().stream()
            .filter(column -> !old.columns().containsKey(Names.key(column)))
            .toList();
    if (!gained.isEmpty()) {
      notes.add(
          "%s lacks %s. It is copied and built again, and %s keeps its history."
              .formatted(level.name(), String.join(", ", gained), History.allName(level.name())));
    }
    return view.invalid()
        || rebuilt.contains(Names.key(level.base()))
        || !view.sql().replaceAll("\\s", "").equals(rollups.query(level).replaceAll("\\s", ""));
  }

  /** The user's own views, which are invalid or lose their base. */
  void otherViews(boolean repair) {
    for (MaterializedView view : views) {
      if (!inChain.contains(Names.key(view.name()))
          && ((repair && view.invalid()) || rebuilt.contains(Names.key(view.base())))) {
        Table old = queries.read(List.of(view.name())).get(0);
        History history =
            new History(
                view.name(),
                Objects.requireNonNull(old.columns().get(old.timeColumn())).name(),
                queries);
        steps.add(history.save(old));
        if (hasPlainViews) {
          requireOwnAll(view.name());
          steps.add(history.all(History.columnNames(old)));
        }
        steps.add(
            new Step(
                "", "REFRESH MATERIALIZED VIEW " + Names.sql(view.name()) + " FULL", view.name()));
        rebuilt.add(Names.key(view.name()));
      }
    }
  }
}
