package io.questdb.kafka.cli.rollup;

import io.questdb.kafka.catalog.MaterializedView;
import io.questdb.kafka.cli.rollup.AllView.Part;
import io.questdb.kafka.cli.rollup.Boundaries.Boundary;
import io.questdb.kafka.cli.rollup.Rollups.Level;
import io.questdb.kafka.cli.rollup.sql.Layout;
import io.questdb.kafka.cli.rollup.sql.ScriptRunner;
import io.questdb.kafka.cli.rollup.sql.Series;
import io.questdb.kafka.cli.rollup.sql.Span;
import io.questdb.kafka.cli.rollup.sql.Step;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Partitioning;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statements that take a table's views from what they are to what is defined. Whichever of them
 * ran last, every bucket is stored and a new plan carries on.
 */
final class Plan {
  /** Which views are built again. */
  enum Scope {
    /** Those that are invalid, with the columns that they have. */
    INVALID,
    /** Also those that are not as defined. */
    OUTDATED,
    /** All, with the columns that they have. */
    ALL
  }

  /** A level as it will be, and the finer buckets of which its seam is made. */
  private record Planned(
      Level level, boolean rebuilt, Boundary boundary, Layout history, List<Part> seam) {}

  /** Saves the buckets, drops the views and fills new ones. */
  final List<Step> fill = new ArrayList<>();

  /** Takes the new views away again, should rows expire while they are filled. */
  final List<Step> undo = new ArrayList<>();

  /** Makes the histories, shows the new views, and sets the retention. */
  final List<Step> finish = new ArrayList<>();

  final List<String> notes = new ArrayList<>();

  private final Inventory inventory;
  private final Rollups rollups;
  private final Scope scope;
  private final Map<Level, StoredView> chain;
  private final Boundaries boundaries;
  private final Map<String, Planned> planned = new HashMap<>();

  /** By the key of each view that is built again: from when it will have whole buckets. */
  private final Map<String, Instant> rebuilt = new HashMap<>();

  private final List<Step> saves = new ArrayList<>();
  private final List<Step> drops = new ArrayList<>();
  private final List<Step> creations = new ArrayList<>();
  private final List<Step> limits = new ArrayList<>();
  private final List<Step> expiries = new ArrayList<>();
  private final List<Step> cleanUp = new ArrayList<>();
  private Definition definition;

  Plan(Inventory inventory, Definition wanted, Ttl rawTtl, Scope scope) {
    this.inventory = inventory;
    this.scope = scope;
    Table table = inventory.table;
    Rollups defined = new Rollups(table, wanted);
    chain = StoredView.chain(inventory, defined.levels);
    rollups =
        scope == Scope.OUTDATED
            ? defined
            : chain.values().stream()
                .flatMap(view -> view.layout().stream())
                .findFirst()
                .map(defined::narrowedTo)
                .orElse(defined);
    definition = withSuccessor(wanted, rawTtl);
    boundaries = new Boundaries(inventory, chain, definition);
    if (!inventory.hasPlainViews) {
      notes.add(
          "This QuestDB has no plain views, so there are no _all views. Query any _history tables"
              + " for older buckets.");
    }

    chain.forEach(
        (level, old) -> {
          requireOwn(old);
          noteMissingColumns(old, defined);
          level(level, old, rawTtl);
        });
    fill.addAll(saves);
    fill.addAll(drops);
    Definition stored = store(inventory.definition, fill);
    fill.addAll(creations);
    if (!limits.isEmpty() || !expiries.isEmpty() || !rawTtl.equals(table.ttl())) {
      finish.add(
          new Step(
              "STOP until the backfill is over and, in materialized_views(), each"
                  + " refresh_base_table_txn has reached its base_table_txn. --apply waits for the"
                  + " views.",
              "",
              ""));
    }
    Stream.of(limits, expiries, cleanUp).forEach(finish::addAll);

    for (MaterializedView view : inventory.views) {
      StoredView own = new StoredView(inventory, view.name());
      if (isOwn(view)
          && (rebuilt.containsKey(Names.key(view.base()))
              || (scope != Scope.OUTDATED
                  && (view.invalid()
                      || own.isUnfinished()
                      || (own.isOlderThanTable() && definition.successor(table).isPresent()))))) {
        stored = ownView(view, own, stored);
      }
    }
    if (!rawTtl.equals(table.ttl())) {
      finish.add(Retention.set("TABLE", table.name(), rawTtl));
    }
    if (!chain.isEmpty() || !rebuilt.isEmpty()) {
      definition = definition.upToDateWith(table);
      store(stored, finish);
    }
  }

