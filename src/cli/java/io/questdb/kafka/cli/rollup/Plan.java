package io.questdb.kafka.cli.rollup;

import io.questdb.kafka.catalog.MaterializedView;
import io.questdb.kafka.cli.rollup.AllView.Part;
import io.questdb.kafka.cli.rollup.Rollups.Level;
import io.questdb.kafka.cli.rollup.sql.Increases;
import io.questdb.kafka.cli.rollup.sql.Layout;
import io.questdb.kafka.cli.rollup.sql.Span;
import io.questdb.kafka.cli.rollup.sql.Step;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Partitioning;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.text.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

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
  private final Map<String, LevelPlan> levels = new LinkedHashMap<>();

  /** By the key of each view that is built again: from when it will have whole buckets. */
  private final Map<String, Instant> rebuilt = new HashMap<>();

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
          plan(level, old, rawTtl);
        });
    noteMissingKeys();
    questionRegisters();
    // A TTL that was changed by hand is recorded first, or it would be dropped with its view.
    Definition stored = inventory.definitionWithTtls();
    if (!stored.equals(inventory.definition)) {
      fill.addAll(stored.store(table.name()));
    }
    // Coarser levels read the finer ones, so they are the first to go and the last to come.
    fill.addAll(coarsestFirst(level -> level.save));
    fill.addAll(coarsestFirst(level -> level.drop));
    stored = store(stored, fill);
    fill.addAll(finestFirst(level -> level.create));
    undo.addAll(coarsestFirst(level -> level.undo));
    finish.addAll(finestFirst(level -> level.show));
    List<Step> retention = new ArrayList<>(finestFirst(level -> level.limit));
    retention.addAll(finestFirst(level -> level.expire));
    if (!retention.isEmpty() || !rawTtl.equals(table.ttl())) {
      finish.add(
          new Step(
              "STOP until the backfill is over and, in materialized_views(), each"
                  + " refresh_base_table_txn has reached its base_table_txn. --apply waits for the"
                  + " views.",
              "",
              ""));
    }
    finish.addAll(retention);
    finish.addAll(coarsestFirst(level -> level.cleanUp));

    for (MaterializedView view : inventory.views) {
      if (StoredView.isUsers(view, chain.keySet())) {
        noteLimit(view, rawTtl);
        StoredView own = new StoredView(inventory, view.name());
        if (mustRefresh(view, own)) {
          stored = ownView(view, own, stored);
        }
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

  private void plan(Level level, StoredView old, Ttl rawTtl) {
    LevelPlan finer = levels.get(level.base());
    LevelPlan plan =
        new LevelPlan(
            inventory, rollups, level, finer, boundaries, mustRebuild(level, old), definition);
    plan.limitTo(finer == null ? rawTtl : definition.ttl(finer.level.interval()));
    levels.put(level.name(), plan);
    notes.addAll(plan.notes);
    if (plan.rebuilds) {
      recordBoundary(old, plan.boundary.start());
    }
  }

  private void recordBoundary(StoredView view, Instant start) {
    definition = definition.withBoundary(view.name, start);
    rebuilt.put(Names.key(view.name), start);
  }

  private List<Step> finestFirst(Function<LevelPlan, List<Step>> phase) {
    return levels.values().stream().map(phase).flatMap(List::stream).toList();
  }

  private List<Step> coarsestFirst(Function<LevelPlan, List<Step>> phase) {
    List<Step> steps = new ArrayList<>();
    levels.values().forEach(level -> steps.addAll(0, phase.apply(level)));
    return steps;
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

  /** Without quotes, spaces and AS, in which the stored views of earlier releases differ. */
  private static String bare(String sql) {
    return sql.replaceAll(" AS |[\\s\"]", "");
  }

  private boolean mustRefresh(MaterializedView view, StoredView own) {
    boolean replaced = own.isOlderThanTable() && definition.successor(inventory.table).isPresent();
    return rebuilt.containsKey(Names.key(view.base()))
        || (scope != Scope.OUTDATED && (view.invalid() || own.isUnfinished() || replaced));
  }

  /** The view is the user's, so its refresh limit is theirs to set. */
  private void noteLimit(MaterializedView view, Ttl rawTtl) {
    LevelPlan level = levels.get(view.base());
    Ttl ofBase =
        view.base().equalsIgnoreCase(inventory.table.name())
            ? rawTtl
            : level == null ? Ttl.NONE : definition.ttl(level.level.interval());
    if (!Retention.isWithin(inventory.refreshLimit(view.name()), ofBase)) {
      notes.add(
          ("One late row could erase buckets of %s, since %s is kept for only %s. Give the view a"
                  + " REFRESH LIMIT that is shorter by a bucket.")
              .formatted(view.name(), view.base(), ofBase));
    }
  }

  /** Its SQL is the user's, so it is refreshed in place. */
  private Definition ownView(MaterializedView view, StoredView own, Definition stored) {
    History history = new History(inventory, own);
    Instant baseFrom =
        Span.later(
            rebuilt.getOrDefault(
                Names.key(view.base()),
                inventory.definition.boundary(view.base()).orElse(Span.BEGINNING)),
            expiredBefore(view.base()));
    Instant start = boundaries.ofOwn(own, view, baseFrom);
    // Its _all may read the history of a level, so it is saved before any of them.
    fill.addAll(0, history.save());
    finish.addAll(own.dropCompanions());
    recordBoundary(own, start);
    Definition now = store(stored, finish);

    finish.add(
        new Step("", "REFRESH MATERIALIZED VIEW " + Names.sql(own.name) + " FULL", own.name));

    Table table = own.table.orElseThrow();
    Layout layout = Layout.of(table);
    List<Part> parts = new ArrayList<>();
    parts.add(new Part(Names.sql(own.name) + Span.since(start).where(own.time), layout));
    if (start.isAfter(Span.BEGINNING)) {
      Partitioning unit = inventory.partitioning(own.name);
      Part older = history.savedBefore(start);
      layout = History.layout(layout, older);
      finish.add(history.create(older, layout, unit));
      Part kept = new Part(Names.sql(history.name()), layout);
      parts.add(0, AllView.retained(kept, own.name, own.time, start, table.ttl(), unit));
      if (table.ttl().isSet()) {
        finish.add(Retention.set("TABLE", history.name(), table.ttl()));
      }
      notes.add(
          "%s is computed again from the rows that are left. Query %s, which takes the buckets before %s from its history."
              .formatted(own.name, own.name + StoredView.ALL, start));
    }
    finish.addAll(history.show(AllView.query(parts, layout, Increases.none(own.time))));
    finish.add(own.dropNextSnapshot());
    return now;
  }

  private Instant expiredBefore(String view) {
    LevelPlan level = levels.get(view);
    return level != null
        ? level.expiredBefore()
        : inventory
            .view(view)
            .flatMap(base -> inventory.read(view))
            .map(inventory::expiredBefore)
            .orElse(Span.BEGINNING);
  }

  private void requireOwn(StoredView level) {
    for (String name : List.of(level.name, level.name + StoredView.SEAM)) {
      if (inventory.has(name) && inventory.view(name).filter(Ownership::isLevel).isEmpty()) {
        throw Ownership.taken(name);
      }
    }
  }

  private void noteMissingKeys() {
    List<String> gone =
        chain.values().stream()
            .flatMap(view -> view.layout().stream())
            .flatMap(layout -> rollups.keysIn(layout).stream())
            .filter(key -> !inventory.table.columns().containsKey(Names.key(key)))
            .distinct()
            .toList();
    if (!gone.isEmpty()) {
      notes.add(
          ("The table no longer has %s, so new buckets are not told apart by it. If it has another"
                  + " name now, run --apply with that name in --by.")
              .formatted(String.join(", ", gone)));
    }
  }

  /** The rows cannot show which symbols name a register, so only the user can. */
  private void questionRegisters() {
    if (rollups.counters.isEmpty() || definition.by() != null || rollups.keys.size() < 2) {
      return;
    }
    String question =
        ("Which of %s tell one %s from another? Name those in --by. Leave out any that can change,"
                + " as a status does, or the increase is counted twice.")
            .formatted(String.join(", ", rollups.keys), rollups.counters.get(0));
    if (scope == Scope.OUTDATED
        && !rollups.keys.stream().map(Names::key).allMatch(inventory.table.dedupKeys()::contains)) {
      throw new CliException(question + " Nothing was changed");
    } else if (!rebuilt.isEmpty()) {
      notes.add(question);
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
}
