package io.questdb.kafka.write;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.write.Delivery.Pace;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.sink.SinkTaskContext;

/**
 * Connect's side of a task: takes records, pauses the consumer when memory is full, and says which
 * offsets are safe. No call blocks for long, since Connect neither polls nor stops meanwhile.
 */
public final class Pipeline {
  private static final long PUT_WAIT = MILLISECONDS.toNanos(500);

  /** A stop can meet a periodic commit and then makes its own. Both must fit in five seconds. */
  private static final long DRAIN = MILLISECONDS.toNanos(3000);

  private static final long SECOND_DRAIN = MILLISECONDS.toNanos(1200);

  private final SinkTaskContext context;
  private final Delivery delivery;
  private final WriterThread writer;
  private final TaskMetrics metrics;
  private final Pauses pauses;
  private final Rewind rewind = new Rewind();
  private final long maxBytes;
  private final boolean tcp;

  /** The size of the last poll, which is kept free for the next. */
  private long pollBytes;

  private long lastDrain;
  private long lastDrainEnd;

  Pipeline(
      SinkConfig config,
      SinkTaskContext context,
      Courier courier,
      WriterThread writer,
      TaskMetrics metrics) {
    DeadLetters deadLetters = new DeadLetters(config.delivery(), context.errantRecordReporter());
    this.context = context;
    this.delivery = new Delivery(config, deadLetters, courier, writer, metrics);
    this.writer = writer;
    this.metrics = metrics;
    this.pauses = new Pauses(context);
    this.maxBytes = config.delivery().maxBufferedBytes();
    this.tcp = config.connection().client().isTcp();
  }

  public void put(Collection<SinkRecord> records) {
    delivery.throwIfFailed();
    rewind.polled();
    long before = delivery.bytes();
    for (SinkRecord record : records) {
      Entry entry = new Entry(record);
      delivery.add(entry);
      if (tcp) {
        rewind.saw(entry);
      }
    }
    pollBytes = records.isEmpty() ? pollBytes : delivery.bytes() - before;

    long deadline = writer.nanoTime() + PUT_WAIT;
    do {
      advance(isFull() && !delivery.isBusy() ? Pace.NOW : Pace.WHEN_DUE);
    } while ((isFull() || delivery.isStuck()) && delivery.awaitErrand(deadline));

    if (rewind.isWanted()) {
      delivery.held().toList().forEach(entry -> entry.abandoned = true);
      rewind.request(context);
    }
    pause();
    scheduleNextPut();
  }

  /** Each partition's offset stops at its first record that is neither stored nor dead-lettered. */
  public Map<TopicPartition, OffsetAndMetadata> preCommit(
      Map<TopicPartition, OffsetAndMetadata> offered) {
    drain();
    Map<TopicPartition, Long> safe = new HashMap<>();
    offered.forEach((partition, offset) -> safe.put(partition, offset.offset()));
    delivery
        .held()
        .forEach(
            entry ->
                safe.computeIfPresent(
                    entry.partition(), (p, offset) -> Math.min(offset, entry.offset())));
    rewind.commit(safe);
    scheduleNextPut();

    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    safe.forEach((partition, offset) -> offsets.put(partition, new OffsetAndMetadata(offset)));
    return offsets;
  }

  public void open(Collection<TopicPartition> partitions) {
    pauses.opened(partitions);
    pause();
    scheduleNextPut();
  }

  /** What is still held of these partitions is uncommitted, so their next owner reads it again. */
  public void close(Collection<TopicPartition> partitions) {
    Set<TopicPartition> gone = Set.copyOf(partitions);
    delivery.held().toList().forEach(entry -> entry.abandoned = gone.contains(entry.partition()));
    rewind.forget(gone);
  }

  /**
   * Any commit may be the last, so each tries to empty the task. It starts no request late, since
   * one that is stored after the commit would be stored again by the next task.
   */
  private void drain() {
    long start = writer.nanoTime();
    boolean followsLongDrain = lastDrain > SECOND_DRAIN && start - lastDrainEnd < PUT_WAIT;
    long time = followsLongDrain ? SECOND_DRAIN : DRAIN;
    do {
      advance(writer.nanoTime() - start < time / 2 ? Pace.NOW : Pace.NOT_YET);
    } while (delivery.awaitErrand(start + time));
    delivery.awaitDeadLetters(start + time);
    lastDrainEnd = writer.nanoTime();
    lastDrain = lastDrainEnd - start;
  }

  private void advance(Pace pace) {
    delivery.advance(pace);
    if (delivery.takeBrokenConnection()) {
      rewind.connectionBroke();
    }
    metrics.buffered(delivery.bytes());
  }

  private boolean isFull() {
    return delivery.bytes() > 0 && delivery.bytes() + pollBytes > maxBytes;
  }

  private void pause() {
    pauses.set(isFull() ? context.assignment() : delivery.leaders());
  }

  /** Without this, an idle or paused consumer's next put comes with the next commit. */
  private void scheduleNextPut() {
    long idle = delivery.idleTime();
    if (idle >= 0 || pauses.any()) {
      context.timeout(Math.max(1, NANOSECONDS.toMillis(idle) + 1));
    }
  }
}
