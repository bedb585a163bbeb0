package io.questdb.kafka.cli.rollup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.catalog.Ddl;
import io.questdb.kafka.cli.rollup.sql.Increases;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Ttl;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.IntStream;

/** A Grafana dashboard for a table and its views, in the query model of QuestDB's plugin. */
public final class GrafanaDashboard {
  private static final Map<String, String> SOURCE =
      new TreeMap<>(Map.of("type", "questdb-questdb-datasource", "uid", "questdb"));
  private static final int TIME_SERIES = 0;
  private static final int TABLE = 1;

  /** A table or view that panels can read. The table's buckets have no width. */
  record Source(String name, Duration bucket, Ttl ttl) {}

  private final Rollups rollups;
  private final List<Source> sources;
  private final String time;

  /** The sources go from the table to the coarsest view. */
  public GrafanaDashboard(Rollups rollups, List<Source> sources) {
    this.rollups = rollups;
    this.sources = sources;
    time = Names.sql(rollups.time);
  }

  public ObjectNode json() {
    String table = rollups.table.name();
    ObjectNode dashboard =
        Terminal.JSON
            .createObjectNode()
            .put("uid", UUID.nameUUIDFromBytes(table.getBytes(UTF_8)).toString())
            .put("title", table)
            .put("schemaVersion", 41)
            .put("refresh", "30s");
    if (isZoned()) {
      dashboard.put("timezone", rollups.zone.getId());
    }
    dashboard.putObject("time").put("from", "now-6h").put("to", "now");
    ArrayNode variables = dashboard.putObject("templating").putArray("list");
    for (String key : rollups.keys) {
      variables
          .addObject()
          .put("type", "query")
          .put("name", variable(key))
          .put("label", key)
          .put("multi", true)
          .put("includeAll", true)
          .put("refresh", 1)
          .put("sort", 1)
          .put(
              "query",
              "SELECT DISTINCT %s FROM %s"
                  .formatted(Names.sql(key), Names.sql(sources.get(sources.size() - 1).name)))
          .putPOJO("datasource", SOURCE)
          .putObject("current")
          .put("text", "All")
          .put("value", "$__all");
    }
    ArrayNode panels = dashboard.putArray("panels");
    panel(
            panels,
            "stat",
            "Age of the newest row",
            TABLE,
            "SELECT datediff('s', max(%s), now()) AS age FROM %s WHERE %s <= now()"
                .formatted(time, Names.sql(table), time))
        .putObject("fieldConfig")
        .putObject("defaults")
        .put("unit", "s");
    panel(
        panels,
        "timeseries",
        "Rows",
        TIME_SERIES,
        series(
            sources,
            List.of(),
            "1::LONG AS n",
            Rollups.SAMPLES + " AS n",
            "sum(n) AS " + Rollups.SAMPLES));
    for (Column column : rollups.measured) {
      String name = Names.sql(column.name());
      panel(
          panels,
          "timeseries",
          column.name(),
          TIME_SERIES,
          series(
              sources,
              rollups.keys,
              "%s::DOUBLE AS total, CASE WHEN %s::DOUBLE IS NULL THEN 0 ELSE 1 END::LONG AS n"
                  .formatted(name, name),
              "%s::DOUBLE AS total, %s AS n"
                  .formatted(
                      Names.sql(column.name() + "_sum"), Names.sql(column.name() + "_count")),
              "sum(total) / sum(n) AS " + name));
    }
    List<Source> joined =
        sources.stream().filter(source -> source.name.endsWith(StoredView.ALL)).toList();
    for (String counter : joined.isEmpty() ? List.<String>of() : rollups.counters) {
      String increase = counter + Increases.SUFFIX;
      panel(
          panels,
          "timeseries",
          increase,
          TIME_SERIES,
          series(
              joined,
              rollups.keys,
              "",
              Names.sql(increase) + "::DOUBLE AS total",
              "sum(total) AS " + Names.sql(increase)));
    }
    return dashboard;
  }

  private boolean isZoned() {
    return !rollups.zone.normalized().equals(ZoneOffset.UTC);
  }

  /** Grafana's interval has no zone. Shorter buckets stay in UTC, where no hour comes twice. */
  private String alignment() {
    return isZoned()
        ? " ALIGN TO CALENDAR TIME ZONE (CASE WHEN $__interval_ms < %d THEN 'UTC' ELSE %s END)"
            .formatted(Duration.ofDays(1).toMillis(), Ddl.literal(rollups.zone.getId()))
        : "";
  }

  private static ObjectNode panel(
      ArrayNode panels, String type, String title, int format, String sql) {
    int place = panels.size();
    ObjectNode panel =
        panels
            .addObject()
            .put("id", place + 1)
            .put("type", type)
            .put("title", title)
            .putPOJO("datasource", SOURCE);
    panel
        .putObject("gridPos")
        .put("x", place % 2 * 12)
        .put("y", place / 2 * 8)
        .put("w", 12)
        .put("h", 8);
    panel
        .putArray("targets")
        .addObject()
        .put("refId", "A")
        .putPOJO("datasource", SOURCE)
        .put("queryType", "sql")
        .put("format", format)
        .put("selectedFormat", format)
        .put("rawSql", sql);
    return panel;
  }

  /** One branch is true: that of the coarsest source that fits the zoom and still has the range. */
  private String series(
      List<Source> sources, List<String> keys, String ofRows, String ofBuckets, String aggregate) {
    String labels =
        IntStream.range(0, keys.size())
            .mapToObj(i -> Names.sql(keys.get(i)) + "::VARCHAR AS k" + i + ", ")
            .collect(joining());
    String filter =
        rollups.keys.stream()
            .map(
                key ->
                    " AND $__conditionalAll(%s IN (${%s:sqlstring}), $%s)"
                        .formatted(Names.sql(key), variable(key), variable(key)))
            .collect(joining());
    List<String> branches = new ArrayList<>();
    StringBuilder noneFiner = new StringBuilder();
    for (int i = 0; i < sources.size(); i++) {
      Source source = sources.get(i);
      String fits =
          i + 1 == sources.size()
              ? ""
              : "($__interval_ms < "
                  + sources.get(i + 1).bucket.toMillis()
                  + (source.ttl.isSet()
                      ? " AND $__fromTime >= dateadd('h', -"
                          + Retention.shortestHours(source.ttl)
                          + ", now())"
                      : "")
                  + ")";
      branches.add(
          "SELECT %s AS time, %s%s FROM %s\n  WHERE $__timeFilter(%s)%s%s%s"
              .formatted(
                  time,
                  labels,
                  source.bucket.isZero() ? ofRows : ofBuckets,
                  Names.sql(source.name),
                  time,
                  noneFiner,
                  fits.isEmpty() ? "" : " AND " + fits,
                  filter));
      noneFiner.append(" AND NOT ").append(fits);
    }
    return "SELECT time, %s%s FROM ((\n  %s\n) ORDER BY time)\nSAMPLE BY $__sampleByInterval%s"
        .formatted(
            IntStream.range(0, keys.size())
                .mapToObj(i -> "k" + i + " AS " + Names.sql(keys.get(i)) + ", ")
                .collect(joining()),
            aggregate,
            String.join("\n  UNION ALL ", branches),
            alignment());
  }

  private String variable(String key) {
    return key.matches("[A-Za-z]\\w*") ? key : "key_" + rollups.keys.indexOf(key);
  }
}
