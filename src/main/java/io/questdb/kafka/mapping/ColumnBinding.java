package io.questdb.kafka.mapping;

import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
import org.jspecify.annotations.Nullable;

/** A column as the row mapper fills it. */
final class ColumnBinding {
  final Column column;
  final ColumnType type;
  final RowWriter.CellWriter cell;

  /** Set where the column takes its value from Kafka. */
  @Nullable MetadataColumn metadata;

  boolean isDedupKey;

  /** The number of the last row that filled it. */
  long filledIn;

  /** The last field that filled it, to name both sides of a collision. */
  String filledBy = "";

  /** That field's parent and name, if it has no other role than to fill this column. */
  private @Nullable Object parent;

  private String name = "";

  /** The column that was filled after it, which the next row most likely fills next too. */
  @Nullable ColumnBinding successor;

  ColumnBinding(Column column, RowWriter.TableWriter table) {
    this.column = column;
    this.type = column.type();
    this.cell = table.column(column);
  }

  void notePlainSource(@Nullable Object parentIdentity, String sourceName) {
    parent = parentIdentity;
    name = sourceName;
  }

  boolean hasPlainSource(Object parentIdentity, String sourceName) {
    return parent == parentIdentity && name.equals(sourceName);
  }
}
