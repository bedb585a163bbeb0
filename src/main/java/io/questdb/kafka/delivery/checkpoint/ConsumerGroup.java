package io.questdb.kafka.delivery.checkpoint;

import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/** What a task needs to know of its consumer group, and Connect's API does not tell. */
public interface ConsumerGroup {
  /** For a worker that does not show its consumer. Each assignment then begins a new run. */
  ConsumerGroup UNKNOWN =
      new ConsumerGroup() {
        @Override
        public Map<TopicPartition, OffsetAndMetadata> committed(Set<TopicPartition> partitions) {
          return Map.of();
        }

        @Override
        public long logStart(TopicPartition partition) {
          return 0;
        }
      };

  /** Throws KafkaException, as does the other method, if Kafka does not answer. */
  Map<TopicPartition, OffsetAndMetadata> committed(Set<TopicPartition> partitions);

  /** The oldest offset that Kafka still has. */
  long logStart(TopicPartition partition);
}
