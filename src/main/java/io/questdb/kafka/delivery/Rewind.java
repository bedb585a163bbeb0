package io.questdb.kafka.delivery;

import io.questdb.kafka.delivery.buffer.PendingRecord;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the consumer read records again, and holds their offsets back until it has. */
final class Rewind {
  private static final Logger LOG = LoggerFactory.getLogger(Rewind.class);

  private final Map<TopicPartition, Long> wanted = new HashMap<>();

  /** From the request until the next poll, Connect still offers the offsets from before it. */
  private final Map<TopicPartition, Long> requested = new HashMap<>();

  /** Gives the records up, and goes back to the first of them in each partition. */
  void toFirstOf(Stream<PendingRecord> records) {
    records
        .filter(record -> !record.abandoned)
        .forEach(
            record -> {
              record.abandoned = true;
              to(record.partition, record.offset);
            });
  }

  void to(TopicPartition partition, long offset) {
    wanted.merge(partition, offset, Math::min);
  }

  /** Whether records of the partition that arrive now will arrive again. */
  boolean isWanted(TopicPartition partition) {
    return wanted.containsKey(partition);
  }

  boolean isWanted() {
    return !wanted.isEmpty();
  }

  void polled() {
    requested.clear();
  }

  /** Only from put: in a rebalance, Connect would seek partitions that it no longer has. */
  void request(SinkTaskContext context) {
    if (!wanted.isEmpty()) {
      LOG.debug("Rewinding to {}", wanted);
      context.offset(new HashMap<>(wanted));
      // After a seek, Connect takes its offsets for committed, and would skip committing them.
      context.requestCommit();
      requested.putAll(wanted);
      wanted.clear();
    }
  }

  void holdBack(Map<TopicPartition, Long> offsets) {
    offsets.replaceAll(
        (partition, offset) ->
            Math.min(
                offset,
                Math.min(
                    wanted.getOrDefault(partition, offset),
                    requested.getOrDefault(partition, offset))));
  }

  void forget(Collection<TopicPartition> partitions) {
    partitions.forEach(wanted::remove);
    partitions.forEach(requested::remove);
  }
}
