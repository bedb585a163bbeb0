package io.questdb.kafka.delivery.checkpoint;

import io.questdb.kafka.delivery.offset.OffsetTracker;
import io.questdb.kafka.metrics.TaskMetrics;
import io.questdb.kafka.text.Text;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Acts on a loss: goes back where that is safe, and says what it cannot repair. */
final class Recovery {
  private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

  private final ConsumerGroup group;
  private final TaskMetrics metrics;

  Recovery(ConsumerGroup group, TaskMetrics metrics) {
    this.group = group;
    this.metrics = metrics;
  }

  /**
   * Returns the gap that remains. Throws KafkaException, with nothing done, if Kafka does not
   * answer.
   */
  Claim.Gap from(Audit.Finding loss, OffsetTracker tracker, long now) {
    long end = tracker.position();
    long from = loss.intactUpTo();
    if (!loss.rewinds()) {
      gap(tracker, from, end, loss.obstacle());
      return from < end ? new Claim.Gap(now, from, end) : Claim.Gap.NONE;
    }
    // Seeking to an offset that is gone could send the consumer to the partition's end.
    long kept = Math.min(end, Math.max(from, group.logStart(tracker.partition)));
    if (!loss.obstacle().isEmpty()) {
      gap(tracker, 0, from, loss.obstacle());
    }
    gap(tracker, from, kept, "Kafka no longer has them");
    if (kept < end) {
      LOG.warn(
          "QuestDB has lost rows that it acknowledged, as after a restore. Reading topic {},"
              + " partition {}, offsets {} to {} again",
          tracker.partition.topic(),
          tracker.partition.partition(),
          kept,
          end - 1);
      metrics.recoveries.increment();
      tracker.rewind(kept);
    }
    long first = loss.obstacle().isEmpty() ? from : 0;
    return first < kept ? new Claim.Gap(now, first, kept) : Claim.Gap.NONE;
  }

  private void gap(OffsetTracker tracker, long from, long end, String why) {
    if (from < end) {
      metrics.unrecoveredGaps.increment();
      LOG.warn(
          "QuestDB has lost rows that it acknowledged, as after a restore. Those of topic {},"
              + " partition {}, offsets {} to {} may be missing, and are not read again, since {}."
              + " To find and repair them, run: questdb-kafka-sink verify {} --repair",
          tracker.partition.topic(),
          tracker.partition.partition(),
          from,
          end - 1,
          why,
          Text.shellWord(metrics.connector));
    }
  }
}
