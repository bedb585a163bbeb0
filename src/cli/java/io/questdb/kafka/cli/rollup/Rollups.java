package io.questdb.kafka.cli.rollup;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.catalog.Ddl;
import io.questdb.kafka.cli.rollup.sql.Layout;
import io.questdb.kafka.cli.rollup.sql.Span;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.text.Text;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's chain of views: their keys, their measured columns and their queries. */
final class Rollups {
  static final String SAMPLES = "samples";
  static final String SUM_OF_SAMPLES = "sum(" + SAMPLES + ")";

  private static final Pattern IDENTIFIER =
      Pattern.compile(
          "(?i:(.*[_"
              + " ])?(id|uid|pid|key|code|port|zip|seq|sequence|version|partition|offset|lsn|epoch|timestamp))|.*[a-z\\d](Id|ID|Key|Code|Port)");

  private static final Pattern AGGREGATE =
      Pattern.compile(SAMPLES + "|.*_(min|max|sum|count|avg|first|last|increase)");

  /**
   * One view of the chain.
   *
   * @param base the table, or a finer view
   */
  record Level(Interval interval, String name, String base, ZoneId zone) {
    Instant floor(Instant time) {
      return interval.start(time, 0, zone);
    }

    Instant next(Instant time) {
      return interval.start(time, 1, zone);
    }

    /** The first start of a bucket that is not before the time. */
    Instant ceiling(Instant time) {
      return time.isAfter(Span.BEGINNING) ? next(time.minusNanos(1)) : Span.BEGINNING;
    }

    Span bucketBefore(Instant start) {
      return new Span(interval.start(start, -1, zone), start);
    }

    /** Shorter buckets stay in UTC, where no hour comes twice. */
    String sampleBy() {
      boolean zoned = interval.isWholeDays() && !zone.normalized().equals(ZoneOffset.UTC);
      return "SAMPLE BY "
          + interval.name()
          + (zoned ? " ALIGN TO CALENDAR TIME ZONE " + Ddl.literal(zone.getId()) : "");
    }
  }

  final Table table;
  final String time;
  final List<String> keys;
  final List<Column> measured;
  final List<String> counters;
  final List<Level> levels = new ArrayList<>();
  final ZoneId zone;
  private final Definition definition;

  Rollups(Table table, Definition definition) {
    this.table = table;
    this.definition = definition;
    Column designated = table.columns().get(table.timeColumn());
    if (designated == null || table.kind() != Table.Kind.WAL) {
      throw new CliException(
          "Table " + Text.quote(table.name()) + " is not a WAL table with a designated timestamp");
    }
    time = designated.name();
    zone = ZoneId.of(definition.zone());
    keys =
        chosen(
                definition.by(),
                column ->
                    column.type().equals(ColumnType.SYMBOL)
                        && MetadataColumn.of(column.key()) == null)
            .map(Column::name)
            .toList();
    counters =
        chosen(definition.counters(), column -> false)
            .filter(column -> column.type().isNumber())
            .map(Column::name)
            .toList();
    List<Column> asked = chosen(definition.columns(), this::isMeasurement).toList();
    measured =
        table.columns().values().stream()
            .filter(
                column ->
                    column.type().isNumber()
                        && (asked.contains(column) || counters.contains(column.name())))
            .toList();
    for (Interval interval :
        definition.every().stream()
            .distinct()
            .map(Interval::parse)
            .sorted(Comparator.comparing(Interval::length))
            .toList()) {
      String base =
          levels.stream()
              .filter(finer -> finer.interval.nestsIn(interval, zone))
              .map(Level::name)
              .reduce(table.name(), (finer, coarser) -> coarser);
      levels.add(new Level(interval, viewName(table.name(), interval.name()), base, zone));
    }
  }

  static String viewName(String table, String interval) {
    return table + "_" + interval.replace("M", "mo");
  }

  /** With a view's keys, and no measure that it lacks. */
  Rollups narrowedTo(Layout view) {
    List<String> names = view.names();
    return with(
        names.subList(1, Math.max(1, names.indexOf(SAMPLES))),
        chosen(definition.columns(), column -> true)
            .map(Column::name)
            .filter(name -> view.find(name + "_sum").isPresent())
            .toList(),
        counters.stream().filter(name -> view.find(name + "_first").isPresent()).toList());
  }

