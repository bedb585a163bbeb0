package io.questdb.kafka.delivery.buffer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.questdb.kafka.config.DeliveryConfig;
import io.questdb.kafka.time.TaskClock;

/**
 * How long converted records wait for their batch to fill: {@code allowed.lag}, which a backlog
 * extends to a second. Its records are late already, and batches in time order catch up sooner.
 */
final class Linger {
  private static final long OLD_MILLIS = 1000;
  private static final long LONGEST = MILLISECONDS.toNanos(1000);

  /** The least bytes that a record counts for, so that released records still make a backlog. */
  private static final long SMALL_RECORD = 640;

  private final long lag;

  private final TaskClock clock;

  private long startedAt;
  private long dueAt;
  private long newBytes;
  private long newestTimestamp;

  Linger(DeliveryConfig config, TaskClock clock) {
    this.clock = clock;
    lag = MILLISECONDS.toNanos(config.lagMillis());
  }

  void restart(long now) {
    startedAt = now;
    dueAt = now + lag;
    newBytes = 0;
    newestTimestamp = -1;
  }

  /** The partitions keep pace with each other, so their backlog may have another second. */
  void renew(long now) {
    startedAt = now;
  }

  void note(PendingRecord record) {
    newBytes += Math.max(record.bytes(), SMALL_RECORD);
    newestTimestamp = Math.max(newestTimestamp, record.timestamp);
  }

  boolean isCatchingUp() {
    return newestTimestamp < clock.epochMillis() - OLD_MILLIS;
  }

  /** It takes this many new bytes in the last period of the lag to make a backlog. */
  boolean isOver(long now, long backlogBytes) {
    if (remaining(now) == 0
        && newBytes >= backlogBytes
        && now + lag - startedAt <= LONGEST
        && isCatchingUp()) {
      dueAt = now + lag;
      newBytes = 0;
    }
    return remaining(now) == 0;
  }

  long remaining(long now) {
    return Math.max(0, dueAt - now);
  }
}
