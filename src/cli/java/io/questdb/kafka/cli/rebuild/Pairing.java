package io.questdb.kafka.cli.rebuild;

import io.questdb.kafka.cli.compare.Partitions;
import io.questdb.kafka.cli.compare.Sorter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells which old rows are those of records that Kafka has, by their Kafka coordinates or by their
 * values. A record's row takes over its old row's foreign cells.
 */
final class Pairing implements AutoCloseable {
  private static final int SORTER_BYTES = 24 << 20;
  private static final int MAX_GROUP_BYTES = 16 << 20;

  /**
   * What is known of the topics. Times are in the new table's unit.
   *
   * @param fate of the record whose coordinates an old row has
   * @param wholeFrom from when they gave every row
   */
  record Topic(
      Function<SortedRow, RecordFates.Fate> fate,
      long firstTime,
      long wholeFrom,
      long widestShift) {}

  private final Sorter sorter = new Sorter(SORTER_BYTES);
  private final boolean byValues;

  Pairing(boolean byValues) {
    this.byValues = byValues;
  }

  void add(SortedRow row) {
    sorter.add(
        byValues
            ? row.bytes(row.valuesHash(), 0, row.time())
            : row.bytes(row.partition(), row.offset(), row.time()));
  }

  /** Gives the records' rows, and the old rows that no record accounts for. */
  void pair(Topic topic, Counts counts, Consumer<SortedRow> out) {
    Group group = new Group(topic, counts, out);
    sorter.forEach(group::add);
    group.finish();
  }

  /** The rows with equal coordinates or values, in the order of their times. */
  private final class Group {
    private final Topic topic;
    private final Counts counts;
    private final Consumer<SortedRow> out;
    private final List<SortedRow> records = new ArrayList<>();
    private final List<SortedRow> old = new ArrayList<>();
    private byte[] last = new byte[2 * Long.BYTES];
    private long lastTime;
    private long bytes;

    Group(Topic topic, Counts counts, Consumer<SortedRow> out) {
      this.topic = topic;
      this.counts = counts;
      this.out = out;
    }

    void add(byte[] entry) {
      SortedRow row = SortedRow.of(entry);
      if (!SortedRow.sameGroup(last, entry)
          || (bytes > MAX_GROUP_BYTES && row.time() != lastTime)) {
        finish();
      }
      last = entry;
      lastTime = row.time();
      bytes += row.size();
      if (!row.kind().isOld()) {
        records.add(row);
      } else if (byValues != (row.partition() == Partitions.NONE)) {
        out.accept(row);
      } else if (byValues) {
        old.add(row);
      } else {
        switch (topic.fate.apply(row)) {
          case GONE -> out.accept(row);
          case ROWS -> old.add(row);
          case SKIPPED -> counts.dropped++;
          case REJECTED ->
              counts.lose("The config now rejects their records. Run preview to see why");
        }
      }
    }

    void finish() {
      old.stream().filter(this::isOfEarlierTopic).forEach(out);
      old.removeIf(this::isOfEarlierTopic);
      List<SortedRow> unpaired = new ArrayList<>();
      Deque<SortedRow> leftOver = new ArrayDeque<>();
      int next = 0;
      for (SortedRow record : records) {
        for (; next < old.size() && old.get(next).time() < record.time(); next++) {
          leftOver.add(old.get(next));
        }
        if (next < old.size() && old.get(next).time() == record.time()) {
          emit(record, old.get(next++));
        } else if (record.kind() == SortedRow.Kind.RECORD || !byValues) {
          unpaired.add(record);
        } else {
          out.accept(record);
        }
      }
      leftOver.addAll(old.subList(next, old.size()));
      // From the newest back, since it is the oldest rows whose records Kafka has deleted.
      for (int i = unpaired.size() - 1; i >= 0; i--) {
        SortedRow record = unpaired.get(i);
        while (!leftOver.isEmpty()
            && !mayBeOf(leftOver.getLast(), record)
            && leftOver.getLast().time() > record.time()) {
          settle(leftOver.removeLast());
        }
        emit(
            record,
            !leftOver.isEmpty() && mayBeOf(leftOver.getLast(), record)
                ? leftOver.removeLast()
                : null);
      }
      leftOver.forEach(this::settle);
      records.clear();
      old.clear();
      bytes = 0;
    }

    /** A topic that is made again repeats its offsets. */
    private boolean isOfEarlierTopic(SortedRow row) {
      return !byValues
          && row.timestamp() >= 0
          && !records.isEmpty()
          && row.timestamp() != records.get(0).timestamp();
    }

    /** Another time field or unit moves rows further than a zone does. */
    private boolean mayBeOf(SortedRow row, SortedRow record) {
      return byValues
          ? records.size() == old.size()
              || Math.abs(row.time() - record.time()) <= topic.widestShift
          : row.timestamp() >= 0 || row.valuesHash() == record.valuesHash();
    }

    private void emit(SortedRow record, @Nullable SortedRow former) {
      out.accept(
          former == null || record.kind() != SortedRow.Kind.RECORD
              ? record
              : record.as(
                  former.time() == record.time() ? SortedRow.Kind.PAIRED : SortedRow.Kind.MOVED,
                  former.foreign()));
    }

    /** With no records, the row's own has gone straight to the new table. */
    private void settle(SortedRow row) {
      if (byValues
          ? isDouble(row)
          : records.stream()
              .anyMatch(record -> mayBeOf(row, record) || record.time() == row.time())) {
        counts.dropped++;
      } else if (byValues || !records.isEmpty()) {
        out.accept(row.as(SortedRow.Kind.UNEXPLAINED, row.foreign()));
      }
    }

    /** Of a record that has a row already, as after a replay, or one under another zone. */
    private boolean isDouble(SortedRow row) {
      int at = Collections.binarySearch(records, row, Comparator.comparingLong(SortedRow::time));
      boolean mayBeOlder =
          row.time() < topic.wholeFrom || (row.time() < topic.firstTime && records.size() > 1);
      return at >= 0
          || (!mayBeOlder
              && IntStream.of(-at - 2, -at - 1)
                  .anyMatch(
                      near ->
                          near >= 0
                              && near < records.size()
                              && Math.abs(records.get(near).time() - row.time())
                                  <= topic.widestShift));
    }
  }

  @Override
  public void close() {
    sorter.close();
  }
}
