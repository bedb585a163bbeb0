package io.questdb.kafka.cli.rollup;

import io.questdb.kafka.catalog.MaterializedView;
import io.questdb.kafka.cli.rollup.sql.Layout;
import io.questdb.kafka.cli.rollup.sql.Series;
import io.questdb.kafka.cli.rollup.sql.Span;
import io.questdb.kafka.cli.rollup.sql.Step;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A materialized view, or its name, and the objects that keep its buckets.
 *
 * <p>Before a view is built again, all of its buckets are copied to a snapshot, which is dropped
 * last. So a snapshot means that work was interrupted, and holds what the work has removed.
 */
final class StoredView {
  static final String ALL = "_all";
  static final String HISTORY = "_history";
  static final String SEAM = "_seam";
  static final String SNAPSHOT = "_rebuilding_";

  final String name;
  final String time;
  final Optional<Table> table;
  final Optional<Table> history;
  final Instant boundary;

  /** The copies that each repair left before release 2.0, oldest first. */
  final List<Table> savedCopies;

  private final Inventory inventory;

  /** By their numbers. Number 0 is a copy that may not be complete. */
  private final NavigableMap<Integer, Table> snapshots;

  private boolean bucketsAreRead;
  private Optional<Series> buckets = Optional.empty();

  StoredView(Inventory inventory, String name) {
    this.inventory = inventory;
    this.name = name;
    table = inventory.view(name).flatMap(view -> inventory.read(name));
    time =
        table
            .filter(view -> !Ownership.isLevel(inventory.view(name).orElseThrow()))
            .map(Inventory::timeOf)
            .orElse(inventory.time);
    boundary = inventory.definition.boundary(name).orElse(Span.BEGINNING);
    history = boundary.equals(Span.BEGINNING) ? Optional.empty() : inventory.read(name + HISTORY);
    snapshots = inventory.numbered(name + SNAPSHOT);
    savedCopies =
        inventory.definition.boundary(name).isEmpty()
                && (!inventory.definition.every().isEmpty() || inventory.has(name + ALL))
            ? List.copyOf(inventory.numbered(name + "_saved_").values())
            : List.of();
  }

  /** From the finest level to the coarsest. */
  static Map<Rollups.Level, StoredView> chain(Inventory inventory, List<Rollups.Level> levels) {
    Map<Rollups.Level, StoredView> chain = new LinkedHashMap<>();
    levels.forEach(level -> chain.put(level, new StoredView(inventory, level.name())));
    return chain;
  }

  static boolean isSeam(MaterializedView view) {
    return view.name().endsWith(SEAM) && Ownership.isLevel(view);
  }

  /** Whether the view is none of these levels, and no seam. */
  static boolean isUsers(MaterializedView view, Collection<Rollups.Level> levels) {
    return !isSeam(view)
        && levels.stream().noneMatch(level -> level.name().equalsIgnoreCase(view.name()));
  }

  /** Whether a late row would make QuestDB compute buckets again from rows that have expired. */
  boolean isOpenToExpiredRows() {
    return inventory
        .view(name)
        .flatMap(view -> inventory.read(view.base()))
        .filter(base -> !Retention.isWithin(inventory.refreshLimit(name), base.ttl()))
        .isPresent();
  }

  boolean isInvalid() {
    return inventory.view(name).filter(MaterializedView::invalid).isPresent();
  }

  boolean isInterrupted() {
    return !snapshots.isEmpty();
  }

  /** Interrupted, or with saved copies to fold into a history. */
  boolean isUnfinished() {
    return isInterrupted() || !savedCopies.isEmpty();
  }

  /** Whether its table was replaced. QuestDB takes a moment to call such a view invalid. */
  boolean isOlderThanTable() {
    return table.filter(view -> view.id() < inventory.table.id()).isPresent();
  }

  boolean hasSeam() {
    return inventory.view(name + SEAM).filter(Ownership::isLevel).isPresent();
  }

  /** Every bucket that is stored, once. */
  Optional<Series> buckets() {
    if (!bucketsAreRead) {
      bucketsAreRead = true;
      buckets = snapshot().map(this::sinceSnapshot).or(this::shown).or(this::pieces);
    }
    return buckets;
  }

