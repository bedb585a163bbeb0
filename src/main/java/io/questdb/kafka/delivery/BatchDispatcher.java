package io.questdb.kafka.delivery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.delivery.DispatchState.Due;
import io.questdb.kafka.delivery.DispatchState.Failed;
import io.questdb.kafka.delivery.DispatchState.Idle;
import io.questdb.kafka.delivery.DispatchState.Phase;
import io.questdb.kafka.delivery.DispatchState.Running;
import io.questdb.kafka.delivery.buffer.Batch;
import io.questdb.kafka.delivery.buffer.RecordBuffer;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.text.LogThrottle;
import io.questdb.kafka.time.TaskClock;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.connect.errors.ConnectException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the requests of one batch at a time, and deals with outages. The task thread owns it and
 * starts each request itself, so a task that has stopped starts none.
 */
final class BatchDispatcher {
  private static final Logger LOG = LoggerFactory.getLogger(BatchDispatcher.class);

  /** A request that has taken this long is not waited for, so that a stop finishes in time. */
  private static final long PATIENCE = MILLISECONDS.toNanos(3000);

  private static final long SLOW_REQUEST = SECONDS.toNanos(10);
  private static final long LONGEST_TICK = MILLISECONDS.toNanos(50);

  /** When converted records may go. */
  enum Pace {
    WHEN_DUE,
    NOW,
    /** Now, and then a checkpoint. */
    BEFORE_COMMIT,
    /** No new batch starts. A checkpoint follows the one in hand. */
    CHECKPOINT_ONLY,

    /** No write starts, but one that was acknowledged is still confirmed. */
    NOT_YET
  }

  private final RecordBuffer buffer;
  private final BatchSteps steps;
  private final Retries retries;
  private final TaskClock clock;
  private final LogThrottle slowLog = new LogThrottle(Duration.ofSeconds(20));
  private DispatchState state = new Idle();

  BatchDispatcher(RecordBuffer buffer, BatchSteps steps, Retries retries, TaskClock clock) {
    this.buffer = buffer;
    this.steps = steps;
    this.retries = retries;
    this.clock = clock;
  }

  /** Does all that can be done without waiting. */
  void advance(Pace pace) {
    if (state instanceof Failed) {
      return;
    }
    try {
      if (state instanceof Running<?> running && running.reply().isDone()) {
        state = afterReply(running);
      } else if (state instanceof Running<?> running) {
        warnIfSlow(running);
      }
      // Starting first lets the writer work while this thread converts.
      startIfDue(pace);
      buffer.convert(state.batch().bytes());
      if (state instanceof Idle && pace != Pace.NOT_YET) {
        state = next(pace);
        startIfDue(pace);
        buffer.convert(state.batch().bytes());
      }
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  private DispatchState next(Pace pace) {
    if (pace == Pace.CHECKPOINT_ONLY) {
      return steps.beforeCommit();
    }
    DispatchState first = steps.first(pace != Pace.WHEN_DUE);
    return first instanceof Idle && pace == Pace.BEFORE_COMMIT ? steps.beforeCommit() : first;
  }

  private void startIfDue(Pace pace) {
    while (state instanceof Due due
        && retries.delay() == 0
        && (pace != Pace.NOT_YET || due.phase() == Phase.CONFIRM)) {
      state = due.start().get();
    }
  }

  private <T> DispatchState afterReply(Running<T> running) {
    try {
      return running.next().apply(running.reply().get());
    } catch (ExecutionException e) {
      if (e.getCause() instanceof UnavailableException outage) {
        if (!outage.isRegistry()) {
          steps.outage();
        }
        retries.failed(outage);
        return running.afterOutage();
      }
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new ConnectException(cause.getMessage(), cause);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return running;
    }
  }

  private void warnIfSlow(Running<?> running) {
    long now = clock.nanoTime();
    if (now - running.startedAt() > SLOW_REQUEST && slowLog.allows(now)) {
      LOG.warn(
          "The task has waited {} s for {}",
          NANOSECONDS.toSeconds(now - running.startedAt()),
          running.phase().purpose);
    }
  }

  /** Waits for the running request. False if there is none, or if it has not ended in time. */
  boolean awaitReply(long deadline) {
    if (!(state instanceof Running<?> running)) {
      return false;
    }
    long now = clock.nanoTime();
    long timeout = Math.min(deadline - now, running.startedAt() + PATIENCE - now);
    try {
      if (timeout > 0) {
        running.reply().get(timeout, NANOSECONDS);
      }
    } catch (ExecutionException | TimeoutException e) {
      return running.reply().isDone();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
    return timeout > 0;
  }

  /** Nanoseconds until {@link #advance} may have work, or a negative number for never. */
  long idleTime() {
    if (state instanceof Running<?> running) {
      return Math.min((clock.nanoTime() - running.startedAt()) / 4, LONGEST_TICK);
    } else if (state instanceof Idle) {
      return steps.timeUntilFirst();
    }
    return state instanceof Due ? retries.delay() : 0;
  }

  /** Stops a write that has not left yet. The records that are still wanted go in a new one. */
  void withdrawWrite() {
    if (state instanceof Running<?> running) {
      running.withdraw().run();
    }
  }

  Batch batch() {
    return state.batch();
  }

  boolean isIdle() {
    return state instanceof Idle;
  }

  /** A put that throws commits nothing of its records, so a failure waits for the next one. */
  void fail(Throwable cause) {
    RuntimeException failure =
        cause instanceof RuntimeException e ? e : new ConnectException(cause);
    if (!(state instanceof Failed)) {
      withdrawWrite();
      state = new Failed(state.batch(), () -> failure);
    }
  }

  void throwIfFailed() {
    if (state instanceof Failed failed) {
      throw failed.failure().get();
    }
  }
}
