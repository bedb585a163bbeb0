package io.questdb.kafka.cli.rollup;

import io.questdb.kafka.catalog.MaterializedView;
import io.questdb.kafka.cli.rollup.Rollups.Level;
import io.questdb.kafka.cli.rollup.sql.Series;
import io.questdb.kafka.cli.rollup.sql.Span;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.Ttl;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Works out from which time the rows are whole. Rows leave a table and its views keep their count,
 * so a stored bucket with more samples than the table has rows shows a loss.
 */
final class Boundaries {
  /** The farthest that a corrected zone can move a row. */
  private static final Duration ZONE_SHIFT = Duration.ofHours(26);

  /**
   * Where a view starts.
   *
   * @param seam whether the bucket before the start is put together from finer buckets
   */
  record Boundary(Instant start, boolean seam) {}

  private final Inventory inventory;
  private final Map<Level, StoredView> chain;
  private final Optional<Instant> promised;
  private final Instant expired;

  /** The chain goes from the finest level to the coarsest. */
  Boundaries(Inventory inventory, Map<Level, StoredView> chain, Definition definition) {
    this.inventory = inventory;
    this.chain = chain;
    promised = definition.successor(inventory.table).map(next -> Instant.parse(next.wholeFrom()));
    expired = expiredRows();
  }

  /** The first bucket from which the table has every row. Only the span is searched for losses. */
  Instant inRows(Level level, Instant wholeFrom, Span searched) {
    Instant start = level.ceiling(Span.later(wholeFrom, expired));
    if (promised.isPresent()) {
      return Span.later(start, level.ceiling(promised.get()));
    }
    if (level.base().equals(inventory.table.name())) {
      start = Span.later(start, level.ceiling(vouchedFrom(stored(level))));
    }
    Span span = new Span(Span.later(start, searched.from()), searched.to());
    return Span.later(start, afterLastLoss(level, inventory.rows(), "count()", span));
  }

  /** For a view whose base is built again too, from this boundary on. */
  Boundary onRebuilt(Level level, Boundary finer) {
    return withSeam(level, finer, inRows(level, finer.start, untilNow()));
  }

  /** For a view whose base stays as it is. */
  Boundary onKept(Level level, Table base, Boundary finer) {
    Instant whole = Span.later(finer.start, inventory.expiredBefore(base));
    Instant start = level.ceiling(whole);
    start =
        Span.later(
            start,
            afterLastLoss(
                level,
                inventory.series(base),
                Rollups.SUM_OF_SAMPLES,
                new Span(start, untilNow().to())));
    return whole.equals(finer.start) ? withSeam(level, finer, start) : new Boundary(start, false);
  }

  /**
   * Where losses are looked for. A wrong clock's rows lie in the future, and dropping them must not
   * move a boundary there.
   */
  static Span untilNow() {
    return Span.before(Instant.now().truncatedTo(ChronoUnit.SECONDS));
  }

  /**
   * The time from which the table has every row that any level has counted in the span. With no
   * level to count by, only the TTL tells.
   */
  Instant wholeFrom(Span searched) {
    Instant whole = promised.orElse(Span.BEGINNING);
    if (chain.isEmpty()) {
      return Span.later(whole, expired);
    }
    for (Level level : chain.keySet()) {
      Instant start = inRows(level, whole, searched);
      if (start.isAfter(level.ceiling(whole)) && !finerHas(level, level.bucketBefore(start))) {
        whole = start;
      }
    }
    return whole;
  }

  /** Whether a level has a bucket that no corrected zone could have moved to the time or later. */
  boolean hasBucketsLongBefore(Instant time) {
    return chain.entrySet().stream()
        .anyMatch(
            level ->
                level
                    .getValue()
                    .buckets()
                    .flatMap(Series::oldest)
                    .filter(first -> level.getKey().next(first).plus(ZONE_SHIFT).isBefore(time))
                    .isPresent());
  }

