package io.questdb.kafka.delivery.offset;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The trackers of a task's open partitions. The task thread owns them. */
public final class Offsets {
  private final Map<TopicPartition, OffsetTracker> trackers = new HashMap<>();

  public OffsetTracker open(TopicPartition partition) {
    return trackers.computeIfAbsent(partition, OffsetTracker::new);
  }

  /** Null unless the partition is open. */
  public @Nullable OffsetTracker of(TopicPartition partition) {
    return trackers.get(partition);
  }

  /** Takes in how far Connect has read, which counts the records that a transform dropped. */
  public void offered(Map<TopicPartition, OffsetAndMetadata> offered) {
    offered.forEach(
        (partition, offer) -> {
          OffsetTracker tracker = trackers.get(partition);
          if (tracker != null) {
            tracker.offered(offer.offset());
          }
        });
  }

  /** Connect may also offer partitions that it has closed, whose records were abandoned. */
  public Map<TopicPartition, Long> committable(Map<TopicPartition, OffsetAndMetadata> offered) {
    Map<TopicPartition, Long> safe = new HashMap<>();
    offered.forEach(
        (partition, offer) -> {
          OffsetTracker tracker = trackers.get(partition);
          if (tracker != null) {
            safe.put(partition, tracker.committable(offer.offset()));
          }
        });
    return safe;
  }

  /** Returns whether the partition had records that were not safe. */
  public boolean close(TopicPartition partition) {
    OffsetTracker tracker = trackers.remove(partition);
    return tracker != null && tracker.abandonFrom(0);
  }

  Collection<OffsetTracker> all() {
    return trackers.values();
  }
}
