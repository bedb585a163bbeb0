package io.questdb.kafka.cli.rebuild;

import io.questdb.kafka.cli.compare.Cells;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Table;
import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** Turns the open row of some cells into a {@link SortedRow}, and that into a line. */
final class RowCodec {
  static final ByteBuffer NOTHING = ByteBuffer.allocate(0);

  final Cells cells = new Cells();

  /** The old columns that no record has filled so far. */
  final BitSet foreign = new BitSet();

  /** The natural keys that the old table did not have. */
  final BitSet addedKeys = new BitSet();

  private final BitSet values = new BitSet();
  private final BitSet keys = new BitSet();

  RowCodec(Shape shape) {
    shape.unfilled().forEach(key -> foreign.set(cells.number(key)));
    shape
        .table()
        .columns()
        .forEach(
            (key, column) ->
                values.set(
                    cells.number(key),
                    shape.old().columns().containsKey(key)
                        && MetadataColumn.of(key) == null
                        && !column.type().asAutoCreated().isTimestamp()));
    keysOf(shape).forEach(key -> keys.set(cells.number(key)));
    keysOf(shape)
        .filter(
            key ->
                shape.hasNaturalKeys()
                    && !key.equals(shape.creation().timeColumn())
                    && !shape.old().dedupKeys().contains(key))
        .forEach(key -> addedKeys.set(cells.number(key)));
  }

  /** Where neither table has natural keys, symbols tell one series from another. */
  private static Stream<String> keysOf(Shape shape) {
    if (shape.hasNaturalKeys()) {
      return shape.table().dedupKeys().stream();
    }
    Table old = shape.old();
    Stream<String> keys =
        old.dedupKeys().isEmpty() || old.dedupKeys().contains(MetadataColumn.OFFSET.column)
            ? old.columns().values().stream()
                .filter(column -> column.type().equals(ColumnType.SYMBOL))
                .map(Column::key)
            : old.dedupKeys().stream();
    return keys.filter(key -> MetadataColumn.of(key) == null && !shape.unfilled().contains(key));
  }

  SortedRow row(
      SortedRow.Kind kind,
      long time,
      int partition,
      long offset,
      int index,
      long timestamp,
      ByteBuffer inexact) {
    return new SortedRow(
        kind,
        time,
        partition,
        offset,
        index,
        timestamp,
        cells.hash(column -> values.get(column) && !foreign.get(column)),
        cells.hash(keys::get),
        inexact,
        copy(column -> !foreign.get(column)),
        copy(foreign::get));
  }

  ByteBuffer cell(Column column, long value) {
    cells.clear();
    cells.writer(column).longValue(value);
    return copy(any -> true);
  }

  private ByteBuffer copy(IntPredicate columns) {
    ByteBuffer copy = ByteBuffer.allocate(cells.size());
    cells.copyTo(copy, columns);
    return copy.flip();
  }
}
