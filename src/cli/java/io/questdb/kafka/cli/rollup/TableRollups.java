package io.questdb.kafka.cli.rollup;

import io.questdb.kafka.catalog.MaterializedView;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.rollup.BucketCheck.Difference;
import io.questdb.kafka.cli.rollup.Plan.Scope;
import io.questdb.kafka.cli.rollup.RollupFinding.Kind;
import io.questdb.kafka.cli.rollup.sql.Fence;
import io.questdb.kafka.cli.rollup.sql.ScriptRunner;
import io.questdb.kafka.cli.rollup.sql.Span;
import io.questdb.kafka.cli.rollup.sql.Step;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Checks and mends the views of one table. Each call can be repeated after an interruption. */
public final class TableRollups {
  private static final Duration CATCHING_UP = Duration.ofMinutes(2);
  private static final Duration RANGE_REFRESH = Duration.ofMinutes(1);
  private static final Duration EXPIRY_MARGIN = Duration.ofMinutes(10);
  private static final int ATTEMPTS = 3;

  final List<Step> ran = new ArrayList<>();

  private final SqlQueries queries;
  private final Terminal terminal;
  private final String table;
  private final ScriptRunner runner;

  public TableRollups(SqlQueries queries, Terminal terminal, String table) {
    this.queries = queries;
    this.terminal = terminal;
    this.table = table;
    runner = new ScriptRunner(queries, terminal, ScriptRunner.PATIENCE);
  }

  /** The command that mends what {@link #check} finds. */
  public static String advice(String connector, String table) {
    return "questdb-kafka-sink rollups %s --table %s --repair"
        .formatted(Text.shellWord(connector), Text.shellWord(table));
  }

  /** Compares the views with the rows of these times. Null leaves an end open. */
  public List<RollupFinding> check(@Nullable Instant from, @Nullable Instant to)
      throws InterruptedException {
    if (!hasViews()) {
      return List.of();
    }
    ScriptRunner brief = new ScriptRunner(queries, terminal, CATCHING_UP);
    try {
      Inventory inventory = settled(brief);
      List<RollupFinding> findings = faults(inventory);
      if (findings.isEmpty()) {
        Span span =
            new Span(
                Objects.requireNonNullElse(from, Span.BEGINNING),
                Objects.requireNonNullElse(to, Span.END));
        for (Difference difference : new BucketCheck(inventory, brief).differences(span)) {
          findings.add(
              new RollupFinding(
                  difference.level().name(),
                  Kind.DIFFERENT,
                  "%s differs from the rows in %s, the first at %s. A refresh limit may have left late rows out"
                      .formatted(
                          difference.level().name(),
                          Terminal.count(difference.count(), "bucket"),
                          difference.first())));
        }
      }
      return findings;
    } catch (CliException stuck) {
      return List.of(
          new RollupFinding(
              table, Kind.BEHIND, "The rollups could not be checked. " + stuck.getMessage()));
    }
  }

  /** Builds invalid views again and refreshes buckets that differ. Gives notes for the user. */
  public List<String> repair() throws InterruptedException {
    if (!hasViews()) {
      return List.of();
    }
    List<String> notes =
        new ArrayList<>(carryOut(inventory -> asDefined(inventory, Scope.INVALID)));
    notes.addAll(mendBuckets());
    return notes;
  }

  /**
   * Records, while the old table is still there to ask, from when its successor has every row.
   *
   * @param topicWholeFrom the time from which the topics gave every row
   * @param ttl what the successor is to get. It must have none yet
   */
  public void beforeSwap(String newTable, Instant topicWholeFrom, Ttl ttl)
      throws InterruptedException {
    if (!hasViews()) {
      return;
    }
    runner.awaitApplied(newTable);
    Inventory old = settled(runner);
    Table successor = queries.read(List.of(newTable)).get(0);
    Boundaries boundaries =
        new Boundaries(
            old,
            StoredView.chain(old, new Rollups(old.table, old.definition).levels),
            old.definition);
    Instant oldest = old.series(successor).oldest().orElse(Span.END);
    // A topic that starts at offset 0 may have been made again, and then lacks the older rows.
    Instant fromTopic =
        topicWholeFrom.equals(Span.BEGINNING) && boundaries.hasBucketsLongBefore(oldest)
            ? oldest
            : topicWholeFrom;
    Instant whole = Span.earlier(boundaries.wholeFrom(Boundaries.untilNow()), fromTopic);
    run(old.definition.withSuccessor(successor.id(), whole, ttl).store(table));
  }

  /** Builds the views on the table that has taken the name, then sets its TTL. */
  public List<String> afterSwap(Ttl ttl) throws InterruptedException {
    List<String> notes = repair();
    if (!queries.read(List.of(table)).get(0).ttl().equals(ttl) && ttl.isSet()) {
      run(List.of(Retention.set("TABLE", table, ttl)));
    }
    return notes;
  }

  /** The table and its views, once QuestDB has applied what it had accepted. */
  Inventory settled() throws InterruptedException {
    return settled(runner);
  }

