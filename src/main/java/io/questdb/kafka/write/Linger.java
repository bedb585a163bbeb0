package io.questdb.kafka.write;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.questdb.kafka.config.DeliveryConfig;

/**
 * How long converted records may wait for more: {@code allowed.lag}, and again for up to a second
 * while old records pour in. Those are late already, and batches in time order catch up sooner.
 */
final class Linger {
  private static final long OLD_MILLIS = 1000;
  private static final long LONGEST = MILLISECONDS.toNanos(1000);

  private final long lag;

  /** What must come in each period of the lag. By default that is about 1,500 small records. */
  private final long pouringBytes;

  private long startedAt;
  private long dueAt;
  private long newBytes;
  private long newestTimestamp;

  Linger(DeliveryConfig config) {
    lag = MILLISECONDS.toNanos(config.lagMillis());
    pouringBytes = config.maxBufferedBytes() / 32;
  }

  void restart(long now) {
    startedAt = now;
    dueAt = now + lag;
    newBytes = 0;
    newestTimestamp = -1;
  }

  void note(Entry entry) {
    newBytes += entry.heap;
    newestTimestamp = Math.max(newestTimestamp, entry.timestamp);
  }

  boolean isCatchingUp() {
    return newestTimestamp < System.currentTimeMillis() - OLD_MILLIS;
  }

  boolean isOver(long now) {
    if (remaining(now) == 0
        && newBytes >= pouringBytes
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
