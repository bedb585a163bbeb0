package io.questdb.kafka.cli.rebuild;

import io.questdb.kafka.cli.compare.Partitions;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.time.EpochUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Takes the records' rows, to be paired with the old ones. */
final class RecordRows implements TopicRows.Sink, RowWriter {
  private final RowCodec codec;
  private final Partitions partitions;
  private final Staging staging;
  private final Consumer<SortedRow> visitor;

  /** Of the record in hand, whose coordinates they are yet to get. */
  private final List<SortedRow> rows = new ArrayList<>();

  private int size;

  RecordRows(RowCodec codec, Partitions partitions, Staging staging, Consumer<SortedRow> visitor) {
    this.codec = codec;
    this.partitions = partitions;
    this.staging = staging;
    this.visitor = visitor;
  }

  @Override
  public RowWriter writer() {
    return this;
  }

  @Override
  public Table table() {
    return staging.table();
  }

  @Override
  public void add(ConsumerRecord<?, ?> record, int count, TableChange change, boolean isDue) {
    staging.grow(change);
    for (SortedRow row : rows) {
      visitor.accept(
          new SortedRow(
              isDue ? SortedRow.Kind.RECORD : SortedRow.Kind.PENDING,
              row.time(),
              partitions.number(record),
              record.offset(),
              row.index(),
              record.timestamp(),
              row.valuesHash(),
              row.keysHash(),
              row.inexact(),
              row.cells(),
              row.foreign()));
    }
  }

  @Override
  public void clear() {
    rows.clear();
    size = 0;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public TableWriter table(Table table, Column timeColumn) {
    return new TableWriter() {
      @Override
      public CellWriter column(Column column) {
        return codec.cells.writer(column);
      }

      @Override
      public void beginRow() {
        codec.cells.clear();
      }

      @Override
      public void endRow(long time, EpochUnit unit) {
        size += codec.cells.size() / 2;
        codec.foreign.andNot(codec.cells.filled);
        rows.add(
            codec.row(
                SortedRow.Kind.RECORD,
                time,
                Partitions.NONE,
                -1,
                rows.size(),
                -1,
                RowCodec.NOTHING));
      }

      @Override
      public void endRowAtArrival() {
        throw new IllegalStateException("a rebuilt row has a time");
      }
    };
  }
}
