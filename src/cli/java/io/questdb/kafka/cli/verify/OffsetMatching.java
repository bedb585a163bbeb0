package io.questdb.kafka.cli.verify;

import io.questdb.kafka.cli.client.Topics;
import io.questdb.kafka.cli.compare.Partitions;
import io.questdb.kafka.cli.compare.Row;
import io.questdb.kafka.cli.compare.Sorter;
import io.questdb.kafka.cli.compare.Verdict;
import io.questdb.kafka.record.Origin;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Matches by offset what cannot be matched by time: stored rows with the records whose coordinates
 * they have, and rejected records with their dead letters.
 */
final class OffsetMatching implements AutoCloseable {
  private static final List<Mark> MARKS = List.of(Mark.values());
  private static final int SORTER_BYTES = 8 << 20;

  /** What an entry says of its offset. At one offset they sort in this order. */
  private enum Mark {
    RECORD,
    STRAY_ROW,
    DEAD_LETTER,
    REJECTED
  }

  private final Partitions partitions;
  private final Sorter sorter = new Sorter(SORTER_BYTES);
  private final Map<TopicPartition, Long> straysFrom = new HashMap<>();
  private final Map<TopicPartition, Long> straysTo = new HashMap<>();

  OffsetMatching(Partitions partitions) {
    this.partitions = partitions;
  }

  void rejected(int partition, long offset) {
    add(partition, offset, Mark.REJECTED, new byte[0]);
  }

  void deadLetter(Origin origin) {
    add(
        partitions.number(new TopicPartition(origin.topic(), origin.partition())),
        origin.offset(),
        Mark.DEAD_LETTER,
        new byte[0]);
  }

  /** A stored row that no record gives. */
  void stray(Row row) {
    straysFrom.merge(partitions.get(row.partition()), row.offset(), Math::min);
    straysTo.merge(partitions.get(row.partition()), row.offset() + 1, Math::max);
    add(row.partition(), row.offset(), Mark.STRAY_ROW, row.bytes);
  }

  private void add(int partition, long offset, Mark mark, byte[] detail) {
    if (partitions.includes(partition, offset)) {
      sorter.add(
          ByteBuffer.allocate(Integer.BYTES + Long.BYTES + 1 + detail.length)
              .putInt(partition)
              .putLong(offset)
              .put((byte) MARKS.indexOf(mark))
              .put(detail)
              .array());
    }
  }

  /**
   * A stray row is unexpected if its record is there, aborted or not. It is not if compaction has
   * taken the record, or if its Kafka timestamp shows it to be of an earlier topic of that name.
   */
  void match(
      Topics topics,
      Predicate<ConsumerRecord<?, ?>> isVerified,
      Consumer<Verdict> unexpected,
      Findings.Extent lost) {
    if (!straysTo.isEmpty()) {
      topics.readWithAborted(
          straysFrom,
          straysTo,
          record -> {
            if (isVerified.test(record)) {
              add(
                  partitions.number(record),
                  record.offset(),
                  Mark.RECORD,
                  ByteBuffer.allocate(Long.BYTES).putLong(record.timestamp()).array());
            }
            return true;
          });
    }
    Map<Mark, Entry> latest = new EnumMap<>(Mark.class);
    sorter.forEach(
        bytes -> {
          Entry entry = Entry.of(bytes);
          latest.put(entry.mark, entry);
          Entry record = latest.get(Mark.RECORD);
          if (entry.mark == Mark.REJECTED && !entry.isAt(latest.get(Mark.DEAD_LETTER))) {
            lost.add(entry.partition, entry.offset);
          } else if (entry.mark == Mark.STRAY_ROW && record != null && entry.isAt(record)) {
            Row row = new Row(Arrays.copyOfRange(bytes, entry.detail.position(), bytes.length));
            if (row.timestamp() < 0
                || row.timestamp() == record.detail.getLong(record.detail.position())) {
              unexpected.accept(new Verdict(Verdict.Kind.UNEXPECTED, row, null, null, 0));
            }
          }
        });
  }

  private record Entry(int partition, long offset, Mark mark, ByteBuffer detail) {
    static Entry of(byte[] bytes) {
      ByteBuffer in = ByteBuffer.wrap(bytes);
      return new Entry(in.getInt(), in.getLong(), MARKS.get(in.get()), in);
    }

    boolean isAt(@Nullable Entry other) {
      return other != null && other.partition == partition && other.offset == offset;
    }
  }

  @Override
  public void close() {
    sorter.close();
  }
}