  boolean isSnapshot(String table) {
    return table.matches("(?s).*" + StoredView.SNAPSHOT + "\\d+")
        && rebuilt.containsKey(
            Names.key(table.substring(0, table.lastIndexOf(StoredView.SNAPSHOT))));
  }

  List<Step> steps() {
    return Stream.concat(fill.stream(), finish.stream()).toList();
  }

  /**
   * A table that was replaced by hand may rightly have fewer rows, as after a wrong key. Only what
   * comes before its oldest row is then taken as lost.
   */
  private Definition withSuccessor(Definition wanted, Ttl rawTtl) {
    Table table = inventory.table;
    if (chain.isEmpty()
        || wanted.recorded().tableId() == table.id()
        || wanted.successor(table).isPresent()) {
      return wanted;
    }
    Span searched =
        inventory
            .rows()
            .oldest()
            .map(row -> Span.before(row.plusMillis(1)))
            .orElse(Boundaries.untilNow());
    return wanted.withSuccessor(
        table.id(), new Boundaries(inventory, chain, wanted).wholeFrom(searched), rawTtl);
  }

  private Definition store(Definition stored, List<Step> steps) {
    if (!definition.equals(stored)) {
      steps.addAll(definition.store(inventory.table.name()));
    }
    return definition;
  }

  private void level(Level level, StoredView old, Ttl rawTtl) {
    Planned finer = planned.get(level.base());
    boolean rebuilds = mustRebuild(level, old);
    Boundary boundary =
        rebuilds ? boundary(level, finer) : new Boundary(old.boundary, old.hasSeam());
    Rollups columns = rebuilds ? rollups : rollups.narrowedTo(old.layout().orElseThrow());
    Layout view = rebuilds ? newLayout(level) : old.layout().orElseThrow();
    if (rebuilds) {
      rebuild(level, old, boundary, finer);
    }
    Ttl ttl = definition.ttl(level.interval());
    Partitioning unit = Retention.partitioning(level.interval());
    Layout history = view;
    if (boundary.start().isAfter(Span.BEGINNING)) {
      if (!rebuilds && old.history.isPresent()) {
        history = Layout.of(old.history.get());
      } else {
        Part older =
            rebuilds && old.buckets().isPresent()
                ? saved(old, boundary.start())
                : fromFiner(level, view, boundary.start());
        history = history(old, older, view, unit);
      }
      if (ttl.isSet() && (rebuilds || !old.history.map(Table::ttl).equals(Optional.of(ttl)))) {
        expiries.add(Retention.set("TABLE", old.name + StoredView.HISTORY, ttl));
      }
    }
    Planned plan =
        new Planned(
            level,
            rebuilds,
            boundary,
            history,
            boundary.seam() && finer != null ? seamParts(level, boundary, finer, view) : List.of());
    planned.put(level.name(), plan);
    show(old, rebuilds, all(plan, columns, view, ttl));

    Ttl ofBase = finer == null ? rawTtl : definition.ttl(finer.level.interval());
    if (ofBase.isSet()) {
      int hours = Retention.refreshLimitHours(level, ofBase);
      for (String name :
          boundary.seam() ? List.of(old.name, old.name + StoredView.SEAM) : List.of(old.name)) {
        if (rebuilds || inventory.refreshLimit(name).hours() != hours) {
          limits.add(
              new Step(
                  "A later row than this is left out, or it would replace its whole bucket.",
                  "ALTER MATERIALIZED VIEW %s SET REFRESH LIMIT %d HOURS"
                      .formatted(Names.sql(name), hours),
                  name));
        }
      }
    }
    if (ttl.isSet() && (rebuilds || !old.table.orElseThrow().ttl().equals(ttl))) {
      expiries.add(Retention.set("MATERIALIZED VIEW", old.name, ttl));
    }
  }

