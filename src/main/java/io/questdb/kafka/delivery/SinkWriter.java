package io.questdb.kafka.delivery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.delivery.BatchDispatcher.Pace;
import io.questdb.kafka.delivery.buffer.BufferLimit;
import io.questdb.kafka.delivery.buffer.PendingRecord;
import io.questdb.kafka.delivery.buffer.RecordBuffer;
import io.questdb.kafka.delivery.buffer.RecordSize;
import io.questdb.kafka.delivery.checkpoint.Auditor;
import io.questdb.kafka.delivery.checkpoint.CheckpointCoordinator;
import io.questdb.kafka.delivery.checkpoint.ConsumerGroup;
import io.questdb.kafka.delivery.deadletter.DeadLetters;
import io.questdb.kafka.delivery.offset.OffsetTracker;
import io.questdb.kafka.delivery.offset.Offsets;
import io.questdb.kafka.delivery.offset.Rewinds;
import io.questdb.kafka.ilp.RowEncoder;
import io.questdb.kafka.metrics.TaskMetrics;
import io.questdb.kafka.time.TaskClock;
import java.util.Collection;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Connect's side of a task: takes records, pauses the consumer when memory is full, and says which
 * offsets are safe. No call blocks for long, since Connect neither polls nor stops meanwhile. The
 * task thread owns it.
 */
public final class SinkWriter {
  private static final Logger LOG = LoggerFactory.getLogger(SinkWriter.class);
  private static final long PUT_WAIT = MILLISECONDS.toNanos(500);

  /** Partitions are assigned inside a poll, and their audit should not wait for a record. */
  private static final long LONGEST_POLL_MILLIS = 1000;

  private static final long DEAD_LETTER_TICK = MILLISECONDS.toNanos(10);

  /**
   * Connect gives a stop five seconds, in which a periodic commit and the final one may both drain.
   */
  private static final long DRAIN = MILLISECONDS.toNanos(3000);

  private static final long SECOND_DRAIN = MILLISECONDS.toNanos(1200);

  /** A poll's size is estimated from one record in this many. */
  private static final int SAMPLE_STEP = 128;

  private final SinkTaskContext context;
  private final BufferLimit limit;
  private final TaskClock clock;
  private final TaskMetrics metrics;
  private final DeadLetters deadLetters;
  private final RecordBuffer buffer;
  private final BatchDispatcher dispatcher;
  private final PausedPartitions paused;
  private final Offsets offsets = new Offsets();
  private final Rewinds rewinds = new Rewinds(offsets);
  private final TcpRecovery tcp;
  private final CheckpointCoordinator checkpoints;

  private long polledRecords;
  private long polledAtCommit;
  private long committedAuditFailure;

  /** About the size of the last poll, which is kept free for the next. */
  private long pollBytes;

  private long lastDrain;
  private long lastDrainEnd;

  SinkWriter(
      SinkConfig config,
      SinkTaskContext context,
      BufferLimit limit,
      RowEncoder encoder,
      QuestDbWriter questdb,
      WriterThread writer,
      Auditor auditor,
      ConsumerGroup group,
      TaskMetrics metrics) {
    this.context = context;
    this.limit = limit;
    this.metrics = metrics;
    clock = writer.clock();

    deadLetters = new DeadLetters(config.delivery(), context, metrics, clock);
    buffer = new RecordBuffer(config, encoder, limit, clock, deadLetters::stopsTheTask);
    paused = new PausedPartitions(context);
    tcp = new TcpRecovery(config, rewinds, clock);
    checkpoints = new CheckpointCoordinator(auditor, group, rewinds, metrics, clock);
    Retries retries = new Retries(config, metrics, clock);
    BatchSteps steps =
        new BatchSteps(
            config,
            buffer,
            questdb,
            writer,
            deadLetters,
            retries,
            rewinds,
            tcp,
            checkpoints,
            metrics);
    dispatcher = new BatchDispatcher(buffer, steps, retries, clock);
    context.timeout(LONGEST_POLL_MILLIS);
  }

  public void put(Collection<SinkRecord> records) {
    dispatcher.throwIfFailed();
    rewinds.polled();
    buffer.allowConverting();
    add(records);
    long deadline = clock.nanoTime() + PUT_WAIT;
    boolean blocked;
    do {
      advance(Pace.WHEN_DUE);
      if (isFull() && dispatcher.isIdle()) {
        advance(Pace.NOW);
      }
      blocked = isFull() || buffer.hasWaiting();
    } while (blocked && dispatcher.awaitReply(deadline));
    rewinds.seek(context);
    if (checkpoints.auditFailingSince() != committedAuditFailure) {
      // The command line learns of a failing audit from the claims.
      committedAuditFailure = checkpoints.auditFailingSince();
      context.requestCommit();
    }

    pauseIfFull();
    scheduleNextPut();
  }

