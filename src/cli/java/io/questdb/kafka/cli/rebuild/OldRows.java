package io.questdb.kafka.cli.rebuild;

import io.questdb.kafka.cli.compare.Cells;
import io.questdb.kafka.cli.compare.Partitions;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.mapping.plan.TableRules;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.time.EpochUnit;
import io.questdb.kafka.time.InvalidTimeException;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.Value;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.BitSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes the old table's rows, and casts them to the new one. */
final class OldRows implements RowWriter.TableWriter {
  private final Shape shape;
  private final Table table;
  private final TableRules rules;
  private final RowCodec codec;
  private final Partitions partitions;
  private final Consumer<SortedRow> visitor;

  private final BitSet inexact = new BitSet();

  /** The row's time, where an ordinary column of the old table has it. */
  private @Nullable Instant movedTime;

  OldRows(
      Shape shape,
      TableConfig options,
      RowCodec codec,
      Partitions partitions,
      Consumer<SortedRow> visitor) {
    this.shape = shape;
    this.codec = codec;
    this.partitions = partitions;
    this.visitor = visitor;
    table = shape.table();
    rules = new TableRules(options, 0, new Warnings(warning -> {}));
  }

  @Override
  public RowWriter.CellWriter column(Column old) {
    Column column = table.columns().get(old.key());
    if (column == null) {
      return new Cast(old.type(), leftOut -> {});
    }
    int number = codec.cells.number(column.key());
    if (column.key().equals(table.timeColumn())) {
      return new Cast(old.type(), value -> moveTime(number, value));
    }
    RowWriter.CellWriter cell = codec.cells.writer(column);
    return column.type().equals(old.type())
        ? cell
        : new Cast(old.type(), value -> cast(cell, number, column.type(), value));
  }

  private void moveTime(int number, Value value) {
    try {
      movedTime = TimestampConverter.designated(rules.times.ofRow(value), shape.unit());
    } catch (InvalidTimeException e) {
      inexact.set(number);
    }
  }

  private void cast(RowWriter.CellWriter cell, int number, ColumnType type, Value value) {
    if (!rules.coercer.isNullIn(type, value) && !write(cell, type, value)) {
      inexact.set(number);
      if (type.kind() == ColumnType.Kind.DECIMAL
          && (value.kind == Value.Kind.DOUBLE || value.kind == Value.Kind.DECIMAL)) {
        write(
            cell,
            type,
            Value.ofDecimal(
                Numbers.exact(value).setScale(type.scale(), RoundingMode.HALF_EVEN), type));
      }
    }
  }

  private boolean write(RowWriter.CellWriter cell, ColumnType type, Value value) {
    try {
      rules.coercer.write(cell, type, value, table.server());
      return true;
    } catch (TypeMismatchException e) {
      return false;
    }
  }

  @Override
  public void beginRow() {
    codec.cells.clear();
    inexact.clear();
    movedTime = null;
  }

  @Override
  public void endRow(long oldTime, EpochUnit oldUnit) {
    Instant time = movedTime != null ? movedTime : oldUnit.toInstant(oldTime, null);
    Cells cells = codec.cells;
    codec.addedKeys.stream().filter(key -> !cells.filled.get(key)).forEach(inexact::set);
    long partition = count(MetadataColumn.PARTITION);
    long offset = count(MetadataColumn.OFFSET);
    int number =
        partition < 0 || offset < 0
            ? Partitions.NONE
            : partitions.find(
                cells.text(cells.number(MetadataColumn.TOPIC.column)), (int) partition);
    visitor.accept(
        codec.row(
            SortedRow.Kind.OLD,
            shape.unit().count(time),
            number,
            offset,
            (int) count(MetadataColumn.INDEX),
            count(MetadataColumn.TIMESTAMP),
            ByteBuffer.wrap(inexact.toByteArray())));
  }

  private long count(MetadataColumn column) {
    return codec.cells.count(codec.cells.number(column.column));
  }

  @Override
  public void endRowAtArrival() {
    throw new IllegalStateException("a stored row has a time");
  }
}