  private boolean mustRebuild(Level level, StoredView old) {
    return scope == Scope.ALL
        || old.table.isEmpty()
        || old.isInvalid()
        || old.isUnfinished()
        || rebuilt.containsKey(Names.key(level.base()))
        || old.isOlderThanTable()
        || !inventory.view(old.name).orElseThrow().base().equalsIgnoreCase(level.base())
        || (scope == Scope.OUTDATED
            && !bare(inventory.view(old.name).orElseThrow().sql())
                .equals(bare(rollups.query(level, level.base(), Span.since(old.boundary)))));
  }

  /** Without what releases spell differently. */
  private static String bare(String sql) {
    return sql.replaceAll(" AS |[\\s\"]", "");
  }

  private Boundary boundary(Level level, @Nullable Planned finer) {
    if (finer == null) {
      return new Boundary(boundaries.inRows(level, Span.BEGINNING, Boundaries.untilNow()), false);
    }
    return finer.rebuilt
        ? boundaries.onRebuilt(level, finer.boundary)
        : boundaries.onKept(level, inventory.read(level.base()).orElseThrow(), finer.boundary);
  }

  /** Asking also shows, before anything is dropped, that QuestDB accepts the query. */
  private Layout newLayout(Level level) {
    String query =
        rollups.query(level, inventory.table.name(), Span.before(Instant.ofEpochSecond(1)));
    ScriptRunner.requireSendable(inventory.queries, Stream.of(query + " LIMIT 0"));
    return Layout.of(inventory.queries, query);
  }

  /** Coarser views are saved and dropped first, since they read the finer ones. */
  private void rebuild(Level level, StoredView old, Boundary boundary, @Nullable Planned finer) {
    saves.addAll(0, save(old));
    drops.addAll(0, old.dropCompanions());
    if (old.table.isPresent()) {
      drops.add(0, Step.of("DROP MATERIALIZED VIEW " + Names.sql(old.name)));
    }
    old.buckets().ifPresent(saved -> cleanUp.add(0, old.dropNextSnapshot()));
    definition = definition.withBoundary(old.name, boundary.start());
    rebuilt.put(Names.key(old.name), boundary.start());
    if (boundary.seam() && finer != null) {
      create(level, old.name + StoredView.SEAM, new Span(finer.boundary.start(), boundary.start()));
    }
    create(level, old.name, Span.since(boundary.start()));
    noteBoundary(level, old, boundary);
  }

  private List<Step> save(StoredView old) {
    List<Step> steps = new ArrayList<>(old.save());
    if (old.buckets().isPresent() && inventory.hasPlainViews) {
      steps.add(AllView.create(old.name, AllView.frozen(old.nextSnapshot())));
    }
    return steps;
  }

  private void create(Level level, String name, Span span) {
    creations.add(
        new Step(
            name.equals(level.name())
                ? "Buckets of " + level.interval().name() + "."
                : "The rest of the bucket whose first rows are gone. Only _all reads it.",
            "CREATE MATERIALIZED VIEW %s AS (\n  %s\n) PARTITION BY %s"
                .formatted(
                    Names.sql(name),
                    rollups.query(level, level.base(), span),
                    Retention.partitioning(level.interval())),
            name));
    undo.add(0, Step.of("DROP MATERIALIZED VIEW " + Names.sql(name)));
  }

