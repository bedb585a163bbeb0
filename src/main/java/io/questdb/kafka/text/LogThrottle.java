package io.questdb.kafka.text;

import java.time.Duration;

/** Keeps a recurring log line to a bounded rate. */
public final class LogThrottle {
  private final long intervalNanos;
  private boolean used;
  private long last;

  public LogThrottle(Duration interval) {
    intervalNanos = interval.toNanos();
  }

  public boolean allows(long nowNanos) {
    if (used && nowNanos - last < intervalNanos) {
      return false;
    }
    used = true;
    last = nowNanos;
    return true;
  }
}
