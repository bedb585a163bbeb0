package io.questdb.kafka.delivery.checkpoint;

import io.questdb.kafka.delivery.offset.OffsetTracker;
import io.questdb.kafka.delivery.offset.Rewinds;
import io.questdb.kafka.metrics.TaskMetrics;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.TaskClock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Acts on a loss: has records read again where that is safe, and says what it cannot repair. */
final class Recovery {
  private static final Logger LOG = LoggerFactory.getLogger(Recovery.class);

  private final ConsumerGroup group;
  private final Rewinds rewinds;
  private final TaskMetrics metrics;
  private final TaskClock clock;

  Recovery(ConsumerGroup group, Rewinds rewinds, TaskMetrics metrics, TaskClock clock) {
    this.group = group;
    this.rewinds = rewinds;
    this.metrics = metrics;
    this.clock = clock;
  }

  /** Throws KafkaException, with nothing done, if Kafka does not answer. */
  void actOn(Audit.Finding finding, PartitionTransactions partition) {
    Audit.Loss loss = finding.loss();
    if (loss != null && loss.rewinds()) {
      readAgain(loss, partition);
    } else if (loss != null) {
      gap(loss, partition, loss.intactUpTo(), partition.tracker.end(), loss.obstacle());
    }
    partition.audited(finding);
  }

  private void readAgain(Audit.Loss loss, PartitionTransactions partition) {
    OffsetTracker tracker = partition.tracker;
    long end = tracker.end();
    long from = loss.intactUpTo();
    // Seeking to an offset that is gone could send the consumer to the partition's end.
    long kept = Math.min(end, Math.max(from, group.logStart(tracker.partition)));
    if (!loss.obstacle().isEmpty()) {
      gap(loss, partition, 0, from, loss.obstacle());
    }
    gap(loss, partition, from, kept, "Kafka no longer has them");
    if (kept < end) {
      LOG.warn(
          "{}. Reading topic {}, partition {}, offsets {} to {} again",
          loss.what(),
          tracker.partition.topic(),
          tracker.partition.partition(),
          kept,
          end - 1);
      metrics.recoveries.increment();
      rewinds.afterLoss(tracker, kept);
    }
  }

  private void gap(
      Audit.Loss loss, PartitionTransactions partition, long from, long end, String why) {
    if (from < end) {
      partition.gap = partition.gap.plus(new Claim.Gap(clock.epochMillis(), from, end));
      metrics.unrecoveredGaps.increment();
      LOG.warn(
          "{}. Those of topic {}, partition {}, offsets {} to {} may be missing, and are not read"
              + " again, since {}. To find and repair them, run: questdb-kafka-sink verify {}"
              + " --repair",
          loss.what(),
          partition.tracker.partition.topic(),
          partition.tracker.partition.partition(),
          from,
          end - 1,
          why,
          Text.shellWord(metrics.connector));
    }
  }
}