  /** The columns that the view has, or had when it was dropped. */
  Optional<Layout> layout() {
    return table.map(Layout::of).or(() -> buckets().map(Series::layout));
  }

  String nextSnapshot() {
    return name + SNAPSHOT + (snapshots.isEmpty() ? 1 : snapshots.lastKey() + 1);
  }

  /** Copies the buckets. The copy gets its name only when it is whole. */
  List<Step> save() {
    if (buckets().isEmpty()) {
      return List.of();
    }
    String unfinished = name + SNAPSHOT + 0;
    return List.of(
        new Step(
            "Keeps the buckets of " + name + ". Let each statement finish before the next.",
            "DROP TABLE IF EXISTS " + Names.sql(unfinished),
            ""),
        new Step(
            "",
            "CREATE TABLE %s AS (SELECT * FROM %s) TIMESTAMP(%s) PARTITION BY MONTH WAL"
                .formatted(Names.sql(unfinished), buckets().get().from(), Names.sql(time)),
            unfinished),
        new Step(
            "",
            "RENAME TABLE " + Names.sql(unfinished) + " TO " + Names.sql(nextSnapshot()),
            nextSnapshot()));
  }

  Step dropNextSnapshot() {
    return Step.of("DROP TABLE " + Names.sql(nextSnapshot()));
  }

  /** What a new snapshot makes needless, apart from the view. */
  List<Step> dropCompanions() {
    List<Step> drops = new ArrayList<>();
    if (hasSeam()) {
      drops.add(Step.of("DROP MATERIALIZED VIEW " + Names.sql(name + SEAM)));
    }
    Stream.of(history.stream(), savedCopies.stream(), snapshots.tailMap(1).values().stream())
        .flatMap(tables -> tables)
        .forEach(old -> drops.add(Step.of("DROP TABLE " + Names.sql(old.name()))));
    return drops;
  }

  /** A table that has replaced another may call its time column otherwise. */
  private Series series(Table source) {
    List<String> columns = Layout.of(source).names();
    if (source.columns().containsKey(Names.key(time))) {
      return Series.named(inventory.queries, source.name(), time);
    }
    return new Series(
        inventory.queries,
        "(SELECT %s AS %s, %s FROM %s)"
            .formatted(
                Names.sql(columns.get(0)),
                Names.sql(time),
                Names.sql(columns.subList(1, columns.size())),
                Names.sql(source.name())),
        time);
  }

  private Optional<Table> snapshot() {
    return Optional.ofNullable(snapshots.tailMap(1, true).lastEntry()).map(Map.Entry::getValue);
  }

  /** A view may have gone on since the interruption, and counted rows that are now gone. */
  private Series sinceSnapshot(Table snapshot) {
    Series saved = series(snapshot);
    Instant last = saved.newest().orElse(Span.BEGINNING);
    return table
        .filter(view -> series(view).newest().filter(last::isBefore).isPresent())
        .map(
            view ->
                saved.then(
                    view.id() > snapshot.id() ? boundary : Span.later(boundary, last),
                    series(view)))
        .orElse(saved);
  }

  private Optional<Series> shown() {
    String sql = inventory.plainSql(name + ALL);
    return Ownership.isAll(sql, name)
            && Stream.concat(savedCopies.stream(), history.stream())
                .allMatch(part -> sql.contains(Names.sql(part.name())))
            && inventory.queries.answers(Names.sql(name + ALL) + " LIMIT 0")
        ? inventory.read(name + ALL).map(this::series)
        : Optional.empty();
  }

  /** With no {@code _all} to ask, each piece follows the one before it. */
  private Optional<Series> pieces() {
    return Stream.of(savedCopies.stream(), history.stream(), table.stream())
        .flatMap(tables -> tables)
        .map(this::series)
        .reduce((older, newer) -> older.then(takeOver(newer), newer));
  }

  /** Where no boundary is recorded, a piece's first bucket may have only a part of its rows. */
  private Instant takeOver(Series piece) {
    return history.isPresent()
        ? boundary
        : piece.oldest().map(first -> first.plusMillis(1)).orElse(Span.END);
  }
}
