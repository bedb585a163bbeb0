package io.questdb.kafka.cli.verify;

import io.questdb.kafka.cli.client.Topics;
import io.questdb.kafka.cli.compare.CheckedTable;
import io.questdb.kafka.cli.compare.Comparison;
import io.questdb.kafka.cli.compare.Partitions;
import io.questdb.kafka.cli.compare.Row;
import io.questdb.kafka.cli.compare.Sorter;
import io.questdb.kafka.cli.compare.Verdict;
import io.questdb.kafka.record.Origin;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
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
    OWN_ROW,
    STRAY_ROW,
    DEAD_LETTER,
    REJECTED
  }

  private static final long QUARTER_HOUR = 900;
  private static final long WIDEST_ZONE_SHIFT = 26 * 3600;

  private final Comparison comparison;
  private final Partitions partitions;
  private final Sorter sorter = new Sorter(SORTER_BYTES);
  private final Map<TopicPartition, Long> straysFrom = new HashMap<>();
  private final Map<TopicPartition, Long> straysTo = new HashMap<>();

  private boolean hasUndatedStray;

  OffsetMatching(Comparison comparison) {
    this.comparison = comparison;
    partitions = comparison.partitions;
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
    hasUndatedStray |= row.timestamp() < 0;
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
   * taken the record, or if it is of an earlier topic of that name.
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
    if (hasUndatedStray) {
      comparison.judge(
          verdict -> {
            if (verdict.kind() == Verdict.Kind.MATCHED) {
              add(
                  verdict.row().partition(),
                  verdict.row().offset(),
                  Mark.OWN_ROW,
                  verdict.row().bytes);
            }
          });
    }
    List<Row> own = new ArrayList<>();
    Map<Mark, Entry> latest = new EnumMap<>(Mark.class);
    sorter.forEach(
        bytes -> {
          Entry entry = Entry.of(bytes);
          if (!entry.isAt(latest.get(Mark.OWN_ROW))) {
            own.clear();
          }
          latest.put(entry.mark, entry);
          Entry record = latest.get(Mark.RECORD);
          if (entry.mark == Mark.REJECTED && !entry.isAt(latest.get(Mark.DEAD_LETTER))) {
            lost.add(entry.partition, entry.offset);
          } else if (entry.mark == Mark.OWN_ROW) {
            own.add(entry.row());
          } else if (entry.mark == Mark.STRAY_ROW && record != null && entry.isAt(record)) {
            Row row = entry.row();
            if (row.timestamp() < 0
                ? own.isEmpty() || own.stream().anyMatch(other -> isSameReading(row, other))
                : row.timestamp() == record.detail.getLong(record.detail.position())) {
              unexpected.accept(new Verdict(Verdict.Kind.UNEXPECTED, row, null, null, 0));
            }
          }
        });
  }

  /** For a row with no Kafka timestamp, beside the row that its offset's record has. */
  private boolean isSameReading(Row stray, Row own) {
    CheckedTable table = comparison.table(stray);
    long shift =
        Duration.between(table.instant(stray.time()), comparison.table(own).instant(own.time()))
            .abs()
            .toSeconds();
    return stray.valuesHash() == own.valuesHash()
        || (table.hasTimesAmongValues() && shift % QUARTER_HOUR == 0 && shift <= WIDEST_ZONE_SHIFT);
  }

  private record Entry(int partition, long offset, Mark mark, ByteBuffer detail) {
    static Entry of(byte[] bytes) {
      ByteBuffer in = ByteBuffer.wrap(bytes);
      return new Entry(in.getInt(), in.getLong(), MARKS.get(in.get()), in);
    }

    Row row() {
      byte[] bytes = new byte[detail.remaining()];
      detail.get(detail.position(), bytes);
      return new Row(bytes);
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
