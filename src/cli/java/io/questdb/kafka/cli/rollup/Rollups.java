package io.questdb.kafka.cli.rollup;

import io.questdb.kafka.catalog.Ddl;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.text.Text;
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

  private static final Pattern IDENTIFIER =
      Pattern.compile(
          "(?i:(.*[_"
              + " ])?(id|uid|pid|key|code|port|zip|seq|sequence|version|partition|offset|lsn|epoch|timestamp))|.*[a-z\\d](Id|ID|Key|Code|Port)");

  /**
   * One view of the chain.
   *
   * @param base the table, or a finer view
   */
  record Level(Interval interval, String name, String base) {}

  final Table table;
  final String time;
  final List<String> keys;
  final List<Column> measured;
  final List<Level> levels = new ArrayList<>();
  private final ZoneId zone;

  Rollups(Table table, Definition definition) {
    this.table = table;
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
    measured =
        chosen(definition.columns(), this::isMeasurement)
            .filter(column -> column.type().isNumber())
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
      levels.add(
          new Level(interval, table.name() + "_" + interval.name().replace("M", "mo"), base));
    }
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

  String query(Level level) {
    return query(level.interval, level.base);
  }

  String query(Interval interval, String base) {
    boolean ofRows = base.equals(table.name());
    List<String> lines = new ArrayList<>();
    lines.add(Names.sql(Stream.concat(Stream.of(time), keys.stream()).toList()));
    lines.add((ofRows ? "count()" : "sum(" + SAMPLES + ")") + " AS " + SAMPLES);
    for (Column column : measured) {
      aggregates(column, ofRows)
          .forEach((suffix, sql) -> lines.add(sql + " AS " + Names.sql(column.name() + suffix)));
    }
    boolean zoned = interval.isWholeDays() && !zone.normalized().equals(ZoneOffset.UTC);
    return "SELECT "
        + String.join(",\n    ", lines)
        + "\n  FROM "
        + Names.sql(base)
        + "\n  SAMPLE BY "
        + interval.name()
        + (zoned ? " ALIGN TO CALENDAR TIME ZONE " + Ddl.literal(zone.getId()) : "");
  }

  private Map<String, String> aggregates(Column column, boolean ofRows) {
    boolean small = !column.type().hasNull();
    UnaryOperator<String> input =
        suffix ->
            ofRows
                ? Names.sql(column.name()) + (small ? "::INT" : "")
                : Names.sql(column.name() + suffix);
    String sum = "sum(" + input.apply("_sum") + (ofRows ? widening(column.type()) : "") + ")";
    String count = (ofRows ? "count(" : "sum(") + input.apply("_count") + ")";
    Map<String, String> aggregates = new LinkedHashMap<>();
    aggregates.put("_min", "min(" + input.apply("_min") + ")");
    aggregates.put("_max", "max(" + input.apply("_max") + ")");
    aggregates.put("_sum", sum);
    aggregates.put("_count", count);
    aggregates.put("_avg", sum + "::DOUBLE / " + count);
    aggregates.put("_last", "last(" + input.apply("_last") + ")");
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
