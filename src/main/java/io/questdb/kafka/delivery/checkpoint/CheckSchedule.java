package io.questdb.kafka.delivery.checkpoint;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.time.TaskClock;
import java.util.List;

/** When the next spot check is due, and whether a checkpoint is saved with it. */
final class CheckSchedule {
  private static final long BUSY_INTERVAL = SECONDS.toNanos(5);

  /** QuestDB logs each query, so an idle task should send few. */
  private static final long IDLE_INTERVAL = SECONDS.toNanos(12);

  /** A spot check scans a table's whole log. It gets at most this share of the time, as 1 in N. */
  private static final int TIME_SHARE = 20;

  private final Claims claims;
  private final boolean saves;
  private final TaskClock clock;
  private List<Checkpoint.Position> checked = List.of();
  private List<Checkpoint.Position> saved = List.of();
  private long checkedAt;
  private long rest;
  private boolean hurried;

  CheckSchedule(Claims claims, boolean saves, TaskClock clock) {
    this.claims = claims;
    this.saves = saves;
    this.clock = clock;
    checkedAt = clock.nanoTime();
  }

  boolean isDue() {
    long elapsed = clock.nanoTime() - checkedAt;
    return hurried
        || elapsed >= idleInterval()
        || (elapsed >= Math.max(BUSY_INTERVAL, rest) && hasMoved());
  }

  long idleInterval() {
    return Math.max(IDLE_INTERVAL, rest);
  }

  /** Whether an offset has changed since the last check. */
  boolean hasMoved() {
    return !claims.positions().equals(checked);
  }

  /** Has a checkpoint saved at once, since the last one lacks a partition or a transaction. */
  void hurry() {
    hurried = saves;
    saved = List.of();
  }

  boolean isHurried() {
    return hurried;
  }

  /** An audit counts as a check. It may have changed the claims, so a checkpoint must follow. */
  void audited() {
    hurry();
    checkedAt = clock.nanoTime();
  }

  /** Returns whether there is a checkpoint to save. */
  boolean startCheck() {
    checkedAt = clock.nanoTime();
    checked = claims.positions();
    hurried = false;
    return saves && !checked.isEmpty() && !checked.equals(saved);
  }

  void spotCheckTook(long nanos) {
    rest = TIME_SHARE * nanos;
  }

  void saved(List<Checkpoint.Position> positions) {
    saved = positions;
  }
}
