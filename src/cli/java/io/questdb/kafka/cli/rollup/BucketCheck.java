package io.questdb.kafka.cli.rollup;

import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.cli.rollup.Rollups.Level;
import io.questdb.kafka.cli.rollup.sql.Layout;
import io.questdb.kafka.cli.rollup.sql.ScriptRunner;
import io.questdb.kafka.cli.rollup.sql.Series;
import io.questdb.kafka.cli.rollup.sql.Span;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Compares each level with the same query on the rows, wherever those are whole. */
final class BucketCheck {
  private static final int ROWS_IN_QUERY = 2_000_000;
  private static final int COLUMNS_IN_QUERY = 6;
  private static final int DIFFERENCES_IN_QUERY = 1000;

  /** A bucket that is being written differs too, but not in the same way each time. */
  private static final int PASSES = 3;

  /** How far the order of adding can move a sum of DOUBLEs, as a share of its terms. */
  private static final String ROUNDING = "1e-11";

  /**
   * The buckets of a level that differ.
   *
   * @param count a lower bound
   */
  record Difference(Level level, Instant first, long count) {}

  /** A key's bucket, with what the rows and the view give for it. */
  private record Mismatch(Instant time, String figures) {}

  private final Inventory inventory;
  private final ScriptRunner runner;
  private final Rollups rollups;
  private final Map<Level, StoredView> chain;

  BucketCheck(Inventory inventory, ScriptRunner runner) {
    this.inventory = inventory;
    this.runner = runner;
    rollups = new Rollups(inventory.table, inventory.definition);
    chain = StoredView.chain(inventory, rollups.levels);
  }

  /** Finest first. Each level must exist. */
  List<Difference> differences(Span span) throws InterruptedException {
    Map<Level, Set<Mismatch>> lasting = new LinkedHashMap<>();
    chain.keySet().forEach(level -> lasting.put(level, Set.of()));
    for (int pass = 0; pass < PASSES && !lasting.isEmpty(); pass++) {
      runner.awaitApplied(inventory.table.name());
      for (Level level : chain.keySet()) {
        runner.awaitView(level.name());
        if (inventory.has(level.name() + StoredView.SEAM)) {
          runner.awaitView(level.name() + StoredView.SEAM);
        }
      }
      // Rows may have expired since the last pass.
      Boundaries boundaries = new Boundaries(inventory, chain, inventory.definition);
      Map<String, Instant> whole = new HashMap<>();
      for (Level level : chain.keySet()) {
        Span searched = new Span(span.from(), Span.earlier(span.to(), Boundaries.untilNow().to()));
        Instant start =
            boundaries.inRows(level, whole.getOrDefault(level.base(), Span.BEGINNING), searched);
        whole.put(level.name(), start);
        Set<Mismatch> before = lasting.get(level);
        if (before != null) {
          Set<Mismatch> now =
              mismatches(
                  level,
                  new Span(Span.later(start, level.floor(span.from())), level.ceiling(span.to())));
          if (pass > 0) {
            now.retainAll(before);
          }
          lasting.compute(level, (key, old) -> now.isEmpty() ? null : now);
        }
      }
    }
    List<Difference> differences = new ArrayList<>();
    lasting.forEach(
        (level, mismatches) -> {
          TreeSet<Instant> times =
              mismatches.stream().map(Mismatch::time).collect(toCollection(TreeSet::new));
          differences.add(new Difference(level, times.first(), times.size()));
        });
    return differences;
  }

  private Set<Mismatch> mismatches(Level level, Span whole) {
    StoredView stored = Objects.requireNonNull(chain.get(level));
    Table view = stored.table.orElseThrow();
    Series buckets = stored.buckets().orElseThrow();
    Layout layout = buckets.layout();
    List<Rollups> portions = rollups.narrowedTo(Layout.of(view)).inPortions(COLUMNS_IN_QUERY);
    Set<Mismatch> found = new HashSet<>();
    Instant kept = level.ceiling(Span.later(whole.from(), inventory.expiredBefore(view)));
    for (Span window : windows(level, new Span(kept, whole.to()))) {
      for (Rollups portion : portions) {
        for (JsonNode row :
            inventory.queries.query(query(portion, level, buckets, layout, window))) {
          found.add(new Mismatch(Instant.parse(row.path("t").asText()), row.toString()));
        }
      }
    }
    return found;
  }

  /** Whole buckets, with about as many rows in each as QuestDB should join at once. */
  private List<Span> windows(Level level, Span span) {
    Series rows = inventory.rows();
    long count = span.isEmpty() ? 0 : rows.total("count()", span);
    if (count <= ROWS_IN_QUERY) {
      return count == 0 ? List.of() : List.of(span);
    }
    Instant from = level.floor(Span.later(span.from(), rows.oldest().orElse(span.from())));
    Instant to = Span.earlier(span.to(), level.next(rows.newest().orElse(from)));
    Instant middle = level.ceiling(from.plus(Duration.between(from, to).dividedBy(2)));
    return middle.isBefore(to)
        ? Stream.of(new Span(from, middle), new Span(middle, to))
            .flatMap(half -> windows(level, half).stream())
            .toList()
        : List.of(span);
  }

  /**
   * A left join is enough. No bucket here has more samples than rows, so a key that only the view
   * has means that another key has too few.
   */
  private String query(Rollups portion, Level level, Series buckets, Layout layout, Span window) {
    List<String> shown = new ArrayList<>(List.of("r." + Names.sql(portion.time) + " t"));
    List<String> same = new ArrayList<>();
    List<String> differ = new ArrayList<>();
    for (String name : portion.columnNames()) {
      String ofRows = "r." + Names.sql(name);
      String ofView = "v." + Names.sql(name);
      shown.add(ofRows + " r" + shown.size());
      if (name.equals(portion.time) || portion.keys.contains(name)) {
        ColumnType type = layout.find(name).orElseThrow().type();
        same.add(ofRows + (type.isText() ? "::" + type : "") + " = " + ofView);
      } else if (!name.endsWith("_avg")) {
        shown.add(ofView + " v" + shown.size());
        differ.add(differs(name, layout.find(name).orElseThrow().type()));
      }
    }
    return "SELECT %s FROM (%s) r LEFT JOIN (SELECT * FROM %s) v ON %s WHERE %s ORDER BY t LIMIT %d"
        .formatted(
            String.join(", ", shown),
            portion.query(level, inventory.table.name(), window),
            buckets.within(window),
            String.join(" AND ", same),
            String.join(" OR ", differ),
            DIFFERENCES_IN_QUERY);
  }

  private static String differs(String name, ColumnType type) {
    String ofRows = "r." + Names.sql(name) + (Layout.isFloating(type) ? "::" + type : "");
    String ofView = "v." + Names.sql(name);
    if (!Layout.isFloating(type) || !name.endsWith("_sum")) {
      return ofRows + " != " + ofView;
    }
    UnaryOperator<String> other = suffix -> "r." + Names.sql(name.replaceFirst("_sum$", suffix));
    return "abs(%s - %s) > %s * %s * (abs(%s::DOUBLE) + abs(%s::DOUBLE))"
        .formatted(
            ofRows,
            ofView,
            ROUNDING,
            other.apply("_count"),
            other.apply("_min"),
            other.apply("_max"));
  }
}
