package io.questdb.kafka.cli.rollup;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.cli.rollup.AllView.Part;
import io.questdb.kafka.cli.rollup.Boundaries.Boundary;
import io.questdb.kafka.cli.rollup.Rollups.Level;
import io.questdb.kafka.cli.rollup.sql.Increases;
import io.questdb.kafka.cli.rollup.sql.Layout;
import io.questdb.kafka.cli.rollup.sql.ScriptRunner;
import io.questdb.kafka.cli.rollup.sql.Series;
import io.questdb.kafka.cli.rollup.sql.Span;
import io.questdb.kafka.cli.rollup.sql.Step;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Partitioning;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.Ttl;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The statements for one level of the chain, by the phase of the plan in which they run. */
final class LevelPlan {
  final List<Step> save = new ArrayList<>();
  final List<Step> drop = new ArrayList<>();
  final List<Step> create = new ArrayList<>();
  final List<Step> undo = new ArrayList<>();
  final List<Step> show = new ArrayList<>();
  final List<Step> limit = new ArrayList<>();
  final List<Step> expire = new ArrayList<>();
  final List<Step> cleanUp = new ArrayList<>();
  final List<String> notes = new ArrayList<>();

  final Level level;
  final boolean rebuilds;
  final Boundary boundary;

  private final Inventory inventory;
  private final Rollups rollups;
  private final StoredView old;
  private final History history;
  private final Ttl ttl;
  private final Layout viewLayout;
  private final Layout historyLayout;

  /** Whether the user chose the keys, and the view has each of them. */
  private final boolean hasChosenKeys;

  /** The finer buckets of which the seam is made, oldest first. */
  private final List<Part> seam = new ArrayList<>();

  /**
   * @param finer null if the level is built on the table
   */
  LevelPlan(
      Inventory inventory,
      Rollups wanted,
      Level level,
      @Nullable LevelPlan finer,
      Boundaries boundaries,
      boolean rebuilds,
      Definition definition) {
    this.inventory = inventory;
    this.level = level;
    this.rebuilds = rebuilds;
    ttl = definition.ttl(level.interval());
    old = boundaries.stored(level);
    history = new History(inventory, old);
    rollups = rebuilds ? wanted : wanted.narrowedTo(old.layout().orElseThrow());
    List<String> by = Objects.requireNonNullElse(definition.by(), List.of());
    hasChosenKeys =
        !by.isEmpty()
            && by.stream().allMatch(name -> rollups.keys.stream().anyMatch(name::equalsIgnoreCase));
    viewLayout = rebuilds ? newLayout(inventory, wanted, level) : old.layout().orElseThrow();
    if (!rebuilds) {
      boundary = new Boundary(old.boundary, old.hasSeam());
    } else if (finer == null) {
      boundary =
          new Boundary(boundaries.inRows(level, Span.BEGINNING, Boundaries.untilNow()), false);
    } else {
      boundary =
          finer.rebuilds
              ? boundaries.onRebuilt(level, finer.boundary)
              : boundaries.onKept(
                  level, inventory.read(level.base()).orElseThrow(), finer.boundary);
    }
    historyLayout = planHistory(boundaries);
    if (boundary.seam() && finer != null) {
      seam.add(finer.historyFrom(level.bucketBefore(boundary.start()).from()));
      seam.addAll(finer.seam);
      seam.add(new Part(Names.sql(level.name() + StoredView.SEAM), viewLayout));
    }
    if (rebuilds) {
      rebuild(finer);
    }
    String all = all();
    if (rebuilds || !all.equals(inventory.plainSql(old.name + StoredView.ALL))) {
      show.addAll(history.show(all));
    }
    if (ttl.isSet() && (rebuilds || !old.table.orElseThrow().ttl().equals(ttl))) {
      expire.add(Retention.set("MATERIALIZED VIEW", old.name, ttl));
    }
  }

  /** Keeps late rows from computing a bucket again whose other rows its base has dropped. */
  void limitTo(Ttl ofBase) {
    if (!ofBase.isSet()) {
      return;
    }
    int hours = Retention.refreshLimitHours(level, ofBase);
    for (String name :
        boundary.seam() ? List.of(old.name, old.name + StoredView.SEAM) : List.of(old.name)) {
      if (rebuilds || inventory.refreshLimit(name).hours() != hours) {
        limit.add(
            new Step(
                "A later row than this is left out, or it would replace its whole bucket.",
                "ALTER MATERIALIZED VIEW %s SET REFRESH LIMIT %d HOURS"
                    .formatted(Names.sql(name), hours),
                name));
      }
    }
  }

  /** What the view will have lost to its TTL when the plan has set that. */
  Instant expiredBefore() {
    return ttl.isSet()
        ? Retention.cutoff(
            ttl, unit(), inventory.rows().newest().orElse(Span.BEGINNING), Duration.ZERO)
        : Span.BEGINNING;
  }

  /** Asking also shows, before anything is dropped, that QuestDB accepts the query. */
  private static Layout newLayout(Inventory inventory, Rollups rollups, Level level) {
    String query =
        rollups.query(level, inventory.table.name(), Span.before(Instant.ofEpochSecond(1)));
    ScriptRunner.requireSendable(inventory.queries, Stream.of(query + " LIMIT 0"));
    return Layout.of(inventory.queries, query);
  }

