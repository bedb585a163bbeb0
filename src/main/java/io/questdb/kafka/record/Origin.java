package io.questdb.kafka.record;

import org.apache.kafka.connect.sink.SinkRecord;

/** Where a record was in Kafka, before any transform. */
public record Origin(String topic, int partition, long offset) {
  public static Origin of(SinkRecord record) {
    return new Origin(
        record.originalTopic(), record.originalKafkaPartition(), record.originalKafkaOffset());
  }

  @Override
  public String toString() {
    return topic + ":" + partition + ":" + offset;
  }
}
