package io.questdb.kafka.value;

import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Bounds what converting one record keeps on the heap. Large conversions take turns across a
 * worker's tasks, so that the heap needs room for one of them alone.
 */
public final class ParseLimits {
  public static final int BYTES_PER_VALUE = 48;

  /** A conversion that keeps more than this needs its turn. */
  public static final int LARGE = 1 << 20;

  private static final int MAX_DEPTH = 64;
  private static final long TURN_WAIT_MILLIS = 1000;

  /** It is never held while a task waits for a server, so no outage holds up other tasks. */
  private static final Semaphore TURN = new Semaphore(1, true);

  private final int maxBytes;
  private final int maxValues;

  /** Up to this many values, there is nothing to check. */
  private final int fewValues;

  private int values;
  private long text;
  private boolean hasTurn;

  /**
   * Another task is converting a large record. This one must be tried again, and is not at fault.
   */
  public static final class NotItsTurn extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotItsTurn() {
      super(null, null, false, false);
    }
  }

  public ParseLimits(int maxBytes) {
    this.maxBytes = maxBytes;
    this.maxValues = maxBytes / BYTES_PER_VALUE;
    this.fewValues = Math.min(maxValues, LARGE / BYTES_PER_VALUE);
  }

  public int maxBytes() {
    return maxBytes;
  }

  public void reset() {
    values = 0;
    text = 0;
  }

  public int counted() {
    return values;
  }

  /** Forgets the values of a reading that was given up. */
  public void resetTo(int counted) {
    values = counted;
  }

  public void countValue() {
    if (++values > fewValues) {
      if (values > maxValues) {
        throw Rejection.Cause.LIMIT_EXCEEDED.because(
            "The message, with what value.jq makes of it, holds more than "
                + maxValues
                + " values. Send smaller messages, or raise max.buffered.bytes.");
      }
      takeTurn();
    }
  }

  /** For text that is made for the record, and kept until its rows are. */
  public void countText(long length) {
    text += length;
    if (text > maxBytes) {
      throw Rejection.Cause.LIMIT_EXCEEDED.because(
          "The record's rows take more than the " + maxBytes + " bytes of max.buffered.bytes.");
    }
    expect(text);
  }

  /** Says that the conversion is about to keep this many bytes. */
  public void expect(long bytes) {
    if (bytes > LARGE) {
      takeTurn();
    }
  }

  public void checkDepth(int depth) {
    if (depth >= MAX_DEPTH) {
      throw Rejection.Cause.LIMIT_EXCEEDED.because(
          "The message is nested deeper than the limit of "
              + MAX_DEPTH
              + " levels. Send the deep part as a string.");
    }
  }

  public void takeTurn() {
    try {
      hasTurn = hasTurn || TURN.tryAcquire(TURN_WAIT_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (!hasTurn) {
      throw new NotItsTurn();
    }
  }

  /** Called when the record's values are no longer needed. */
  public void endTurn() {
    if (hasTurn) {
      hasTurn = false;
      TURN.release();
    }
  }
}
