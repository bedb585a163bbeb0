package io.questdb.kafka.cli.rebuild;

import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.time.EpochUnit;

/** Passes on the rows of one table, and counts them. */
final class OneTable implements RowWriter {
  int count;
  long lastTime;

  private final String key;
  private final RowWriter out;
  private final RowCollector others = new RowCollector();

  OneTable(String key, RowWriter out) {
    this.key = key;
    this.out = out;
  }

  @Override
  public void clear() {
    count = 0;
    out.clear();
    others.clear();
  }

  @Override
  public int size() {
    return out.size() + others.size();
  }

  @Override
  public TableWriter table(Table table, Column timeColumn) {
    return table.key().equals(key)
        ? counting(out.table(table, timeColumn))
        : others.table(table, timeColumn);
  }

  private TableWriter counting(TableWriter writer) {
    return new TableWriter() {
      @Override
      public CellWriter column(Column column) {
        return writer.column(column);
      }

      @Override
      public void beginRow() {
        writer.beginRow();
      }

      @Override
      public void endRow(long time, EpochUnit unit) {
        writer.endRow(time, unit);
        count++;
        lastTime = time;
      }

      @Override
      public void endRowAtArrival() {
        throw new IllegalStateException("the row would get the present time");
      }
    };
  }
}
