package io.questdb.kafka.write;

import io.questdb.kafka.row.Conversion;
import io.questdb.kafka.row.RecordSize;
import io.questdb.kafka.row.Rejection;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** A record that the task holds, until it is stored or dead-lettered. */
final class Entry {
  final SinkRecord record;
  final long payload;
  final long heap;

  /** Kafka's, in milliseconds, or -1. */
  final long timestamp;

  int rows;

  /** Its lines are a stretch of this array, which it shares with its neighbours. */
  byte[] page = Conversion.Rows.NONE.buffer();

  int start;
  int length;

  /** Its place in a batch: the latest time, in microseconds, of its partition's rows up to it. */
  long order;

  @Nullable Rejection rejection;

  /** Its partition has gone to another task, which reads it again. */
  boolean abandoned;

  Entry(SinkRecord record) {
    this.record = record;
    this.payload = RecordSize.payload(record);
    this.heap = RecordSize.heap(record, payload);
    this.timestamp = record.timestamp() == null ? -1 : record.timestamp();
  }

  /** As it was before any transform, which is what offsets are committed under. */
  TopicPartition partition() {
    return new TopicPartition(record.originalTopic(), record.originalKafkaPartition());
  }

  boolean isOf(TopicPartition partition) {
    return record.originalKafkaPartition() == partition.partition()
        && record.originalTopic().equals(partition.topic());
  }

  /** The heap that it takes once it is converted. */
  long bytes() {
    return heap + length;
  }

  long offset() {
    return record.originalKafkaOffset();
  }

  boolean hasRowsToSend() {
    return rows > 0 && rejection == null && !abandoned;
  }

  @Override
  public String toString() {
    return "topic "
        + record.originalTopic()
        + ", partition "
        + record.originalKafkaPartition()
        + ", offset "
        + offset();
  }
}