  /** The keys among these columns. Older buckets may have keys that the views no longer have. */
  List<String> keysIn(Layout buckets) {
    return buckets.names().stream()
        .skip(1)
        .filter(name -> keys.contains(name) || !AGGREGATE.matcher(name).matches())
        .toList();
  }

  /** The same keys, each time with at most this many of the measured columns. */
  List<Rollups> inPortions(int size) {
    List<Rollups> portions = new ArrayList<>();
    for (int i = 0; i == 0 || i < measured.size(); i += size) {
      List<String> names = measured.stream().skip(i).limit(size).map(Column::name).toList();
      portions.add(with(keys, names, counters.stream().filter(names::contains).toList()));
    }
    return portions;
  }

  private Rollups with(List<String> newKeys, List<String> newMeasured, List<String> newCounters) {
    return new Rollups(table, definition.withColumns(newKeys, newMeasured, newCounters));
  }

  private Stream<Column> chosen(@Nullable List<String> names, Predicate<Column> byDefault) {
    return table.columns().values().stream()
        .filter(
            names == null
                ? byDefault
                : column -> names.stream().anyMatch(column.name()::equalsIgnoreCase));
  }

  private boolean isMeasurement(Column column) {
    return MetadataColumn.of(column.key()) == null
        && !table.dedupKeys().contains(column.key())
        && !keys.contains(column.name())
        && !IDENTIFIER.matcher(column.name()).matches();
  }

  List<String> columnNames() {
    List<String> names = new ArrayList<>(List.of(time));
    names.addAll(keys);
    names.add(SAMPLES);
    measured.forEach(
        column ->
            aggregates(column, true).keySet().forEach(suffix -> names.add(column.name() + suffix)));
    return names;
  }

  /** The time and the keys, in SQL. */
  String groups() {
    return Names.sql(Stream.concat(Stream.of(time), keys.stream()).toList());
  }

  /** The level's buckets of a span, from the table or from finer buckets. */
  String query(Level level, String source, Span span) {
    return "SELECT %s\n  FROM %s%s\n  %s"
        .formatted(
            selectList(source.equals(table.name())),
            Names.sql(source),
            span.where(time),
            level.sampleBy());
  }

  String selectList(boolean ofRows) {
    List<String> lines = new ArrayList<>();
    lines.add(groups());
    lines.add((ofRows ? "count()" : SUM_OF_SAMPLES) + " AS " + SAMPLES);
    for (Column column : measured) {
      // Without AS, since a hundred columns must fit in a URL.
      lines.add(
          aggregates(column, ofRows).entrySet().stream()
              .map(each -> each.getValue() + " " + Layout.brief(column.name() + each.getKey()))
              .collect(joining(", ")));
    }
    return String.join(",\n    ", lines);
  }

  private Map<String, String> aggregates(Column column, boolean ofRows) {
    boolean small = !column.type().hasNull();
    UnaryOperator<String> input =
        suffix ->
            ofRows
                ? Names.sql(column.name()) + (small ? "::INT" : "")
                : Layout.brief(column.name() + suffix);
    String sum = "sum(" + input.apply("_sum") + (ofRows ? widening(column.type()) : "") + ")";
    String count = (ofRows ? "count(" : "sum(") + input.apply("_count") + ")";
    Map<String, String> aggregates = new LinkedHashMap<>();
    aggregates.put("_min", "min(" + input.apply("_min") + ")");
    aggregates.put("_max", "max(" + input.apply("_max") + ")");
    aggregates.put("_sum", sum);
    aggregates.put("_count", count);
    aggregates.put("_avg", sum + "::DOUBLE / " + count);
    if (counters.contains(column.name())) {
      // A row without a reading must not hide the register.
      aggregates.put("_first", "first_not_null(" + input.apply("_first") + ")");
      aggregates.put("_last", "last_not_null(" + input.apply("_last") + ")");
    } else {
      aggregates.put("_last", "last(" + input.apply("_last") + ")");
    }
    return aggregates;
  }

  /** QuestDB's sum of LONGs wraps around, and its sum of FLOATs keeps seven digits. */
  private String widening(ColumnType type) {
    return switch (type.kind()) {
      case LONG -> table.server().hasDecimals() ? "::DECIMAL(38,0)" : "::DOUBLE";
      case FLOAT -> "::DOUBLE";
      default -> "";
    };
  }
}
