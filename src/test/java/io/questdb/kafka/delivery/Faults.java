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

  /**
   * Whether the server loses what it acknowledged. Tables are then not dropped, which hides that.
   */
  final boolean goesBack;

  private final boolean throwsErrors;
  private boolean ended;

  Faults(Random random) {
    this.random = random;
    harsh = random.nextBoolean();
    throwsErrors = harsh && random.nextBoolean();
    goesBack = harsh && random.nextBoolean();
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
