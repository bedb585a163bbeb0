package io.questdb.kafka.message;

/** Stops the reading of a message that is too deep, or whose values would outgrow the heap. */
final class ParseLimits {
  static final int BYTES_PER_VALUE = 48;
  private static final int MAX_DEPTH = 64;

  private final int maxBytes;
  private final int maxValues;
  private int values;

  ParseLimits(int maxBytes) {
    this.maxBytes = maxBytes;
    this.maxValues = maxBytes / BYTES_PER_VALUE;
  }

  int maxBytes() {
    return maxBytes;
  }

  void reset() {
    values = 0;
  }

  int counted() {
    return values;
  }

  /** Forgets the values of a reading that was given up. */
  void resetTo(int counted) {
    values = counted;
  }

  void countValue() {
    if (++values > maxValues) {
      throw new Rejection(
          Rejection.Cause.LIMIT_EXCEEDED,
          "The message, with what value.jq makes of it, holds more than "
              + maxValues
              + " values. Send smaller messages, or raise max.buffered.bytes.");
    }
  }

  void checkDepth(int depth) {
    if (depth >= MAX_DEPTH) {
      throw new Rejection(
          Rejection.Cause.LIMIT_EXCEEDED,
          "The message is nested deeper than the limit of "
              + MAX_DEPTH
              + " levels. Send the deep part as a string.");
    }
  }
}
