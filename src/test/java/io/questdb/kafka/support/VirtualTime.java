package io.questdb.kafka.support;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.questdb.kafka.time.TaskClock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/**
 * A clock that moves only when something waits. Each job has a thread, but only one thread runs at
 * a time, so a job pauses wherever it sleeps and a seed always gives the same schedule.
 */
public final class VirtualTime implements TaskClock {
  private static final long START_MILLIS = 1_800_000_000_000L;
  private static final ExecutorService THREADS =
      Executors.newCachedThreadPool(
          work -> {
            Thread thread = new Thread(work);
            thread.setDaemon(true);
            return thread;
          });

  private final List<Job<?>> sleeping = new ArrayList<>();
  private final Semaphore scheduler = new Semaphore(0);
  private Job<?> current;
  private long now;

  /** Runs whenever the clock is read. */
  public Runnable onRead = () -> {};

  @Override
  public long nanoTime() {
    onRead.run();
    return now;
  }

  @Override
  public long epochMillis() {
    return START_MILLIS + NANOSECONDS.toMillis(now);
  }

  /** Only jobs sleep. */
  @Override
  public void sleep(long millis) {
    Job<?> job = current;
    job.wakesAt = now + MILLISECONDS.toNanos(millis);
    sleeping.add(job);
    scheduler.release();
    job.turn.acquireUninterruptibly();
    if (job.killed) {
      throw new CancellationException();
    }
  }

  public <T> Future<T> start(Callable<T> work) {
    Job<T> job = new Job<>(work);
    THREADS.execute(
        () -> {
          job.turn.acquireUninterruptibly();
          if (!job.killed) {
            job.run();
          }
          scheduler.release();
        });
    job.wakesAt = now;
    sleeping.add(job);
    return job;
  }

  public void pass(long nanos) {
    pass(nanos, () -> false);
  }

  private void pass(long nanos, BooleanSupplier enough) {
    long end = now + nanos;
    while (!enough.getAsBoolean()) {
      Job<?> next =
          sleeping.stream().min(Comparator.comparingLong(job -> job.wakesAt)).orElse(null);
      if (next == null || next.wakesAt > end) {
        now = end;
        return;
      }
      now = next.wakesAt;
      resume(next);
    }
  }

  public boolean isIdle() {
    return sleeping.isEmpty();
  }

  /** What was under way goes no further, as when its process is killed. */
  public void crash() {
    while (!sleeping.isEmpty()) {
      sleeping.get(0).killed = true;
      resume(sleeping.get(0));
    }
  }

  private void resume(Job<?> job) {
    sleeping.remove(job);
    current = job;
    job.turn.release();
    scheduler.acquireUninterruptibly();
  }

  private final class Job<T> extends FutureTask<T> {
    final Semaphore turn = new Semaphore(0);
    long wakesAt;
    boolean killed;

    Job(Callable<T> work) {
      super(work);
    }

    @Override
    public T get(long timeout, TimeUnit unit)
        throws InterruptedException, ExecutionException, TimeoutException {
      pass(unit.toNanos(timeout), this::isDone);
      return super.get(0, unit);
    }
  }
}
