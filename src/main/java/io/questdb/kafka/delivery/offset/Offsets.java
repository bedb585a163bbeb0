package io.questdb.kafka.delivery.offset;

import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The trackers of a task's partitions. The task thread owns them. */
public final class Offsets {
  private static final Logger LOG = LoggerFactory.getLogger(Offsets.class);

  private final Map<TopicPartition, OffsetTracker> trackers = new HashMap<>();

  public OffsetTracker of(TopicPartition partition) {
    return trackers.computeIfAbsent(partition, OffsetTracker::new);
  }

  public Map<TopicPartition, Long> committable(Map<TopicPartition, OffsetAndMetadata> offered) {
    Map<TopicPartition, Long> safe = new HashMap<>();
    offered.forEach(
        (partition, offer) -> safe.put(partition, of(partition).committable(offer.offset())));
    return safe;
  }

  /** A poll has followed the seeks so far. */
  public void polled() {
    trackers.values().forEach(OffsetTracker::polled);
  }

  public boolean isSeekDue() {
    return trackers.values().stream().anyMatch(OffsetTracker::isSeekDue);
  }

  /** Only from put: in a rebalance, Connect would seek partitions that it no longer has. */
  public void seek(SinkTaskContext context) {
    for (OffsetTracker tracker : trackers.values()) {
      if (tracker.isSeekDue()) {
        long offset = tracker.startSeek();
        LOG.debug("Rewinding {} to {}", tracker.partition, offset);
        context.offset(tracker.partition, offset);
        // After a seek, Connect takes its offsets for committed, and would skip committing them.
        context.requestCommit();
      }
    }
  }

  /** Returns whether the partition had records that were not safe. */
  public boolean close(TopicPartition partition) {
    OffsetTracker tracker = trackers.remove(partition);
    return tracker != null && tracker.abandonFrom(0);
  }
}
