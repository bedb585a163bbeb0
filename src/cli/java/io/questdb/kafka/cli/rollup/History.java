package io.questdb.kafka.cli.rollup;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A view and the copies that were saved before each rebuild of it. For each bucket, {@code _all}
 * shows the one with the most samples, and of equals the newest. That needs no record of what was
 * lost, so it holds wherever a repair stops.
 */
final class History {
  private final String view;
  private final String time;
  private final Map<String, List<String>> copies = new LinkedHashMap<>();

  History(String view, String time, SqlQueries queries) {
    this.view = view;
    this.time = time;
    List<String> names =
        queries.query("SELECT table_name FROM tables()").stream()
            .map(row -> row.path("table_name").asText())
            .filter(
                Pattern.compile(Pattern.quote(view) + "_saved_\\d{1,6}", Pattern.CASE_INSENSITIVE)
                    .asMatchPredicate())
            .sorted(Comparator.comparing(History::number))
            .toList();
    queries.read(names).forEach(copy -> copies.put(copy.name(), columnNames(copy)));
  }

  static String allName(String view) {
    return view + "_all";
  }

  static List<String> columnNames(Table table) {
    return table.columns().values().stream().map(Column::name).toList();
  }

  private static int number(String copy) {
    return Integer.parseInt(copy.substring(copy.lastIndexOf('_') + 1));
  }

  Step save(Table existing) {
    String name =
        view + "_saved_" + (copies.keySet().stream().mapToInt(History::number).max().orElse(0) + 1);
    copies.put(name, columnNames(existing));
    return new Step(
        "Keeps the buckets whose rows are gone. Let it finish before the next statement.",
        "CREATE TABLE %s AS (SELECT * FROM %s) TIMESTAMP(%s) PARTITION BY MONTH WAL"
            .formatted(Names.sql(name), Names.sql(view), Names.sql(time)),
        name);
  }

  Step all(List<String> viewColumns) {
    return new Step(
        "",
        "CREATE OR REPLACE VIEW "
            + Names.sql(allName(view))
            + " AS ("
            + (copies.isEmpty()
                ? "SELECT " + Names.sql(viewColumns) + " FROM " + Names.sql(view)
                : merged(viewColumns))
            + ")",
        "");
  }

  private String merged(List<String> viewColumns) {
    Map<String, List<String>> sources = new LinkedHashMap<>(copies);
    sources.put(view, viewColumns);
    List<String> columns =
        Stream.concat(viewColumns.stream(), copies.values().stream().flatMap(List::stream))
            .distinct()
            .toList();
    boolean counted = sources.values().stream().allMatch(names -> names.contains(Rollups.SAMPLES));
    String ts = Names.sql(time);
    List<String> parts = new ArrayList<>();
    sources.forEach(
        (source, has) -> {
          String cells =
              columns.stream()
                  .map(name -> (has.contains(name) ? "" : "NULL AS ") + Names.sql(name))
                  .collect(joining(", "));
          int rank = parts.size() + 1;
          String from = " AS source_rank FROM " + Names.sql(source);
          if (counted) {
            parts.add("SELECT " + cells + ", " + rank + from);
          } else {
            // With no count to compare, a source's first bucket is the one that may have lost rows.
            String first = " (SELECT min(" + ts + ") FROM " + Names.sql(source) + ")";
            parts.add("SELECT " + cells + ", " + rank + from + " WHERE " + ts + " >" + first);
            parts.add("SELECT " + cells + ", " + -rank + from + " WHERE " + ts + " =" + first);
          }
        });
    return """

      WITH buckets AS (
        %s
      ), ranked AS (
        SELECT bucket, source_rank, row_number() OVER (PARTITION BY bucket ORDER BY total DESC, source_rank DESC) AS place
        FROM (SELECT %s AS bucket, source_rank, %s AS total FROM buckets)
      )
      SELECT %s
      FROM buckets b JOIN (ranked WHERE place = 1) r ON b.%s = r.bucket AND b.source_rank = r.source_rank
      ORDER BY %s
    """
        .formatted(
            String.join("\n    UNION ALL ", parts),
            ts,
            counted ? "sum(" + Rollups.SAMPLES + ")" : "count() * 0",
            columns.stream().map(name -> "b." + Names.sql(name)).collect(joining(", ")),
            ts,
            ts);
  }
}
