package io.questdb.kafka.write;

/** Keeps a recurring log line to a bounded rate. */
final class Throttle {
  private final long intervalNanos;
  private boolean used;
  private long last;

  Throttle(long intervalNanos) {
    this.intervalNanos = intervalNanos;
  }

  boolean allows(long now) {
    if (used && now - last < intervalNanos) {
      return false;
    }
    used = true;
    last = now;
    return true;
  }
}