  /** The history of a new level: the buckets that a finer level has whole. */
  private Part fromFiner(Level level, Layout view, Instant boundary) {
    return boundaries
        .finerBuckets(level)
        .filter(finer -> inventory.hasPlainViews)
        .flatMap(Series::oldest)
        .map(first -> new Span(level.ceiling(first), boundary))
        .map(
            span ->
                new Part(
                    "(" + rollups.query(level, level.base() + StoredView.ALL, span) + ")", view))
        .orElse(new Part(Names.sql(level.name()) + " LIMIT 0", view));
  }

  private static Part saved(StoredView old, Instant boundary) {
    return new Part(
        Names.sql(old.nextSnapshot()) + Span.before(boundary).where(old.time),
        old.buckets().orElseThrow().layout());
  }

  private Layout history(StoredView old, Part buckets, Layout view, Partitioning unit) {
    String name = old.name + StoredView.HISTORY;
    if (old.history.isEmpty() && inventory.has(name)) {
      throw Ownership.taken(name);
    }
    Layout layout =
        view.holding(buckets.layout().only(column -> !column.endsWith(StoredView.INCREASE)));
    finish.add(
        new Step(
            "The buckets whose rows are gone.",
            "CREATE TABLE %s AS (%s) TIMESTAMP(%s) PARTITION BY %s WAL"
                .formatted(
                    Names.sql(name),
                    layout.select(buckets.layout(), buckets.from()),
                    Names.sql(old.time),
                    unit),
            name));
    return layout;
  }

  private List<Part> seamParts(Level level, Boundary boundary, Planned finer, Layout view) {
    List<Part> parts = new ArrayList<>();
    parts.add(historyPart(finer, level.bucketBefore(boundary.start()).from()));
    parts.addAll(finer.seam);
    parts.add(new Part(Names.sql(level.name() + StoredView.SEAM), view));
    return parts;
  }

  private Part historyPart(Planned plan, Instant from) {
    Instant start = plan.boundary.start();
    Span span = new Span(from, plan.seam.isEmpty() ? start : plan.level.bucketBefore(start).from());
    return new Part(
        Names.sql(plan.level.name() + StoredView.HISTORY) + span.where(rollups.time), plan.history);
  }

  private String all(Planned plan, Rollups columns, Layout view, Ttl ttl) {
    Level level = plan.level;
    Instant start = plan.boundary.start();
    List<Part> parts = new ArrayList<>();
    if (start.isAfter(Span.BEGINNING)) {
      parts.add(historyPart(plan, Span.BEGINNING));
    }
    if (!plan.seam.isEmpty()) {
      parts.add(AllView.seam(columns, level.bucketBefore(start).from(), plan.seam, view));
    }
    parts.replaceAll(
        part ->
            AllView.retained(
                part,
                level.name(),
                rollups.time,
                start,
                ttl,
                Retention.partitioning(level.interval())));
    parts.add(new Part(Names.sql(level.name()), view));
    return AllView.query(
        parts, view.holding(plan.history), rollups.time, columns.keys, columns.counters);
  }

  private void show(StoredView view, boolean rebuilds, String query) {
    if (inventory.hasPlainViews
        && (rebuilds || !query.equals(inventory.plainSql(view.name + StoredView.ALL)))) {
      finish.add(AllView.create(view.name, query));
    }
  }

  private boolean isOwn(MaterializedView view) {
    return !StoredView.isSeam(view)
        && chain.keySet().stream().noneMatch(level -> level.name().equalsIgnoreCase(view.name()));
  }

