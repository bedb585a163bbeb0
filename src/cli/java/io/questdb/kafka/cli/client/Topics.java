package io.questdb.kafka.cli.client;

import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** A connector's topics, its consumer group and its dead letters. Offsets are by partition. */
public interface Topics {
  /** The first offsets that Kafka still has. */
  Map<TopicPartition, Long> oldest();

  /** The first offsets with this timestamp or a later one, or else the ends. */
  Map<TopicPartition, Long> firstAt(long timestamp);

  /** As far as the connector could read now. */
  Map<TopicPartition, Long> ends();

  /** Whether records lie past the ends, in or behind a transaction that is still open. */
  boolean hasOpenTransaction();

  boolean isCompacted(String topic);

  /** Empty for a connector that has never run. */
  Map<TopicPartition, OffsetAndMetadata> committed();

  /** The records that the connector would see. */
  void read(
      Map<TopicPartition, Long> from, Map<TopicPartition, Long> to, TopicReader.Visitor visitor);

  void readWithAborted(
      Map<TopicPartition, Long> from, Map<TopicPartition, Long> to, TopicReader.Visitor visitor);

  void readDeadLetters(TopicReader.Visitor visitor);
}
