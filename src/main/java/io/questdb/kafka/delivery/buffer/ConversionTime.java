package io.questdb.kafka.delivery.buffer;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.config.PayloadConfig;
import io.questdb.kafka.time.TaskClock;

/**
 * How long converting may yet take in this call of Connect's. Slow records must not keep the
 * consumer from its next poll.
 */
final class ConversionTime {
  private static final long ALLOWANCE = SECONDS.toNanos(1);

  /** Quick records are timed together, since reading the clock would slow each of them. */
  private static final int TIMED_TOGETHER = 16;

  private final TaskClock clock;
  private final boolean smallMeansQuick;
  private long left = ALLOWANCE;
  private long lastReading;
  private int untimed;

  ConversionTime(FieldConfig config, TaskClock clock) {
    this.clock = clock;
    smallMeansQuick =
        config.jq().isEmpty() && config.payload().compression() == PayloadConfig.Compression.NONE;
  }

  void renew() {
    left = ALLOWANCE;
  }

  /** Starts a stretch of converting, and returns the time. */
  long start() {
    lastReading = clock.nanoTime();
    return lastReading;
  }

  void spentOn(PendingRecord record) {
    if (!smallMeansQuick || !record.isSmall || ++untimed == TIMED_TOGETHER) {
      long before = lastReading;
      left -= start() - before;
      untimed = 0;
    }
  }

  void end() {
    left = 0;
  }

  boolean isUp() {
    return left <= 0;
  }

  long lastReading() {
    return lastReading;
  }
}
