package io.questdb.kafka.write;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.config.DeliveryConfig;
import io.questdb.kafka.row.RecordSize;
import io.questdb.kafka.row.Rejection;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.kafka.connect.errors.ConnectException;
import org.apache.kafka.connect.errors.DataException;
import org.apache.kafka.connect.sink.ErrantRecordReporter;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands rejected records to Connect, and holds them until it has confirmed them. */
final class DeadLetters {
  private static final Logger LOG = LoggerFactory.getLogger(DeadLetters.class);

  /** Room for Connect's context headers, of which two hold the reason. */
  private static final int HEADER_BYTES = 8192;

  private final DeliveryConfig config;
  private final @Nullable ErrantRecordReporter reporter;
  private final Deque<Letter> unconfirmed = new ArrayDeque<>();
  private final Throttle log = new Throttle(SECONDS.toNanos(10));
  private long count;
  private long bytes;

  private record Letter(Entry entry, Future<Void> receipt) {}

  DeadLetters(DeliveryConfig config, @Nullable ErrantRecordReporter reporter) {
    this.config = config;
    this.reporter = reporter;
  }

  /** Whether the rejected record has nowhere to go. */
  boolean stopsTheTask(Entry entry) {
    return reporter == null
        || !config.toleratesErrors()
        || reason(entry).isFaultOfTable()
        || isTooLarge(entry);
  }

  void send(Entry entry, long now) {
    unconfirmed.add(
        new Letter(entry, Objects.requireNonNull(reporter).report(entry.record, reason(entry))));
    bytes += entry.bytes();
    count++;
    if (log.allows(now)) {
      LOG.warn(
          "Rejected the record at {} ({} so far): {}", entry, count, reason(entry).getMessage());
    }
  }

  /** The task's failure, for a record that has nowhere to go. */
  ConnectException failure(Entry entry) {
    Rejection reason = reason(entry);
    if (reason.isFaultOfTable()) {
      return new ConnectException(reason.getMessage());
    }
    String advice =
        "To set such records aside, set errors.tolerance=all and"
            + " errors.deadletterqueue.topic.name.";
    if (isTooLarge(entry)) {
      advice =
          "At up to "
              + (RecordSize.inKafka(entry.record) + HEADER_BYTES)
              + " bytes it is too large for the dead letter queue: raise "
              + DeliveryConfig.MAX_REQUEST_SIZE
              + " and that topic's max.message.bytes.";
    } else if (reporter != null) {
      try {
        Future<Void> unused = reporter.report(entry.record, reason);
      } catch (ConnectException toleranceExceeded) {
        // Connect has sent or logged the record. The failure below says more than its own.
      }
    }
    return new DataException(
        "Rejected the record at " + entry + ". " + reason.getMessage() + " " + advice);
  }

  /** Lets go of confirmed letters, oldest first, and waits at most this long for the others. */
  void collect(long timeoutNanos) {
    long deadline = System.nanoTime() + timeoutNanos;
    for (Letter letter = unconfirmed.peek(); letter != null; letter = unconfirmed.peek()) {
      try {
        if (!letter.entry.abandoned) {
          if (timeoutNanos <= 0 && !letter.receipt.isDone()) {
            return;
          }
          letter.receipt.get(Math.max(0, deadline - System.nanoTime()), NANOSECONDS);
        }
        bytes -= unconfirmed.remove().entry.bytes();
      } catch (ExecutionException e) {
        throw new ConnectException(
            "The dead letter queue did not take the record at " + letter.entry, e.getCause());
      } catch (TimeoutException e) {
        return;
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        return;
      }
    }
  }

  Stream<Entry> held() {
    return unconfirmed.stream().map(Letter::entry);
  }

  long bytes() {
    return bytes;
  }

  /** Connect reports success for a record that its producer refuses as too large. */
  private boolean isTooLarge(Entry entry) {
    return RecordSize.inKafka(entry.record) + HEADER_BYTES > config.maxDeadLetterBytes();
  }

  private static Rejection reason(Entry entry) {
    return Objects.requireNonNull(entry.rejection);
  }
}
