package io.questdb.kafka.cli.compare;

import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.time.EpochUnit;
import java.util.function.Consumer;

/** Takes the cells of a table's rows, and notes which record each row says that it is of. */
final class StoredRows implements RowWriter.TableWriter {
  private final CheckedTable table;
  private final Cells cells;
  private final Partitions partitions;
  private final Consumer<Row> visitor;
  private final int topic;
  private final int partition;
  private final int offset;
  private final int timestamp;

  StoredRows(CheckedTable table, Cells cells, Partitions partitions, Consumer<Row> visitor) {
    this.table = table;
    this.cells = cells;
    this.partitions = partitions;
    this.visitor = visitor;
    topic = cells.number(MetadataColumn.TOPIC.column);
    partition = cells.number(MetadataColumn.PARTITION.column);
    offset = cells.number(MetadataColumn.OFFSET.column);
    timestamp = cells.number(MetadataColumn.TIMESTAMP.column);
  }

  @Override
  public RowWriter.CellWriter column(Column column) {
    return cells.writer(column);
  }

  @Override
  public void beginRow() {
    cells.clear();
  }

  @Override
  public void endRow(long time, EpochUnit unit) {
    long inPartition = cells.count(partition);
    long atOffset = cells.count(offset);
    int number =
        inPartition < 0 || atOffset < 0
            ? Partitions.NONE
            : partitions.find(cells.text(topic), (int) inPartition);
    Row row =
        Row.of(
            table.layout,
            time,
            cells,
            new Row.Source(Row.Role.STORED, number, atOffset, cells.count(timestamp)),
            0);
    if (row.otherCells().hasRemaining()) {
      table.foreign.or(cells.filled);
      table.foreign.andNot(table.compared);
    }
    visitor.accept(row);
  }

  @Override
  public void endRowAtArrival() {
    throw new IllegalStateException("a stored row has a time");
  }
}
