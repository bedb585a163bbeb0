package io.questdb.kafka.cli.verify;

import io.questdb.kafka.cli.compare.Sorter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Matches by offset what cannot be matched by time: stored rows with the records whose coordinates
 * they have, and rejected records with their dead letters.
 */
final class VerifiedOffsets implements AutoCloseable {
  private static final List<Mark> MARKS = List.of(Mark.values());

  private static final int SORTER_BYTES = 8 << 20;

  /** What an entry says of its offset. At one offset they sort in this order. */
  private enum Mark {
    RUN_OF_RECORDS,
    DEAD_LETTER,
    REJECTED,
    STRAY_ROW
  }

  private final List<TopicPartition> partitions;
  private final Map<TopicPartition, Integer> numbers = new HashMap<>();
  private final Sorter sorter = new Sorter(SORTER_BYTES);
  private final LongSummaryStatistics[] ranges;

  /** By partition, where the verified offsets that have no gap so far begin. */
  private final long[] runStarts;

  /** Takes what the matching finds. */
  interface Listener {
    void unexpected(int table, int partition, long offset, long time);

    void lost(int partition, long offset);
  }

  VerifiedOffsets(List<TopicPartition> partitions) {
    this.partitions = partitions;
    partitions.forEach(partition -> numbers.put(partition, numbers.size()));
    ranges =
        Stream.generate(LongSummaryStatistics::new)
            .limit(partitions.size())
            .toArray(LongSummaryStatistics[]::new);
    runStarts = new long[partitions.size()];
  }

  /** Negative for a partition that is not read. Without a topic, there must be just one. */
  int numberOf(@Nullable String topic, int partition) {
    boolean oneTopic =
        partitions.get(0).topic().equals(partitions.get(partitions.size() - 1).topic());
    return numbers.getOrDefault(
        new TopicPartition(
            topic == null && oneTopic ? partitions.get(0).topic() : topic, partition),
        -1);
  }

  String describe(int number) {
    return partitions.get(number).topic() + ", partition " + partitions.get(number).partition();
  }

  TopicPartition partition(int number) {
    return partitions.get(number);
  }

  void verified(int partition, long offset) {
    if (ranges[partition].getMax() != offset - 1) {
      endRun(partition);
      runStarts[partition] = offset;
    }
    ranges[partition].accept(offset);
  }

  private void endRun(int partition) {
    if (ranges[partition].getCount() > 0) {
      add(partition, runStarts[partition], Mark.RUN_OF_RECORDS, 0, ranges[partition].getMax());
    }
  }

  void forEachRange(BiConsumer<TopicPartition, LongSummaryStatistics> visitor) {
    IntStream.range(0, ranges.length)
        .filter(i -> ranges[i].getCount() > 0)
        .forEach(i -> visitor.accept(partitions.get(i), ranges[i]));
  }

  void rejected(int partition, long offset) {
    add(partition, offset, Mark.REJECTED, 0, 0);
  }

  void deadLetter(int partition, long offset) {
    add(partition, offset, Mark.DEAD_LETTER, 0, 0);
  }

  /** A stored row that no record gives. */
  void stray(Row row) {
    add(row.partition(), row.offset(), Mark.STRAY_ROW, row.table(), row.time());
  }

  private void add(int partition, long offset, Mark mark, int table, long detail) {
    if (partition >= 0
        && offset >= ranges[partition].getMin()
        && offset <= ranges[partition].getMax()) {
      sorter.add(
          ByteBuffer.allocate(25)
              .putInt(partition)
              .putLong(offset)
              .put((byte) MARKS.indexOf(mark))
              .putInt(table)
              .putLong(detail)
              .array());
    }
  }

  void match(Listener listener) {
    IntStream.range(0, ranges.length).forEach(this::endRun);
    long[] runEnds = new long[ranges.length];
    long[] lastLetters = new long[ranges.length];
    Arrays.fill(runEnds, -1);
    Arrays.fill(lastLetters, -1);
    sorter.forEach(
        bytes -> {
          ByteBuffer entry = ByteBuffer.wrap(bytes);
          int partition = entry.getInt();
          long offset = entry.getLong();
          Mark mark = MARKS.get(entry.get());
          int table = entry.getInt();
          if (mark == Mark.RUN_OF_RECORDS) {
            runEnds[partition] = entry.getLong();
          } else if (mark == Mark.DEAD_LETTER) {
            lastLetters[partition] = offset;
          } else if (mark == Mark.REJECTED && lastLetters[partition] != offset) {
            listener.lost(partition, offset);
          } else if (mark == Mark.STRAY_ROW && offset <= runEnds[partition]) {
            listener.unexpected(table, partition, offset, entry.getLong());
          }
        });
  }

  @Override
  public void close() {
    sorter.close();
  }
}
