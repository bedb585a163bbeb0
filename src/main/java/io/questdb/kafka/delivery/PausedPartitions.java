package io.questdb.kafka.delivery;

import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The partitions that the consumer is told not to read. */
final class PausedPartitions {
  private static final Logger LOG = LoggerFactory.getLogger(PausedPartitions.class);

  private final SinkTaskContext context;
  private Set<TopicPartition> paused = new HashSet<>();

  PausedPartitions(SinkTaskContext context) {
    this.context = context;
  }

  /** Pauses those of these that are assigned, and resumes the others. */
  void set(Set<TopicPartition> wanted) {
    if (!wanted.equals(paused)) {
      Set<TopicPartition> next = new HashSet<>(wanted);
      Set<TopicPartition> assigned = context.assignment();
      next.retainAll(assigned);
      paused.retainAll(assigned);
      TopicPartition[] pausing = without(next, paused);
      TopicPartition[] resuming = without(paused, next);
      LOG.debug("Pausing {} and resuming {}", pausing, resuming);
      context.pause(pausing);
      context.resume(resuming);
      paused = next;
    }
  }

  /** Connect keeps a pause across some rebalances and not others, so each starts afresh. */
  void opened(Collection<TopicPartition> partitions) {
    context.resume(partitions.toArray(TopicPartition[]::new));
    partitions.forEach(paused::remove);
  }

  boolean any() {
    return !paused.isEmpty();
  }

  private static TopicPartition[] without(Set<TopicPartition> all, Set<TopicPartition> some) {
    Set<TopicPartition> rest = new HashSet<>(all);
    rest.removeAll(some);
    return rest.toArray(TopicPartition[]::new);
  }
}
