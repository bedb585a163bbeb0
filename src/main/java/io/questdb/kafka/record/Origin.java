package io.questdb.kafka.record;

import org.apache.kafka.connect.sink.SinkRecord;

/**
 * Where a record was in Kafka, before any transform. A replayed dead letter keeps its first place.
 */
public record Origin(String topic, int partition, long offset) {
  /** RestoreDeadLetter's note to the task. A record's own coordinates are what Connect commits. */
  public static final String HEADER = "__questdb.replay.origin";

  public static Origin of(SinkRecord record, boolean replaying) {
    var note = replaying ? record.headers().lastWithName(HEADER) : null;
    if (note == null) {
      return new Origin(
          record.originalTopic(), record.originalKafkaPartition(), record.originalKafkaOffset());
    }
    String[] parts = note.value().toString().split(":", -1);
    return new Origin(parts[0], Integer.parseInt(parts[1]), Long.parseLong(parts[2]));
  }

  @Override
  public String toString() {
    return topic + ":" + partition + ":" + offset;
  }
}
