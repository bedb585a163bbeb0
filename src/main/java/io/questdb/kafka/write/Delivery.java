package io.questdb.kafka.write;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.row.Conversion;
import io.questdb.kafka.row.Rejection;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * Moves records from the backlog to QuestDB or the dead letter queue, each partition in order. It
 * runs on the task thread, keeps at most one errand on the writer thread, and lets go of a record
 * only when that record is safe.
 */
final class Delivery {
  /** An errand that has taken this long is not waited for, so that a stop finishes in time. */
  private static final long PATIENCE = MILLISECONDS.toNanos(3000);

  private static final long TICK = MILLISECONDS.toNanos(10);

  /** When converted records may go. */
  enum Pace {
    WHEN_DUE,
    NOW,
    NOT_YET
  }

  private final Backlog backlog;
  private final DeadLetters deadLetters;
  private final Retries retries;
  private final Courier courier;
  private final WriterThread writer;
  private final TaskMetrics metrics;

  private @Nullable Batch sending;
  private @Nullable Request request;
  private @Nullable Future<Reply> errand;
  private long errandStart;
  private boolean connectionBroke;
  private @Nullable Supplier<RuntimeException> failure;

  Delivery(
      SinkConfig config,
      DeadLetters deadLetters,
      Courier courier,
      WriterThread writer,
      TaskMetrics metrics) {
    this.backlog = new Backlog(config);
    this.retries = new Retries(config, metrics);
    this.deadLetters = deadLetters;
    this.courier = courier;
    this.writer = writer;
    this.metrics = metrics;
  }

  void add(Entry entry) {
    backlog.add(entry);
  }

  /** Does all that can be done without waiting. */
  void advance(Pace pace) {
    guarded(
        () -> {
          if (errand != null && errand.isDone()) {
            Reply reply = Objects.requireNonNull(await(errand, 0));
            errand = null;
            handle(reply);
          }
          if (failure == null) {
            backlog.convert(writer.nanoTime(), bytesOnTheirWay());
            dispatch(pace);
            backlog.convert(writer.nanoTime(), bytesOnTheirWay());
            deadLetters.collect(0);
          }
        });
  }

  /** Waits for the running errand. False if there is none, or if it has not ended in time. */
  boolean awaitErrand(long deadline) {
    long now = writer.nanoTime();
    long timeout = Math.min(deadline - now, errandStart + PATIENCE - now);
    return failure == null && errand != null && timeout > 0 && await(errand, timeout) != null;
  }

  void awaitDeadLetters(long deadline) {
    guarded(() -> deadLetters.collect(deadline - writer.nanoTime()));
  }

  /** Nanoseconds until {@link #advance} may have work, or a negative number for never. */
  long idleTime() {
    long now = writer.nanoTime();
    if (failure != null) {
      return 0;
    } else if (errand != null || deadLetters.bytes() > 0) {
      return TICK;
    } else if (sending != null || backlog.isStuck()) {
      return retries.delay(now);
    }
    return backlog.timeUntilDue(now);
  }

  /** Every record that is not safe yet. */
  Stream<Entry> held() {
    Stream<Entry> onTheirWay = sending == null ? Stream.empty() : sending.unsettled().stream();
    return Stream.of(deadLetters.held(), onTheirWay, backlog.held())
        .flatMap(entries -> entries)
        .filter(entry -> !entry.abandoned);
  }

  long bytes() {
    return backlog.bytes() + deadLetters.bytes() + bytesOnTheirWay();
  }

  private long bytesOnTheirWay() {
    return sending == null ? 0 : sending.bytes();
  }

  Set<TopicPartition> leaders() {
    return backlog.leaders();
  }

  boolean isStuck() {
    return backlog.isStuck();
  }

  boolean isBusy() {
    return errand != null;
  }

  /** True once for each broken TCP connection. */
  boolean takeBrokenConnection() {
    boolean broke = connectionBroke;
    connectionBroke = false;
    return broke;
  }