  /** Gives the plan's notes. */
  List<String> carryOut(Function<Inventory, Plan> planner) throws InterruptedException {
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
      Inventory inventory = settled();
      Optional<Instant> oldest = inventory.rows().oldest();
      Plan plan = planner.apply(inventory);
      ScriptRunner.requireSendable(queries, plan.steps().stream().map(Step::sql));
      Fence fence = new Fence(queries, inventory.ids(), plan::isSnapshot);
      run(plan.fill, fence);
      if (plan.undo.isEmpty()
          || !inventory.rows().oldest().orElse(Span.END).isAfter(oldest.orElse(Span.END))) {
        run(plan.finish, fence);
        return plan.notes;
      }
      run(plan.undo, fence);
    }
    throw new CliException(
        "Rows kept expiring while the views were filled. Nothing is lost. Raise the table's TTL for"
            + " a while, and run this again");
  }

  /** Refreshes a range where the view's base still has it, and otherwise builds all views again. */
  private List<String> mendBuckets() throws InterruptedException {
    Inventory inventory = settled();
    BucketCheck check = new BucketCheck(inventory, runner);
    Span always = Span.since(Span.BEGINNING);
    List<String> notes = new ArrayList<>();
    Set<String> refreshed = new HashSet<>();
    long deadline = 0;
    for (List<Difference> left = check.differences(always);
        !left.isEmpty();
        left = check.differences(always)) {
      Difference finest = left.get(0);
      String view = finest.level().name();
      if (!canRefresh(inventory, finest)
          || (refreshed.contains(view) && System.nanoTime() - deadline > 0)) {
        notes.addAll(carryOut(now -> asDefined(now, Scope.ALL)));
        break;
      } else if (refreshed.add(view)) {
        Instant last = inventory.rows().newest().orElse(finest.first());
        run(
            List.of(
                new Step(
                    "",
                    "REFRESH MATERIALIZED VIEW %s RANGE FROM '%s' TO '%s'"
                        .formatted(Names.sql(view), finest.first(), finest.level().next(last)),
                    view)));
        notes.add(
            "%s differed from the rows, and is refreshed from %s on."
                .formatted(view, finest.first()));
        deadline = System.nanoTime() + RANGE_REFRESH.toNanos();
      }
    }
    if (!notes.isEmpty()) {
      for (RollupFinding finding : check(null, null)) {
        throw new CliException("The repair did not help: " + finding.message());
      }
    }
    return notes;
  }

  private static Plan asDefined(Inventory inventory, Scope scope) {
    return new Plan(inventory, inventory.definitionWithTtls(), inventory.wantedTtl(), scope);
  }

  /** A refresh replaces buckets, so their rows must not be about to expire. */
  private static boolean canRefresh(Inventory inventory, Difference difference) {
    Table base = inventory.read(difference.level().base()).orElseThrow();
    Instant boundary =
        inventory.definition.boundary(difference.level().name()).orElse(Span.BEGINNING);
    return !difference
        .first()
        .isBefore(Span.later(boundary, inventory.expiredBefore(base, EXPIRY_MARGIN)));
  }

  private boolean hasViews() {
    Map<String, Table> listed = queries.list(List.of(table, Definition.tableName(table)));
    Table rows = listed.get(Names.key(table));
    return rows != null
        && rows.kind() == Table.Kind.WAL
        && (!MaterializedView.on(table, queries.views()).isEmpty()
            || (listed.size() == 2
                && Definition.isOne(queries.read(List.of(Definition.tableName(table))).get(0))));
  }

  private Inventory settled(ScriptRunner waiter) throws InterruptedException {
    waiter.awaitApplied(table);
    waiter.awaitApplied(Definition.tableName(table));
    long id = queries.read(List.of(table)).get(0).id();
    for (MaterializedView view : MaterializedView.on(table, queries.views())) {
      // A user's view may refresh on a timer, and a view of a replaced table never catches up.
      if (Ownership.isLevel(view)
          && queries.list(List.of(view.name())).values().stream()
              .allMatch(level -> level.id() > id)) {
        waiter.awaitView(view.name());
      }
    }
    return new Inventory(queries, table);
  }

  private static List<RollupFinding> faults(Inventory inventory) {
    List<RollupFinding> findings = new ArrayList<>();
    inventory.views.stream()
        .filter(MaterializedView::invalid)
        .forEach(
            view ->
                findings.add(
                    new RollupFinding(
                        view.name(),
                        Kind.INVALID,
                        view.name()
                            + " is invalid, and gets no new rows: "
                            + Text.oneLine(view.reason(), 200))));
    Map<Rollups.Level, StoredView> chain =
        StoredView.chain(inventory, new Rollups(inventory.table, inventory.definition).levels);
    for (StoredView level : chain.values()) {
      boolean ofAnotherTable =
          level.isOlderThanTable()
              || (!level.savedCopies.isEmpty()
                  && inventory.definition.recorded().tableId() != inventory.table.id());
      if (!level.isInvalid()
          && (level.table.isEmpty() || level.isInterrupted() || ofAnotherTable)) {
        findings.add(
            new RollupFinding(
                level.name,
                Kind.UNFINISHED,
                level.name
                    + (ofAnotherTable
                        ? " has buckets of the table that this one replaced"
                        : " is missing, or its repair has not finished")));
      } else if (!level.isInvalid() && level.isOpenToExpiredRows()) {
        findings.add(
            new RollupFinding(
                level.name,
                Kind.UNFINISHED,
                level.name
                    + " has no refresh limit within its base's TTL, so one late row could erase"
                    + " its buckets"));
      }
    }
    for (MaterializedView view : inventory.views) {
      if (!view.invalid()
          && StoredView.isUsers(view, chain.keySet())
          && new StoredView(inventory, view.name()).isInterrupted()) {
        findings.add(
            new RollupFinding(
                view.name(),
                Kind.UNFINISHED,
                "The repair of " + view.name() + " has not finished"));
      }
    }
    return findings;
  }

  private void run(List<Step> steps) throws InterruptedException {
    for (Step step : steps) {
      runner.run(step);
      ran.add(step);
    }
  }

  private void run(List<Step> steps, Fence fence) throws InterruptedException {
    fence.check("");
    for (Step step : steps) {
      run(List.of(step));
      fence.check(step.sql());
    }
  }
}
