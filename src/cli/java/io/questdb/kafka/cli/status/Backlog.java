package io.questdb.kafka.cli.status;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;

/**
 * Counts the records that wait for a connector by reading them, since transactions' markers,
 * aborted records and compaction all leave offsets that hold no record.
 */
final class Backlog {
  /** Past this many, the rest of each partition is counted by its offsets. */
  private static final long MAX_READ_BYTES = 8 << 20;

  private static final int RECORD_OVERHEAD = 64;

  private Backlog() {}

  /** The deadline is in {@link System#nanoTime}. */
  static Status.Lag measure(
      Consumer<byte[], byte[]> consumer, Map<TopicPartition, Long> starts, long deadline) {
    Map<TopicPartition, Long> open = new HashMap<>(consumer.endOffsets(starts.keySet()));
    open.entrySet().removeIf(end -> starts.getOrDefault(end.getKey(), 0L) >= end.getValue());
    consumer.assign(List.copyOf(open.keySet()));
    open.keySet()
        .forEach(partition -> consumer.seek(partition, starts.getOrDefault(partition, 0L)));
    Set<TopicPartition> waiting = new HashSet<>();
    long records = 0;
    long unread = 0;
    long bytes = 0;
    long oldest = Long.MAX_VALUE;
    while (!open.isEmpty()) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(20))) {
        TopicPartition partition = new TopicPartition(record.topic(), record.partition());
        if (record.offset() < open.getOrDefault(partition, 0L)) {
          records++;
          bytes += RECORD_OVERHEAD + record.serializedValueSize();
          oldest = waiting.add(partition) ? Math.min(oldest, record.timestamp()) : oldest;
        }
      }
      for (TopicPartition partition : List.copyOf(open.keySet())) {
        long rest = Math.max(0, open.getOrDefault(partition, 0L) - consumer.position(partition));
        if (rest == 0 || (bytes > MAX_READ_BYTES && waiting.contains(partition))) {
          unread += rest;
          open.remove(partition);
          consumer.pause(List.of(partition));
        }
      }
      if (!open.isEmpty() && System.nanoTime() - deadline > 0) {
        throw new TimeoutException("The waiting records could not be read in time");
      }
    }
    return new Status.Lag(
        records + unread, records == 0 ? 0 : Status.age(oldest), starts.size(), unread == 0);
  }
}
