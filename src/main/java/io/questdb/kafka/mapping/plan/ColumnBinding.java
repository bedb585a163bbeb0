package io.questdb.kafka.mapping.plan;

import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
import org.jspecify.annotations.Nullable;

/** A column as the row mapper fills it. */
public final class ColumnBinding {
  public final Column column;
  public final ColumnType type;
  public final RowWriter.CellWriter cell;

  /** Set where the column takes its value from Kafka. */
  public @Nullable MetadataColumn metadata;

  public boolean isDedupKey;

  /** The number of the last row that filled it. */
  public long filledIn;

  /** The number of the last row that had an explicit null for it. */
  public long markedIn;

  /** The last field that filled it, to name both sides of a collision. */
  public String filledBy = "";

  /** That field's parent and name, if it has no other role than to fill this column. */
  private @Nullable Object parent;

  private String name = "";

  /** The column that was filled after it, which the next row most likely fills next too. */
  public @Nullable ColumnBinding successor;

  public ColumnBinding(Column column, RowWriter.TableWriter table) {
    this.column = column;
    this.type = column.type();
    this.cell = table.column(column);
  }

  public void notePlainSource(@Nullable Object parentIdentity, String sourceName) {
    parent = parentIdentity;
    name = sourceName;
  }

  public boolean hasPlainSource(Object parentIdentity, String sourceName) {
    return parent == parentIdentity && name.equals(sourceName);
  }
}