  /** Its SQL is the user's, so it is refreshed in place. */
  private Definition ownView(MaterializedView view, StoredView own, Definition stored) {
    requireOwnAll(own.name);
    Instant baseFrom =
        Span.later(
            rebuilt.getOrDefault(
                Names.key(view.base()),
                inventory.definition.boundary(view.base()).orElse(Span.BEGINNING)),
            futureCutoff(view.base()));
    Instant start = boundaries.ofOwn(own, view, baseFrom);
    // Its _all may read the history of a level, so it is saved before any of them.
    fill.addAll(0, save(own));
    finish.addAll(own.dropCompanions());
    definition = definition.withBoundary(own.name, start);
    Definition now = store(stored, finish);
    rebuilt.put(Names.key(own.name), start);
    finish.add(
        new Step("", "REFRESH MATERIALIZED VIEW " + Names.sql(own.name) + " FULL", own.name));

    Table table = own.table.orElseThrow();
    Layout layout = Layout.of(table);
    List<Part> parts = new ArrayList<>();
    parts.add(new Part(Names.sql(own.name) + Span.since(start).where(own.time), layout));
    if (start.isAfter(Span.BEGINNING)) {
      Partitioning unit = inventory.partitioning(own.name);
      layout = history(own, saved(own, start), layout, unit);
      Part history = new Part(Names.sql(own.name + StoredView.HISTORY), layout);
      parts.add(0, AllView.retained(history, own.name, own.time, start, table.ttl(), unit));
      if (table.ttl().isSet()) {
        finish.add(Retention.set("TABLE", own.name + StoredView.HISTORY, table.ttl()));
      }
      notes.add(
          "%s is computed again from the rows that are left. Query %s, which takes the buckets before %s from its history."
              .formatted(own.name, own.name + StoredView.ALL, start));
    }
    show(own, true, AllView.query(parts, layout, own.time, List.of(), List.of()));
    finish.add(own.dropNextSnapshot());
    return now;
  }

  /** What a view will have lost to its TTL when this plan has set that. */
  private Instant futureCutoff(String view) {
    Planned plan = planned.get(view);
    if (plan == null) {
      return inventory
          .view(view)
          .flatMap(base -> inventory.read(view))
          .map(inventory::expiredBefore)
          .orElse(Span.BEGINNING);
    }
    Interval interval = plan.level.interval();
    Ttl ttl = definition.ttl(interval);
    return ttl.isSet()
        ? Retention.cutoff(
            ttl,
            Retention.partitioning(interval),
            inventory.rows().newest().orElse(Span.BEGINNING),
            Duration.ZERO)
        : Span.BEGINNING;
  }

  private void requireOwn(StoredView level) {
    for (String name : List.of(level.name, level.name + StoredView.SEAM)) {
      if (inventory.has(name) && inventory.view(name).filter(Ownership::isLevel).isEmpty()) {
        throw Ownership.taken(name);
      }
    }
    requireOwnAll(level.name);
  }

  private void requireOwnAll(String view) {
    String all = view + StoredView.ALL;
    if (inventory.hasPlainViews
        && inventory.has(all)
        && !Ownership.isAll(inventory.plainSql(all), view)) {
      throw Ownership.taken(all);
    }
  }

  private void noteMissingColumns(StoredView old, Rollups defined) {
    List<String> missing =
        old.table.stream()
            .flatMap(
                view ->
                    defined.columnNames().stream()
                        .filter(name -> !view.columns().containsKey(Names.key(name))))
            .toList();
    if (!missing.isEmpty()) {
      notes.add(
          "%s lacks %s. --apply builds it again, and %s keeps its history."
              .formatted(
                  old.name,
                  Text.oneLine(String.join(", ", missing), 200),
                  old.name + StoredView.ALL));
    }
  }

  private void noteBoundary(Level level, StoredView old, Boundary boundary) {
    Instant start = boundary.start();
    if (start.equals(Span.BEGINNING)) {
      return;
    }
    notes.add(
        "%s starts at %s, since earlier rows are gone.%s"
            .formatted(
                old.name,
                start,
                old.buckets().isPresent() || boundary.seam()
                    ? " Query " + old.name + StoredView.ALL + " for the buckets before that."
                    : ""));
    old.buckets()
        .flatMap(Series::newest)
        .filter(
            last -> last.isBefore(start) && !(boundary.seam() && level.next(last).equals(start)))
        .ifPresent(
            last ->
                notes.add(
                    "%s stopped in its bucket of %s. Rows that came after that, with times before %s, are not counted."
                        .formatted(old.name, last, start)));
  }
}
