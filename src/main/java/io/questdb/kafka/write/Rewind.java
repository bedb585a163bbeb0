package io.questdb.kafka.write;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkTaskContext;

/**
 * Over TCP, goes back to the last commit when a connection breaks, as rows may have gone with it.
 */
final class Rewind {
  /** QuestDB answers a bad row by hanging up, and reading that row for ever would help nobody. */
  private static final int MAX_PER_COMMIT = 3;

  private final Map<TopicPartition, Long> committed = new HashMap<>();
  private int sinceCommit;
  private boolean wanted;

  /** From the request until the next poll, Connect still offers the offsets from before it. */
  private boolean requested;

  void saw(Entry entry) {
    committed.putIfAbsent(entry.partition(), entry.offset());
  }

  void polled() {
    requested = false;
  }

  void connectionBroke() {
    wanted |= sinceCommit++ < MAX_PER_COMMIT;
  }

  boolean isWanted() {
    return wanted;
  }

  /** Only from put: in a rebalance, Connect would seek partitions that it no longer has. */
  void request(SinkTaskContext context) {
    context.offset(new HashMap<>(committed));
    wanted = false;
    requested = true;
  }

  /** Holds the offsets back while a rewind is under way, and otherwise notes them. */
  void commit(Map<TopicPartition, Long> offsets) {
    committed.replaceAll(
        (partition, last) -> {
          if (wanted || requested) {
            offsets.computeIfPresent(partition, (p, offset) -> Math.min(offset, last));
          }
          long next = offsets.getOrDefault(partition, last);
          sinceCommit = next > last ? 0 : sinceCommit;
          return next;
        });
  }

  void forget(Collection<TopicPartition> partitions) {
    partitions.forEach(committed::remove);
  }
}
