package io.questdb.kafka.write;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.LongSupplier;

/** A clock that moves only when something waits, and work that ends at a time on that clock. */
final class VirtualTime implements WriterThread {
  private final LongSupplier durations;
  private final List<Job<?>> pending = new ArrayList<>();
  private long now;

  VirtualTime(LongSupplier durations) {
    this.durations = durations;
  }

  @Override
  public Future<Reply> start(Callable<Reply> errand) {
    return later(errand);
  }

  @Override
  public long nanoTime() {
    return now;
  }

  <T> Future<T> later(Callable<T> work) {
    Job<T> job = new Job<>(work, now + durations.getAsLong());
    pending.add(job);
    return job;
  }

  void pass(long nanos) {
    now += nanos;
    List<Job<?>> due = pending.stream().filter(job -> job.end <= now).toList();
    pending.removeAll(due);
    due.forEach(Job::run);
  }

  /** What was under way never ends, as when its process is killed. */
  void crash() {
    pending.clear();
  }

  private final class Job<T> extends FutureTask<T> {
    private final long end;

    Job(Callable<T> work, long end) {
      super(work);
      this.end = end;
    }

    @Override
    public T get(long timeout, TimeUnit unit)
        throws InterruptedException, ExecutionException, TimeoutException {
      if (!isDone()) {
        pass(Math.max(0, Math.min(unit.toNanos(timeout), end - now)));
      }
      return super.get(0, unit);
    }
  }
}