  void throwIfFailed() {
    if (failure != null) {
      throw failure.get();
    }
  }

  private void dispatch(Pace pace) {
    long now = writer.nanoTime();
    if (errand != null || pace == Pace.NOT_YET || retries.delay(now) > 0) {
      return;
    }
    if (sending == null) {
      sending = backlog.take(now, pace == Pace.NOW);
    }
    Conversion need = backlog.need();
    if (sending != null) {
      Request next =
          request != null && request.acknowledged
              ? request
              : sending.request(deadLetters::stopsTheTask);
      request = next;
      submit(() -> courier.send(next));
    } else if (need instanceof Conversion.NeedsTable missing) {
      submit(() -> courier.read(missing.name()));
    } else if (need instanceof Conversion.NeedsChange missing) {
      submit(() -> courier.change(missing.change()));
    }
  }

  private void submit(Callable<Reply> work) {
    errandStart = writer.nanoTime();
    errand = writer.start(work);
  }

  private void handle(Reply reply) {
    long now = writer.nanoTime();
    if (reply instanceof Reply.Fatal fatal) {
      throw new ConnectException(fatal.cause().getMessage(), fatal.cause());
    } else if (reply instanceof Reply.Unavailable unavailable) {
      retries.failed(unavailable.reason(), now);
    } else if (reply instanceof Reply.Broken broken) {
      connectionBroke = true;
      retries.failed(broken.reason(), now);
    } else if (reply instanceof Reply.RowBlamed blamed) {
      retries.blamed(Objects.requireNonNull(request).at(blamed.line()), blamed.reason(), now);
    } else {
      retries.succeeded(now);
      Request answered = request;
      request = null;
      if (sending != null && answered != null) {
        handle(reply, sending, answered, now);
      }
      if (reply instanceof Reply.Tables tables) {
        backlog.learn(tables.tables());
      }
    }
  }

  private void handle(Reply reply, Batch batch, Request answered, long now) {
    if (reply instanceof Reply.Accepted) {
      metrics.acknowledged(answered, now - errandStart);
      settle(batch, answered, now);
    } else if (reply instanceof Reply.RowRefused refused) {
      refuse(batch, answered.at(refused.line()), refused.reason());
    } else if (reply instanceof Reply.TooLarge tooLarge && answered.sent.size() == 1) {
      refuse(batch, answered.sent.get(0), tooLarge.reason());
    } else if (reply instanceof Reply.TooLarge) {
      batch.halve(answered);
    } else {
      backlog.redo(batch);
    }
    if (batch.isEmpty() || reply instanceof Reply.Tables) {
      sending = null;
    }
  }

  private static void refuse(Batch batch, Entry entry, String reason) {
    entry.rejection = new Rejection("QuestDB refused the record's row: " + reason);
    batch.endNextRequestAt(entry);
  }

  private void settle(Batch batch, Request answered, long now) {
    int settled = 0;
    try {
      for (Entry entry : answered.entries) {
        if (entry.rejection != null && !entry.abandoned) {
          metrics.rejected.increment();
          if (deadLetters.stopsTheTask(entry)) {
            failure = () -> deadLetters.failure(entry);
            return;
          }
          deadLetters.send(entry, now);
        } else if (entry.rows == 0 && !entry.abandoned) {
          metrics.skipped.increment();
        }
        settled++;
      }
    } finally {
      batch.settle(settled);
    }
  }

  /** A put that throws commits nothing of its records, so a failure waits for the next one. */
  private void guarded(Runnable step) {
    try {
      if (failure == null) {
        step.run();
      }
    } catch (RuntimeException e) {
      failure = () -> e;
    }
  }

  private static @Nullable Reply await(Future<Reply> errand, long nanos) {
    try {
      return errand.get(nanos, NANOSECONDS);
    } catch (ExecutionException e) {
      return new Reply.Fatal(Objects.requireNonNullElse(e.getCause(), e));
    } catch (TimeoutException e) {
      return null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return null;
    }
  }
}
