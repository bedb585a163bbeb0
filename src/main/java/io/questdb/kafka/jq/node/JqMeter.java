package io.questdb.kafka.jq.node;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import net.thisptr.jackson.jq.PathOutput;
import net.thisptr.jackson.jq.exception.JsonQueryException;

/**
 * Stops a program that would run for long or outgrow the heap on one record. It counts and never
 * measures, so a record's fate does not depend on the machine or on other tasks.
 */
public final class JqMeter {
  /** With the default limit that is 8 million steps, which take about a second. */
  private static final int BYTES_PER_STEP = 4;

  /** Copying or scanning this much takes about as long as a step. */
  private static final int BYTES_SCANNED_IN_A_STEP = 256;

  private final ParseLimits limits;
  public final long maxBytes;
  private long steps;

  /** The bytes of all values made so far. */
  private long made;

  /** The bytes of those that may still be in use. */
  private long held;

  /**
   * The bytes that an array, object or loop state holds while it is built. Parts that existed
   * before cost nothing, so it counts at most what was made since it began.
   */
  public final class Holding implements AutoCloseable {
    private final long madeBefore = made;
    private long bytes;

    public void set(long weight) {
      check(weight);
      long now = Math.min(weight, made - madeBefore);
      held += now - bytes;
      bytes = now;
      check(held);
    }

    @Override
    public void close() {
      held -= bytes;
    }
  }

  /** Works out one value, calling {@link #make} as it builds. */
  public interface Work {
    JsonNode run() throws JsonQueryException;
  }

  public JqMeter(ParseLimits limits) {
    this.limits = limits;
    this.maxBytes = limits.maxBytes();
  }

  public void reset() {
    steps = 0;
    made = 0;
    held = 0;
  }

  public void releaseAll() {
    held = 0;
  }

  public Holding hold() {
    return new Holding();
  }

  /** Passes the work's value down the pipe, and counts its bytes as in use until that returns. */
  public void emit(PathOutput output, Work work) throws JsonQueryException {
    long before = held;
    long own = -1;
    try {
      JsonNode value = work.run();
      check(Weighed.of(value));
      own = held - before;
      output.emit(value, null);
    } finally {
      held -= own < 0 ? held - before : own;
    }
  }

  /** Called before the bytes are allocated. */
  public void make(long bytes) {
    made += bytes;
    held += bytes;
    check(held);
    scan(bytes);
  }

  /** Counts bytes as made, and leaves it to a {@link Holding} to count them as in use. */
  public void note(long bytes) {
    made += bytes;
  }

  public void scan(long bytes) {
    steps += bytes / BYTES_SCANNED_IN_A_STEP;
    step();
  }

  public void step() {
    if (++steps > maxBytes / BYTES_PER_STEP) {
      throw exceeded("takes more than " + maxBytes / BYTES_PER_STEP + " steps, a quarter");
    }
  }

  public void check(long bytes) {
    if (bytes > ParseLimits.LARGE || bytes > maxBytes) {
      if (bytes > maxBytes) {
        throw exceeded("makes more than the " + maxBytes + " bytes");
      }
      limits.takeTurn();
    }
  }

  private static Rejection exceeded(String what) {
    return Rejection.Cause.LIMIT_EXCEEDED.because(
        "On this message, value.jq "
            + what
            + " of max.buffered.bytes. Check the program for an endless loop, a huge index, a copy"
            + " of the message in each row, or a regular expression over long text.");
  }
}