  private void rebuild(@Nullable LevelPlan finer) {
    save.addAll(history.save());
    if (old.table.isPresent()) {
      drop.add(Step.of("DROP MATERIALIZED VIEW " + Names.sql(old.name)));
    }
    drop.addAll(old.dropCompanions());
    if (boundary.seam() && finer != null) {
      createView(
          "The rest of the bucket whose first rows are gone. Only _all reads it.",
          old.name + StoredView.SEAM,
          new Span(finer.boundary.start(), boundary.start()));
    }
    createView(
        "Buckets of " + level.interval().name() + ".", old.name, Span.since(boundary.start()));
    if (old.buckets().isPresent()) {
      cleanUp.add(old.dropNextSnapshot());
    }
    if (hasHistory()) {
      noteBoundary();
    }
  }

  private void createView(String comment, String name, Span span) {
    create.add(
        new Step(
            comment,
            "CREATE MATERIALIZED VIEW %s AS (\n  %s\n) PARTITION BY %s"
                .formatted(Names.sql(name), rollups.query(level, level.base(), span), unit()),
            name));
    undo.add(Step.of("DROP MATERIALIZED VIEW " + Names.sql(name)));
  }

  private Layout planHistory(Boundaries boundaries) {
    if (!hasHistory()) {
      return viewLayout;
    }
    Optional<Table> kept = old.history.filter(table -> !rebuilds);
    if (ttl.isSet() && kept.filter(table -> table.ttl().equals(ttl)).isEmpty()) {
      expire.add(Retention.set("TABLE", history.name(), ttl));
    }
    if (kept.isPresent()) {
      return Layout.of(kept.get());
    }
    Part older =
        rebuilds && old.buckets().isPresent()
            ? history.savedBefore(boundary.start())
            : fromFiner(boundaries);
    Layout layout = History.layout(viewLayout, older);
    show.add(history.create(older, layout, unit()));
    return layout;
  }

  /** The history of a new level: the buckets that a finer level has whole. */
  private Part fromFiner(Boundaries boundaries) {
    return new Part(
        boundaries
            .finerBuckets(level)
            .filter(finer -> inventory.hasPlainViews)
            .flatMap(Series::oldest)
            .map(first -> new Span(level.ceiling(first), boundary.start()))
            .map(span -> "(" + rollups.query(level, level.base() + StoredView.ALL, span) + ")")
            .orElse(Names.sql(level.name()) + " LIMIT 0"),
        viewLayout);
  }

  private Part historyFrom(Instant from) {
    Instant to = seam.isEmpty() ? boundary.start() : level.bucketBefore(boundary.start()).from();
    return new Part(
        Names.sql(history.name()) + new Span(from, to).where(rollups.time), historyLayout);
  }

  private String all() {
    List<Part> parts = new ArrayList<>();
    if (hasHistory()) {
      parts.add(historyFrom(Span.BEGINNING));
    }
    if (!seam.isEmpty()) {
      parts.add(
          AllView.seam(rollups, level.bucketBefore(boundary.start()).from(), seam, viewLayout));
    }
    parts.replaceAll(
        part -> AllView.retained(part, old.name, rollups.time, boundary.start(), ttl, unit()));
    parts.add(new Part(Names.sql(old.name), viewLayout));
    Layout layout = viewLayout.holding(historyLayout);
    List<String> former = rollups.counters.isEmpty() ? List.of() : formerKeys(layout);
    List<String> keys = rollups.keysIn(layout.only(name -> !former.contains(name)));
    return AllView.query(
        parts, layout, new Increases(rollups.time, keys, former, rollups.counters));
  }

  /** The keys that only the history has, and that no longer split a register there. */
  private List<String> formerKeys(Layout layout) {
    List<String> former = new ArrayList<>();
    for (String key : rollups.keysIn(layout)) {
      if (viewLayout.find(key).isEmpty()) {
        boolean merges =
            hasChosenKeys && old.buckets().filter(saved -> canDoWithout(key, saved)).isPresent();
        if (merges) {
          former.add(key);
        }
        if (rebuilds) {
          notes.add(
              "In the history of %s, %s %s tells counters apart."
                  .formatted(old.name, key, merges ? "no longer" : "still"));
        }
      }
    }
    return former;
  }

  /**
   * Whether each bucket with this key has all of the present keys. If not, the key was renamed or
   * replaced, and merging would mix different registers.
   */
  private boolean canDoWithout(String key, Series buckets) {
    Layout layout = buckets.layout();
    Predicate<String> hasNull =
        name -> layout.find(name).filter(c -> c.type().hasNull()).isPresent();
    return rollups.keys.stream().allMatch(hasNull)
        && !buckets.has(
            (hasNull.test(key) ? Names.sql(key) + " IS NOT NULL AND " : "")
                + rollups.keys.stream()
                    .map(name -> Names.sql(name) + " IS NULL")
                    .collect(joining(" OR ", "(", ")")));
  }

  private void noteBoundary() {
    Instant start = boundary.start();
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

  private boolean hasHistory() {
    return boundary.start().isAfter(Span.BEGINNING);
  }

  private Partitioning unit() {
    return Retention.partitioning(level.interval());
  }
}
