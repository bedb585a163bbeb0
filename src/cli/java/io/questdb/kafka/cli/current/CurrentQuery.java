package io.questdb.kafka.cli.current;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.mapping.plan.Field;
import io.questdb.kafka.mapping.plan.FieldTree;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** The query that gives each key's newest row, with what that row left unchanged filled in. */
final class CurrentQuery {
  private final Table table;
  private final List<String> by;
  private final String time;
  private final String isDelete;
  private final boolean hasUnchanged;
  private final List<Column> shown;

  CurrentQuery(Table table, List<String> by) {
    this.table = table;
    this.by = by;
    time = Names.sql(Objects.requireNonNull(table.columns().get(table.timeColumn())).name());
    isDelete =
        DeleteMark.in(table).stream()
            .map(DeleteMark::sql)
            .reduce((a, b) -> a + " OR " + b)
            .orElse("false");
    hasUnchanged = has(FieldTree.UNCHANGED);
    shown =
        table.columns().values().stream()
            .filter(column -> column.type().kind() != ColumnType.Kind.UNWRITABLE)
            .filter(
                column ->
                    !List.of(FieldTree.UNCHANGED, MetadataColumn.DELETED.column)
                        .contains(column.key()))
            .toList();
  }

  /** Its own names are short, since a statement must fit in a URL. */
  String sql() {
    return "WITH recent AS (\n"
        + recent()
        + "), aged AS (\n"
        + aged()
        + (hasUnchanged
            ? filledIn()
            : ")\nSELECT "
                + Names.sql(shown.stream().map(Column::name).toList())
                + "\nFROM aged WHERE _age = 1 AND NOT _deleted");
  }

  /** A window holds its rows in memory, so it gets only those since each key's last whole row. */
  private String recent() {
    return """
      SELECT c.* FROM %1$s c
      JOIN (SELECT %2$s, max(%3$s) AS _since FROM %1$s) k ON %4$s
      WHERE k._since IS NULL OR c.%5$s >= k._since
    """
        .formatted(
            Names.sql(table.name()),
            Names.sql(by),
            hasUnchanged
                ? "CASE WHEN " + FieldTree.UNCHANGED + " IS NULL THEN " + time + " END"
                : time,
            by.stream()
                .map(Names::sql)
                .map(key -> "c." + key + " = k." + key)
                .collect(joining(" AND ")),
            time);
  }

  private String aged() {
    boolean hasOffset = has(MetadataColumn.OFFSET.column);
    List<String> order =
        new ArrayList<>(List.of(time, hasOffset ? MetadataColumn.OFFSET.column : "_stored"));
    if (has(MetadataColumn.INDEX.column)) {
      order.add(MetadataColumn.INDEX.column);
    }
    return """
      SELECT *, (%s) AS _deleted,
        row_number() OVER (PARTITION BY %s ORDER BY %s DESC) AS _age
      FROM %s
    """
        .formatted(
            isDelete,
            Names.sql(by),
            String.join(" DESC, ", order),
            hasOffset ? "recent" : "(SELECT *, row_number() OVER () AS _stored FROM recent)");
  }

  /** A column comes from the newest row that did not leave it unchanged, since the last delete. */
  private String filledIn() {
    List<String> sources = new ArrayList<>(List.of("*"));
    List<String> cells = new ArrayList<>();
    for (Column column : shown) {
      String name = Names.sql(column.name());
      if (by.contains(column.name())) {
        cells.add(name);
      } else if (column.key().equals(table.timeColumn())
          || MetadataColumn.of(column.key()) != null) {
        cells.add(valueAt("1", column) + " AS " + name);
      } else {
        String source = "_" + sources.size();
        sources.add(
            "min(CASE WHEN %s THEN _age END) OVER (PARTITION BY %s) AS %s"
                .formatted(isChanged(column), Names.sql(by), source));
        // With no source, only the newest row's null marker says that the value is unknown.
        cells.add(
            valueAt(subject(column).equals(column) ? source : "coalesce(" + source + ", 1)", column)
                + " AS "
                + name);
      }
    }
    return """
    ), listed AS (
      SELECT *, concat(',', lower(%s), ',') AS _kept,
        min(CASE WHEN _deleted THEN _age END) OVER (PARTITION BY %s) AS _deleted_age
      FROM aged
    ), sourced AS (
      SELECT %s
      FROM listed WHERE _deleted_age IS NULL OR _age < _deleted_age
    )
    SELECT %s
    FROM sourced\
    """
        .formatted(
            FieldTree.UNCHANGED,
            Names.sql(by),
            String.join(",\n    ", sources),
            String.join(",\n  ", cells));
  }

  /** A column is listed by its own name, or by that of the object that it was flattened from. */
  private String isChanged(Column column) {
    String own = subject(column).key();
    return IntStream.rangeClosed(1, own.length())
        .filter(
            end -> end == own.length() || (own.charAt(end) == '_' && !has(own.substring(0, end))))
        .mapToObj(end -> own.substring(0, end).replaceAll("[\\p{Punct}&&[^_]]", "\\\\$0"))
        .collect(joining("|", "_kept !~ ',(", "),'"));
  }

  /** The column that a null marker speaks for, or else the column itself. */
  private Column subject(Column column) {
    Column marked = table.columns().get(column.key().replaceFirst(Field.NULL_MARKER + "$", ""));
    return marked != null && !marked.type().hasNull() ? marked : column;
  }

  /** For some types first_not_null is missing or finds no NULL, so they travel as another. */
  private static String valueAt(String age, Column column) {
    String carrier =
        !column.type().hasNull()
            ? "::INT"
            : column.type().kind() == ColumnType.Kind.LONG256 ? "::VARCHAR" : "";
    return "first_not_null(CASE WHEN _age = %s THEN %s%s END)%s"
        .formatted(
            age, Names.sql(column.name()), carrier, carrier.isEmpty() ? "" : "::" + column.type());
  }

  private boolean has(String key) {
    return table.columns().containsKey(key);
  }
}