  /**
   * For a view of the user's own, whose buckets cannot be counted: the time from which a full
   * refresh gives whole ones.
   *
   * @param baseFrom from when its base will be whole, as far as is known
   */
  Instant ofOwn(StoredView own, MaterializedView view, Instant baseFrom) {
    Instant start = Span.later(baseFrom, promised.orElse(Span.BEGINNING));
    if (promised.isPresent() && !chain.isEmpty()) {
      start = Span.later(start, expired);
    } else if (view.base().equalsIgnoreCase(inventory.table.name())) {
      Instant oldest = inventory.rows().oldest().orElse(untilNow().to());
      boolean lost =
          own.boundary.isAfter(Span.BEGINNING)
              || view.reason().matches("(?is).*(partition|truncate).*")
              || own.buckets()
                  .filter(
                      buckets ->
                          buckets.total(
                                  "count_distinct(" + Names.sql(own.time) + "::LONG)",
                                  Span.before(oldest.plusMillis(1)))
                              > 1)
                  .isPresent();
      if (lost) {
        start =
            Span.later(
                start,
                view.reason().contains("truncate")
                    ? oldest
                    : Retention.floor(inventory.partitioning(view.base()), oldest));
      }
      start = Span.later(start, expired);
    }
    Ttl limit = inventory.refreshLimit(own.name);
    return limit.isSet() ? Span.later(start, limit.oldestAt(untilNow().to())) : start;
  }

  private Boundary withSeam(Level level, Boundary finer, Instant start) {
    Span bucket = level.bucketBefore(start);
    boolean straddles =
        finer.start.isAfter(bucket.from()) && (finer.start.isBefore(start) || finer.seam);
    return new Boundary(
        start,
        start.isAfter(Span.BEGINNING)
            && inventory.hasPlainViews
            && straddles
            && finerHas(level, bucket));
  }

  /** Whether the nearest finer level that exists has all that this one has counted in a bucket. */
  private boolean finerHas(Level level, Span bucket) {
    Optional<Series> finer = finerBuckets(level);
    if (finer.isEmpty()) {
      return false;
    }
    long counted =
        stored(level).buckets().map(own -> own.total(Rollups.SUM_OF_SAMPLES, bucket)).orElse(0L);
    // Without a seam, a bucket that has not ended would never take another row. So for such a
    // bucket it is enough that the finer ones reach back to its start.
    return (counted > 0 && finer.get().total(Rollups.SUM_OF_SAMPLES, bucket) >= counted)
        || ((counted == 0 || bucket.to().isAfter(Instant.now()))
            && finer.get().oldest().filter(first -> !first.isAfter(bucket.from())).isPresent());
  }

  Optional<Series> finerBuckets(Level level) {
    return chain.keySet().stream()
        .filter(finer -> finer.name().equals(level.base()))
        .findFirst()
        .flatMap(finer -> stored(finer).buckets().or(() -> finerBuckets(finer)));
  }

  /** The end of the last bucket in the span for which the source has too few samples. */
  private Instant afterLastLoss(Level level, Series source, String samples, Span span) {
    Optional<Series> buckets = stored(level).buckets();
    if (buckets.isEmpty() || span.isEmpty()) {
      return Span.BEGINNING;
    }
    String time = Names.sql(inventory.time);
    Span whole = new Span(level.floor(span.from()), level.ceiling(span.to()));
    // The buckets are read first, so a row that arrives meanwhile cannot look like a loss.
    String query =
        """
        ((SELECT t, sum(n) lost FROM (SELECT %s t, %s n FROM %s
          UNION ALL SELECT %s, -n FROM (SELECT %s, %s n FROM %s %s))) WHERE lost > 0)\
        """
            .formatted(
                time,
                Rollups.SAMPLES,
                buckets.get().within(whole),
                time,
                time,
                samples,
                source.within(whole),
                level.sampleBy());
    return new Series(inventory.queries, query, "t")
        .newest()
        .map(level::next)
        .orElse(Span.BEGINNING);
  }

  /** The view's recorded boundary, or the time of any bucket or row that is older than that. */
  private Instant vouchedFrom(StoredView view) {
    return view.boundary.equals(Span.BEGINNING)
        ? Span.BEGINNING
        : Stream.of(view.buckets().flatMap(Series::oldest), inventory.rows().oldest())
            .flatMap(Optional::stream)
            .reduce(view.boundary, Span::earlier);
  }

  /** A table that was created after its TTL's cutoff, with no row near that, has lost nothing. */
  private Instant expiredRows() {
    Table table = inventory.table;
    Instant cutoff = inventory.expiredBefore(table);
    boolean young =
        cutoff.isAfter(Span.BEGINNING)
            && inventory
                .rows()
                .oldest()
                .filter(
                    row ->
                        Retention.floor(inventory.partitioning(table.name()), row).isAfter(cutoff))
                .isPresent()
            && inventory.queries.commitTime(table.name(), 1) > cutoff.toEpochMilli();
    return young ? Span.BEGINNING : cutoff;
  }

  StoredView stored(Level level) {
    return Objects.requireNonNull(chain.get(level));
  }
}
