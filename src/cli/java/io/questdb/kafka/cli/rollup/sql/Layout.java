package io.questdb.kafka.cli.rollup.sql;

import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.ColumnType.Kind;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Columns in their order, and the SQL that fits other columns to them. */
public record Layout(List<Column> columns) {
  public static Layout of(Table table) {
    return new Layout(List.copyOf(table.columns().values()));
  }

  public static Layout of(SqlQueries queries, String query) {
    return new Layout(
        queries
            .page(query + " LIMIT 0")
            .path("columns")
            .valueStream()
            .map(
                column ->
                    new Column(
                        column.path("name").asText(),
                        ColumnType.parse(column.path("type").asText())))
            .toList());
  }

  /**
   * Leaves an aggregate's name unquoted, which is safe since no keyword has such a suffix.
   * Statements travel in a URL, where a quote takes three bytes.
   */
  public static String brief(String name) {
    return name.matches("[A-Za-z]\\w*_(min|max|sum|count|avg|first|last)") ? name : Names.sql(name);
  }

  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }

  public Optional<Column> find(String name) {
    return columns.stream().filter(column -> column.name().equalsIgnoreCase(name)).findFirst();
  }

  public Layout only(Predicate<String> name) {
    return new Layout(columns.stream().filter(column -> name.test(column.name())).toList());
  }

  /**
   * These columns, widened where they would cut the older ones' values, then the older ones left.
   */
  public Layout holding(Layout older) {
    return new Layout(
        Stream.concat(
                columns.stream()
                    .map(
                        column ->
                            older
                                .find(column.name())
                                .map(
                                    old ->
                                        new Column(
                                            column.name(), common(old.type(), column.type())))
                                .orElse(column)),
                older.only(name -> find(name).isEmpty()).columns.stream())
            .toList());
  }

  /** A query that gives these columns from a source that has others. */
  public String select(Layout source, String from) {
    List<String> cells = new ArrayList<>();
    columns.forEach(column -> cells.add(cell(source.find(column.name()), column)));
    List<String> unchanged = source.names().stream().map(Layout::brief).toList();
    if (Collections.indexOfSubList(cells, unchanged) == 0) {
      cells.subList(0, unchanged.size()).clear();
      cells.add(0, "*");
    }
    return "SELECT " + String.join(", ", cells) + " FROM " + from;
  }

  private static String cell(Optional<Column> source, Column target) {
    ColumnType type = target.type();
    String alias = " AS " + brief(target.name());
    if (source.isEmpty()) {
      return (type.kind() == Kind.UNWRITABLE ? "NULL" : "NULL::" + type) + alias;
    }
    ColumnType had = source.get().type();
    String value = brief(source.get().name());
    if (had.kind() == type.kind() && had.scale() == type.scale()) {
      return source.get().name().equals(target.name()) ? value : value + alias;
    }
    // A cast alone would cut 603.8309999999999 to 603.830.
    return (isFloating(had) && type.kind() == Kind.DECIMAL
            ? "round(" + value + ", " + type.scale() + ")"
            : value)
        + "::"
        + type
        + alias;
  }

  private static ColumnType common(ColumnType old, ColumnType now) {
    if (old.equals(now) || !old.isNumber() || !now.isNumber()) {
      return old.isText() && !now.isText() ? ColumnType.VARCHAR : now;
    } else if (now.kind() == Kind.DECIMAL && (now.scale() > 0 || !isFloating(old))) {
      int scale = Math.max(old.scale(), now.scale());
      int digits = Math.max(old.size() - old.scale(), now.size() - now.scale());
      return ColumnType.decimal(Math.min(digits + scale, ColumnType.MAX_PRECISION), scale);
    } else if (isFloating(old) || isFloating(now)) {
      return ColumnType.DOUBLE;
    }
    return old.kind() == Kind.DECIMAL
        ? ColumnType.decimal(ColumnType.MAX_PRECISION, old.scale())
        : ColumnType.LONG;
  }

  public static boolean isFloating(ColumnType type) {
    return type.kind() == Kind.DOUBLE || type.kind() == Kind.FLOAT;
  }
}
