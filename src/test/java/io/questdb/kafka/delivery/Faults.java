package io.questdb.kafka.delivery;

import java.util.Random;

/** The dice of a simulation. */
final class Faults {
  /**
   * Whether there are faults after which rows may rightly be sent twice: crashes, lost partitions,
   * lost or slow acknowledgements, and dropped tables.
   */
  final boolean harsh;

  private final Random random;

  /** What happens to acknowledged rows. A run has one kind, since one can hide another. */
  enum Damage {
    NONE,
    DROPS,
    BRANCHES,
    BRANCHES_AND_PURGES,
    SKIPS
  }

  final Damage damage;

  /** Whether the server is new enough to count each table's writes. */
  final boolean countsWrites;

  private final boolean throwsErrors;
  private boolean ended;

  Faults(Random random) {
    this.random = random;
    harsh = random.nextInt(3) > 0;
    throwsErrors = harsh && random.nextBoolean();
    damage = harsh ? Damage.values()[random.nextInt(1, Damage.values().length)] : Damage.NONE;
    countsWrites = random.nextBoolean();
  }

  boolean oneIn(int odds) {
    return !ended && random.nextInt(odds) == 0;
  }

  /**
   * Any line of the task may throw an Error. Those that read the clock or a record stand for all.
   */
  void maybeThrow(int odds) {
    if (throwsErrors && oneIn(odds)) {
      throw new OutOfMemoryError("simulated");
    }
  }

  long millis(boolean mayBeSlow) {
    return mayBeSlow && oneIn(15) ? random.nextInt(10_000) : random.nextInt(40);
  }

  void end() {
    ended = true;
  }
}