  private void add(Collection<SinkRecord> records) {
    OffsetTracker tracker = null;
    long sampledBytes = Long.MAX_VALUE;
    int count = 0;
    for (SinkRecord record : records) {
      if (count++ % SAMPLE_STEP == 0) {
        sampledBytes = Math.min(sampledBytes, RecordSize.heap(record));
      }
      if (tracker == null
          || tracker.partition.partition() != record.originalKafkaPartition()
          || !tracker.partition.topic().equals(record.originalTopic())) {
        tracker =
            offsets.of(new TopicPartition(record.originalTopic(), record.originalKafkaPartition()));
      }
      if (tracker != null && !tracker.isSeekDue()) {
        buffer.add(new PendingRecord(record, tracker, polledRecords++));
      }
    }
    pollBytes = count == 0 ? pollBytes : sampledBytes * count;
  }

  /**
   * Each partition's offset stops at its first record that is neither stored nor dead-lettered.
   *
   * @param isRoutine true if another commit comes before the task gives up any partition
   */
  public Map<TopicPartition, OffsetAndMetadata> preCommit(
      Map<TopicPartition, OffsetAndMetadata> offered, boolean isRoutine) {
    offsets.offered(offered);
    if (!isRoutine) {
      LOG.info("Sending all that the task holds, since it gives up {}", offered.keySet());
    }
    // Emptying a backlog's buffer would stall the consumer and send rows ahead of their time.
    drain(isRoutine && hasBacklog() ? Pace.CHECKPOINT_ONLY : Pace.BEFORE_COMMIT);
    polledAtCommit = polledRecords;
    Map<TopicPartition, Long> safe = offsets.committable(offered);
    tcp.committed(safe);
    scheduleNextPut();
    LOG.debug("Committing {}", safe);
    return checkpoints.withClaims(safe);
  }

  public void open(Collection<TopicPartition> partitions) {
    paused.opened(partitions);
    checkpoints.open(partitions.stream().map(offsets::open).toList());
    pauseIfFull();
    scheduleNextPut();
  }

  /** What is still held of these partitions is uncommitted, so their next owner reads it again. */
  public void close(Collection<TopicPartition> partitions) {
    for (TopicPartition partition : partitions) {
      checkpoints.close(partition);
      if (offsets.close(partition)) {
        dispatcher.withdrawWrite();
      }
    }
  }

  private boolean hasBacklog() {
    return polledRecords > polledAtCommit && buffer.isCatchingUp() && bytes() >= limit.bytes() / 32;
  }

  /**
   * No write starts in the second half of the time: rows that are stored after the last commit
   * would be stored again by the next task.
   */
  private void drain(Pace pace) {
    long start = clock.nanoTime();
    boolean followsLongDrain = lastDrain > SECOND_DRAIN && start - lastDrainEnd < 4 * PUT_WAIT;
    buffer.allowConverting();
    long time = followsLongDrain ? SECOND_DRAIN : DRAIN;
    do {
      advance(clock.nanoTime() - start < time / 2 ? pace : Pace.NOT_YET);
    } while (dispatcher.awaitReply(start + time));
    collectDeadLetters(start + time);
    lastDrainEnd = clock.nanoTime();
    lastDrain = lastDrainEnd - start;
  }

  private void advance(Pace pace) {
    dispatcher.advance(pace);
    collectDeadLetters(clock.nanoTime());
    metrics.buffered(bytes());
  }

  /** Also after a failure, so that a restart does not send the confirmed ones again. */
  private void collectDeadLetters(long deadline) {
    try {
      deadLetters.collect(deadline);
    } catch (ConnectException e) {
      dispatcher.fail(e);
    }
  }

  private long bytes() {
    return buffer.bytes() + dispatcher.batch().bytes() + deadLetters.bytes();
  }

  private boolean isFull() {
    return bytes() > 0 && bytes() + pollBytes > limit.bytes();
  }

  private void pauseIfFull() {
    paused.set(isFull() || buffer.isOutOfTime() ? context.assignment() : buffer.partitionsAhead());
  }

  /** Without this, an idle or paused consumer's next put comes with the next commit. */
  private void scheduleNextPut() {
    boolean mayResume = paused.any() && bytes() == 0;
    long idle = rewinds.isSeekDue() || mayResume ? 0 : dispatcher.idleTime();
    if (deadLetters.bytes() > 0) {
      idle = idle < 0 ? DEAD_LETTER_TICK : Math.min(idle, DEAD_LETTER_TICK);
    }
    long millis = idle >= 0 || paused.any() ? NANOSECONDS.toMillis(idle) + 1 : LONGEST_POLL_MILLIS;
    context.timeout(Math.min(millis, LONGEST_POLL_MILLIS));
  }
}
