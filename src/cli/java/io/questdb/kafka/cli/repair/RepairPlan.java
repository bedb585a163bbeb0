package io.questdb.kafka.cli.repair;

import io.questdb.kafka.cli.compare.Row;
import io.questdb.kafka.cli.compare.Sorter;
import io.questdb.kafka.cli.compare.Verdict;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** The rows to write, in the order of table, time and keys. It is made from verdicts alone. */
public final class RepairPlan implements AutoCloseable {
  private static final int SORTER_BYTES = 8 << 20;
  private static final int BATCH_BYTES = 1 << 20;
  private static final int BATCH_ROWS = 5000;
  private static final int TRAILER = Long.BYTES + Integer.BYTES + 1;

  private final Sorter sorter = new Sorter(SORTER_BYTES);
  private final boolean overwrites;
  private long size;

  /**
   * One row to write, provided that the table is still as its {@link Verdict} found it.
   *
   * @param overwrites whether it replaces values that no record gives
   */
  record Write(Row row, long fingerprint, int neighbours, boolean overwrites) {}

  public RepairPlan(boolean overwrites) {
    this.overwrites = overwrites;
  }

  public void consider(Verdict verdict) {
    boolean differs = verdict.kind() == Verdict.Kind.DIFFERENT;
    if (verdict.remedy() != null && (overwrites || !differs)) {
      add(new Write(verdict.remedy(), verdict.fingerprint(), verdict.neighbours(), differs));
    }
  }

  /** For a row with its time of arrival, which no look at the table could find. */
  public void addUnchecked(Row row) {
    add(new Write(row, 0, Verdict.UNCOUNTED, false));
  }

  private void add(Write write) {
    size++;
    sorter.add(
        ByteBuffer.allocate(write.row.bytes.length + TRAILER)
            .put(write.row.bytes)
            .putLong(write.fingerprint)
            .putInt(write.neighbours)
            .put((byte) (write.overwrites ? 1 : 0))
            .array());
  }

  long size() {
    return size;
  }

  void forEach(Consumer<Write> visitor) {
    sorter.forEach(
        entry -> {
          int length = entry.length - TRAILER;
          visitor.accept(
              new Write(
                  new Row(Arrays.copyOf(entry, length)),
                  ByteBuffer.wrap(entry).getLong(length),
                  ByteBuffer.wrap(entry).getInt(length + Long.BYTES),
                  entry[entry.length - 1] == 1));
        });
  }

  /** Each batch is for one table. */
  void forEachBatch(Consumer<List<Write>> visitor) {
    List<Write> batch = new ArrayList<>();
    int[] bytes = {0};
    forEach(
        write -> {
          if (!batch.isEmpty()
              && (batch.size() >= BATCH_ROWS
                  || bytes[0] >= BATCH_BYTES
                  || batch.get(0).row.table() != write.row.table())) {
            visitor.accept(List.copyOf(batch));
            batch.clear();
            bytes[0] = 0;
          }
          batch.add(write);
          bytes[0] += write.row.bytes.length;
        });
    if (!batch.isEmpty()) {
      visitor.accept(batch);
    }
  }

  @Override
  public void close() {
    sorter.close();
  }
}
