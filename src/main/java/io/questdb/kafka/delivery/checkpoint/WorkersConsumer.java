package io.questdb.kafka.delivery.checkpoint;

import io.questdb.kafka.worker.Worker;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.connect.sink.SinkTaskContext;

/** Asks the task's own consumer, which Connect keeps in the task's context. For the task thread. */
public final class WorkersConsumer implements ConsumerGroup {

  private static final Duration TIMEOUT = Duration.ofSeconds(2);

  private final Consumer<?, ?> consumer;

  private WorkersConsumer(Consumer<?, ?> consumer) {
    this.consumer = consumer;
  }

  public static ConsumerGroup of(SinkTaskContext context) {
    return new Worker(context).consumer().<ConsumerGroup>map(WorkersConsumer::new).orElse(UNKNOWN);
  }

  @Override
  public Map<TopicPartition, OffsetAndMetadata> committed(Set<TopicPartition> partitions) {
    return ask(() -> consumer.committed(partitions, TIMEOUT));
  }

  @Override
  public long logStart(TopicPartition partition) {
    return ask(() -> consumer.beginningOffsets(List.of(partition), TIMEOUT))
        .getOrDefault(partition, 0L);
  }

  private <T> T ask(Supplier<T> question) {
    try {
      return question.get();
    } catch (WakeupException meantForConnect) {
      try {
        return question.get();
      } finally {
        consumer.wakeup();
      }
    }
  }
}
