package io.questdb.kafka.cli.rollup;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.cli.rollup.sql.Increases;
import io.questdb.kafka.cli.rollup.sql.Layout;
import io.questdb.kafka.cli.rollup.sql.Step;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Partitioning;
import io.questdb.kafka.schema.Ttl;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** The SQL of {@code <view>_all}, which joins a view's history, its seam and the view. */
final class AllView {
  private static final String BUCKETS = Ownership.BUCKETS;

  /** Buckets in the order of time, and their columns. */
  record Part(String from, Layout layout) {}

  private AllView() {}

  static Step create(String view, String query) {
    return Step.of(
        "CREATE OR REPLACE VIEW " + Names.sql(view + StoredView.ALL) + " AS (" + query + ")");
  }

  /** What readers get while the view is built again. */
  static String frozen(String snapshot) {
    return "WITH %s AS (SELECT * FROM %s) SELECT * FROM %s"
        .formatted(BUCKETS, Names.sql(snapshot), BUCKETS);
  }

  static String query(List<Part> parts, Layout layout, Increases increases) {
    if (parts.size() == 1 && increases.counters().isEmpty()) {
      return layout.names().stream()
          .map(Names::sql)
          .collect(joining(", ", "SELECT ", " FROM " + parts.get(0).from));
    }
    return "WITH %s AS (SELECT * FROM (\n    %s\n  ) TIMESTAMP(%s))%s"
        .formatted(
            BUCKETS, union(parts, layout), Names.sql(increases.time()), increases.addedTo(BUCKETS));
  }

  /**
   * The bucket that the boundary cuts through. A month goes on, and takes late rows, long after its
   * first days have left the table. So it is summed from the finer buckets on both sides.
   */
  static Part seam(Rollups rollups, Instant bucket, List<Part> finer, Layout view) {
    Layout layout = finer.get(0).layout.holding(view);
    ColumnType timeType = view.find(rollups.time).orElseThrow().type();
    return new Part(
        "(SELECT '%s'::%s AS %s FROM (\n      %s\n    )) WHERE %s > 0"
            .formatted(
                bucket, timeType, rollups.selectList(false), union(finer, layout), Rollups.SAMPLES),
        new Layout(
            rollups.columnNames().stream().map(name -> layout.find(name).orElseThrow()).toList()));
  }

  /**
   * QuestDB applies a TTL only when a table is written, and a history is not. So its buckets are
   * left out when the view's own would go, or they would be followed by a gap.
   */
  static Part retained(
      Part part, String view, String time, Instant boundary, Ttl ttl, Partitioning unit) {
    if (!ttl.isSet()) {
      return part;
    }
    return new Part(
        ("(SELECT * FROM %s) WHERE %s >= (SELECT date_trunc('%s', dateadd('%s', -%d, least(now(),"
                + " coalesce(max(%s)::TIMESTAMP, '%s'::TIMESTAMP)))) FROM %s)")
            .formatted(
                part.from,
                Names.sql(time),
                unit.name().toLowerCase(Locale.ROOT),
                ttl.months() > 0 ? "M" : "h",
                ttl.months() + ttl.hours(),
                Names.sql(time),
                boundary,
                Names.sql(view)),
        part.layout);
  }

  private static String union(List<Part> parts, Layout layout) {
    return parts.stream()
        .map(part -> layout.select(part.layout, part.from))
        .collect(joining("\n    UNION ALL "));
  }
}
