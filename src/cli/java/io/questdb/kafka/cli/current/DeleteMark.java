package io.questdb.kafka.cli.current;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.catalog.Ddl;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.List;
import java.util.stream.Stream;

/** The values of a column that make a row a delete. */
public record DeleteMark(String column, List<String> values) {
  static final DeleteMark TOMBSTONE =
      new DeleteMark(MetadataColumn.DELETED.column, List.of("true"));

  /** The surest first: beside cdc_op, a column named op is the source table's own. */
  private static final List<DeleteMark> OF_EVENTS =
      List.of(
          new DeleteMark("cdc_op", List.of("delete")),
          new DeleteMark("__deleted", List.of("true")),
          new DeleteMark("__op", List.of("d")),
          new DeleteMark("operationType", List.of("delete")),
          new DeleteMark("op", List.of("d", "delete")));

  static List<DeleteMark> in(Table table) {
    return Stream.concat(
            OF_EVENTS.stream().filter(mark -> mark.isIn(table)).limit(1),
            Stream.of(TOMBSTONE).filter(mark -> mark.isIn(table)))
        .toList();
  }

  /** Whether the message says that it is a delete. */
  public static boolean marks(Value message) {
    return OF_EVENTS.stream()
        .anyMatch(mark -> mark.values.contains(ValueText.of(message.get(mark.column))));
  }

  private boolean isIn(Table table) {
    return table.columns().containsKey(Names.key(column));
  }

  String sql() {
    return Names.sql(column)
        + "::VARCHAR IN "
        + values.stream().map(Ddl::literal).collect(joining(", ", "(", ")"));
  }

  @Override
  public String toString() {
    return column + " is " + String.join(" or ", values);
  }
}
