package io.questdb.kafka.delivery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.delivery.BatchDispatcher.Pace;
import io.questdb.kafka.delivery.buffer.PendingRecord;
import io.questdb.kafka.delivery.buffer.RecordBuffer;
import io.questdb.kafka.delivery.buffer.RecordSize;
import io.questdb.kafka.delivery.deadletter.DeadLetters;
import io.questdb.kafka.metrics.TaskMetrics;
import io.questdb.kafka.time.TaskClock;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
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
  private static final long REPLAY_TICK_MILLIS = 200;
  private static final long DEAD_LETTER_TICK = MILLISECONDS.toNanos(10);

  /** A stop can meet a periodic commit and then makes its own. Both must fit in five seconds. */
  private static final long DRAIN = MILLISECONDS.toNanos(3000);

  private static final long SECOND_DRAIN = MILLISECONDS.toNanos(1200);

  /** A poll's size is estimated from one record in this many. */
  private static final int SAMPLE_STEP = 128;

  private final SinkTaskContext context;
  private final LongSupplier limit;
  private final TaskClock clock;
  private final TaskMetrics metrics;
  private final DeadLetters deadLetters;
  private final RecordBuffer buffer;
  private final BatchDispatcher dispatcher;
  private final PausedPartitions paused;
  private final Rewind rewind = new Rewind();
  private final TcpRecovery tcp;
  private final boolean replaying;
  private long polledRecords;

  /** About the size of the last poll, which is kept free for the next. */
  private long pollBytes;

  private long lastDrain;
  private long lastDrainEnd;

  SinkWriter(
      SinkConfig config,
      SinkTaskContext context,
      LongSupplier limit,
      QuestDbWriter questdb,
      WriterThread writer,
      TaskMetrics metrics) {
    this.context = context;
    this.limit = limit;
    this.metrics = metrics;
    clock = writer.clock();
    replaying = config.replaying();
    deadLetters =
        new DeadLetters(config.delivery(), context.errantRecordReporter(), metrics, clock);
    buffer = new RecordBuffer(config, limit, clock, deadLetters::stopsTheTask);
    paused = new PausedPartitions(context);
    tcp = new TcpRecovery(config, rewind, clock);
    Retries retries = new Retries(config, metrics, clock);
    BatchSteps steps =
        new BatchSteps(config, buffer, questdb, writer, deadLetters, retries, rewind, tcp, metrics);
    dispatcher = new BatchDispatcher(buffer, steps, retries, clock);
  }

  public void put(Collection<SinkRecord> records) {
    dispatcher.throwIfFailed();
    rewind.polled();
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
    rewind.request(context);
    if (replaying) {
      // The command line follows a replay by its commits, which are a minute apart by default.
      context.requestCommit();
      context.timeout(REPLAY_TICK_MILLIS);
    }
    pauseIfFull();
    scheduleNextPut();
  }

  private void add(Collection<SinkRecord> records) {
    TopicPartition partition = null;
    boolean comesAgain = false;
    long sampledBytes = Long.MAX_VALUE;
    int count = 0;
    for (SinkRecord record : records) {
      if (count++ % SAMPLE_STEP == 0) {
        sampledBytes = Math.min(sampledBytes, RecordSize.heap(record));
      }
      if (partition == null
          || partition.partition() != record.originalKafkaPartition()
          || !partition.topic().equals(record.originalTopic())) {
        partition = new TopicPartition(record.originalTopic(), record.originalKafkaPartition());
        comesAgain = rewind.isWanted(partition);
        tcp.polled(partition, record.originalKafkaOffset());
      }
      if (!comesAgain) {
        buffer.add(new PendingRecord(record, partition, polledRecords++));
      }
    }
    pollBytes = count == 0 ? pollBytes : sampledBytes * count;
  }

  /** Each partition's offset stops at its first record that is neither stored nor dead-lettered. */
  public Map<TopicPartition, OffsetAndMetadata> preCommit(
      Map<TopicPartition, OffsetAndMetadata> offered) {
    drain();
    Map<TopicPartition, Long> safe = new HashMap<>();
    offered.forEach((partition, offset) -> safe.put(partition, offset.offset()));
    held()
        .forEach(
            record ->
                safe.computeIfPresent(
                    record.partition, (p, offset) -> Math.min(offset, record.offset)));
    rewind.holdBack(safe);
    tcp.committed(safe);
    scheduleNextPut();
    LOG.debug("Committing {}", safe);
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    safe.forEach((partition, offset) -> offsets.put(partition, new OffsetAndMetadata(offset)));
    return offsets;
  }

  public void open(Collection<TopicPartition> partitions) {
    paused.opened(partitions);
    pauseIfFull();
    scheduleNextPut();
  }

  /** What is still held of these partitions is uncommitted, so their next owner reads it again. */
  public void close(Collection<TopicPartition> partitions) {
    Set<TopicPartition> gone = Set.copyOf(partitions);
    List<PendingRecord> lost = held().filter(record -> gone.contains(record.partition)).toList();
    lost.forEach(record -> record.abandoned = true);
    if (!lost.isEmpty()) {
      dispatcher.withdrawWrite();
    }
    rewind.forget(gone);
    tcp.forget(gone);
  }

  /**
   * Any commit may be the last, so each tries to empty the task. It starts no write late, since one
   * that is stored after the commit would be stored again by the next task.
   */
  private void drain() {
    long start = clock.nanoTime();
    boolean followsLongDrain = lastDrain > SECOND_DRAIN && start - lastDrainEnd < 4 * PUT_WAIT;
    long time = followsLongDrain ? SECOND_DRAIN : DRAIN;
    do {
      advance(clock.nanoTime() - start < time / 2 ? Pace.NOW : Pace.NOT_YET);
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

  /** Every record that is not safe yet. */
  private Stream<PendingRecord> held() {
    return Stream.of(deadLetters.held(), dispatcher.batch().unsettled().stream(), buffer.held())
        .flatMap(records -> records)
        .filter(record -> !record.abandoned);
  }

  private long bytes() {
    return buffer.bytes() + dispatcher.batch().bytes() + deadLetters.bytes();
  }

  private boolean isFull() {
    return bytes() > 0 && bytes() + pollBytes > limit.getAsLong();
  }

  private void pauseIfFull() {
    paused.set(isFull() ? context.assignment() : buffer.leaders());
  }

  /** Without this, an idle or paused consumer's next put comes with the next commit. */
  private void scheduleNextPut() {
    long idle = rewind.isWanted() ? 0 : dispatcher.idleTime();
    if (deadLetters.bytes() > 0) {
      idle = idle < 0 ? DEAD_LETTER_TICK : Math.min(idle, DEAD_LETTER_TICK);
    }
    if (idle >= 0 || paused.any()) {
      context.timeout(Math.max(1, NANOSECONDS.toMillis(idle) + 1));
    }
  }
}
