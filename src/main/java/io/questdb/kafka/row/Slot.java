package io.questdb.kafka.row;

import io.questdb.kafka.config.Column;
import io.questdb.kafka.config.ColumnType;
import org.jspecify.annotations.Nullable;

/** A column as the row builder fills it. */
final class Slot {
  final Column column;
  final ColumnType type;

  /** What goes before the value in a line. */
  final byte[] label;

  /** False for a column that the table has yet to get. */
  final boolean exists;

  /** Set where the column takes its value from Kafka. */
  @Nullable Metadata metadata;

  boolean isDedupKey;

  /** The number of the last row that filled it. */
  long filledIn;

  /** The last field that filled it, to name both sides of a collision. */
  String filledBy = "";

  Slot(Column column, boolean exists) {
    this.column = column;
    this.type = column.type();
    this.label = Lines.encode(",", column.name(), "=");
    this.exists = exists;
  }
}
