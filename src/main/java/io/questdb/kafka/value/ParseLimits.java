package io.questdb.kafka.value;

/** Stops the reading of a message that is too deep, or whose values would outgrow the heap. */
public final class ParseLimits {
  public static final int BYTES_PER_VALUE = 48;
  private static final int MAX_DEPTH = 64;

  private final int maxBytes;
  private final int maxValues;
  private int values;

  public ParseLimits(int maxBytes) {
    this.maxBytes = maxBytes;
    this.maxValues = maxBytes / BYTES_PER_VALUE;
  }

  public int maxBytes() {
    return maxBytes;
  }

  public void reset() {
    values = 0;
  }

  public int counted() {
    return values;
  }

  /** Forgets the values of a reading that was given up. */
  public void resetTo(int counted) {
    values = counted;
  }

  public void countValue() {
    if (++values > maxValues) {
      throw Rejection.Cause.LIMIT_EXCEEDED.because(
          "The message, with what value.jq makes of it, holds more than "
              + maxValues
              + " values. Send smaller messages, or raise max.buffered.bytes.");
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
}
