package io.questdb.kafka.delivery.deadletter;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.config.DeliveryConfig;
import io.questdb.kafka.delivery.buffer.PendingRecord;
import io.questdb.kafka.delivery.buffer.RecordSize;
import io.questdb.kafka.metrics.TaskMetrics;
import io.questdb.kafka.text.LogThrottle;
import io.questdb.kafka.time.TaskClock;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.worker.DeadLetterTime;
import io.questdb.kafka.worker.Worker;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.common.Metric;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.ErrantRecordReporter;
import org.apache.kafka.connect.sink.SinkTaskContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands rejected records to Connect, and holds them until it has confirmed them. */
public final class DeadLetters {
  private static final Logger LOG = LoggerFactory.getLogger(DeadLetters.class);

  /**
   * A receipt that is done at once means a very quick broker or a refused letter. This many in a
   * row are taken for a refusal.
   */
  private static final int MAX_TRIES = 3;

  private static final long SLOW_RECEIPT = SECONDS.toNanos(10);

  private final DeliveryConfig config;
  private final @Nullable ErrantRecordReporter reporter;
  private final Optional<Metric> failures;
  private final TaskMetrics metrics;
  private final TaskClock clock;
  private final Deque<Letter> unconfirmed = new ArrayDeque<>();
  private final LogThrottle log = new LogThrottle(Duration.ofSeconds(10));
  private long count;
  private long bytes;

  private record Letter(PendingRecord record, Future<Void> receipt, long sentAt) {}

  public DeadLetters(
      DeliveryConfig config, SinkTaskContext context, TaskMetrics metrics, TaskClock clock) {
    this.config = config;
    reporter = context.errantRecordReporter();
    failures = new Worker(context).deadLetterFailures();
    this.metrics = metrics;
    this.clock = clock;
  }

  /** Whether the rejected record has nowhere to go. */
  public boolean stopsTheTask(PendingRecord record) {
    return reporter == null
        || !config.toleratesErrors()
        || record.rejection().failsTask()
        || record.rejection().kind() == Rejection.Cause.INTERNAL_ERROR;
  }

  public void send(PendingRecord record) {
    unconfirmed.add(new Letter(record, report(record, record.rejection()), clock.nanoTime()));
    metrics.rejected(record.rejection().kind());
    bytes += record.bytes();
    count++;
    if (log.allows(clock.nanoTime())) {
      LOG.warn(
          "Rejected the record at {} ({} so far): {}",
          record,
          count,
          record.rejection().getMessage());
    }
  }

  /**
   * Connect gives a finished, successful receipt for a letter that its producer refuses at once.
   */
  private Future<Void> report(PendingRecord record, Exception reason) {
    DeadLetterTime.set(record.source(), clock.epochMillis());
    for (int tries = 0; tries < MAX_TRIES; tries++) {
      Optional<Object> before = failures.map(Metric::metricValue);
      Future<Void> receipt = Objects.requireNonNull(reporter).report(record.source(), reason);
      if (!config.hasDeadLetterTopic() || !receipt.isDone()) {
        return receipt;
      } else if (before.isPresent() && before.equals(failures.map(Metric::metricValue))) {
        return receipt;
      } else if (before.isPresent()) {
        break;
      }
    }
    throw notTaken(record, null);
  }

  private static ConnectException notTaken(PendingRecord record, @Nullable Throwable cause) {
    return new ConnectException(
        ("The dead letter queue did not take the record at %s, of about %s bytes. The worker's log"
                + " has the producer's error. Check that the worker may write the topic, and that"
                + " producer.override.max.request.size and the topic's max.message.bytes leave room"
                + " for the record and its reason, then restart the task. The record was rejected"
                + " thus: %s")
            .formatted(record, RecordSize.inKafka(record.source()), record.rejection().reason()),
        cause);
  }

  /** The task's failure, for a record that has nowhere to go. */
  public ConnectException failure(PendingRecord record) {
    Rejection reason = record.rejection();
    metrics.rejected(reason.kind());
    if (reason.failsTask()) {
      return new ConnectException(reason.reason());
    } else if (reason.kind() == Rejection.Cause.INTERNAL_ERROR) {
      return new ConnectException(
          "Stopped at the record at " + record + ". " + reason.reason(), reason.getCause());
    }
    String advice =
        "To set such records aside, set errors.tolerance=all and"
            + " errors.deadletterqueue.topic.name.";
    if (reporter != null) {
      DeadLetterTime.set(record.source(), clock.epochMillis());
      try {
        Future<Void> unused = reporter.report(record.source(), reason);
      } catch (ConnectException toleranceExceeded) {
        // Connect has sent or logged the record. The failure below says more than its own.
      }
    }
    return new DataException(
        "Rejected the record at " + record + ". " + reason.reason() + " " + advice);
  }

  /** Lets go of confirmed letters, oldest first, and waits for the others until the deadline. */
  public void collect(long deadline) {
    for (Letter letter = unconfirmed.peek(); letter != null; letter = unconfirmed.peek()) {
      long now = clock.nanoTime();
      try {
        if (!letter.record.isAbandoned()) {
          if (deadline - now <= 0 && !letter.receipt.isDone()) {
            warnIfSlow(letter, now);
            return;
          }
          letter.receipt.get(Math.max(0, deadline - now), NANOSECONDS);
          letter.record.markSafe();
        }
        bytes -= unconfirmed.remove().record.bytes();
      } catch (ExecutionException e) {
        throw notTaken(letter.record, e.getCause());
      } catch (TimeoutException e) {
        return;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return;
      }
    }
  }

  private void warnIfSlow(Letter letter, long now) {
    if (now - letter.sentAt > SLOW_RECEIPT && log.allows(now)) {
      LOG.warn(
          "The task has waited {} s for the dead letter queue to take the record at {}",
          NANOSECONDS.toSeconds(now - letter.sentAt),
          letter.record);
    }
  }

  public long bytes() {
    return bytes;
  }
}
