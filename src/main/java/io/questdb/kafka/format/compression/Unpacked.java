package io.questdb.kafka.format.compression;

import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** The bytes that a payload has given so far. They grow up to a limit. */
final class Unpacked {
  final ParseLimits limits;

  private final int maxBytes;
  private byte[] bytes = {};
  private int size;

  Unpacked(int maxBytes, ParseLimits limits) {
    this.maxBytes = maxBytes;
    this.limits = limits;
  }

  int size() {
    return size;
  }

  /** How many more bytes the limit allows. */
  int room() {
    return maxBytes - size;
  }

  /**
   * An array with space after {@link #size}: for this many bytes, or for one more than the limit
   * allows, so that a decoder can show that it has passed it.
   */
  byte[] withSpaceFor(long count) {
    long needed = size + Math.min(count, room() + 1L);
    if (needed > bytes.length) {
      int capacity = (int) Math.min(Math.max(needed, 2L * bytes.length), maxBytes + 1L);
      limits.expect(capacity);
      bytes = Arrays.copyOf(bytes, capacity);
    }
    return bytes;
  }

  /** Takes in what a decoder has written after {@link #size}. */
  void advance(int count) {
    check(count);
    size += count;
  }

  void append(ByteBuffer in) {
    int count = in.remaining();
    check(count);
    in.get(withSpaceFor(count), size, count);
    size += count;
  }

  void check(long more) {
    if (more > room()) {
      throw tooLarge();
    }
  }

  Rejection tooLarge() {
    return Rejection.Cause.LIMIT_EXCEEDED.because(
        "The message inflates past the limit of "
            + maxBytes
            + " bytes. Send smaller messages, or raise max.buffered.bytes.");
  }

  ByteBuffer since(int start) {
    return ByteBuffer.wrap(bytes, start, size - start);
  }

  byte[] toArray() {
    return size == bytes.length ? bytes : Arrays.copyOf(bytes, size);
  }
}
