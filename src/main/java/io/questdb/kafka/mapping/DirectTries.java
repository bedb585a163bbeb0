package io.questdb.kafka.mapping;

/**
 * Tries the direct path less often while it keeps giving up, since each miss reads a message twice.
 */
final class DirectTries {
  private static final int MAX_MISSES = 32;

  private int misses;
  private int rest;

  boolean isDue() {
    return rest == 0 || --rest == 0;
  }

  void note(boolean hit) {
    misses = hit ? 0 : Math.min(misses + 1, MAX_MISSES);
    rest = misses * misses;
  }
}
