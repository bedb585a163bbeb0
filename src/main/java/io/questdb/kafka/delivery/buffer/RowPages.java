package io.questdb.kafka.delivery.buffer;

import java.util.Arrays;

/**
 * Keeps records' lines side by side. In arrays of their own they would be scattered over the heap,
 * and sending each would cost a cache miss.
 */
final class RowPages {
  private static final int PAGE = 16 << 10;

  private byte[] page = {};
  private int used;

  void keep(byte[] lines, int length, PendingRecord record) {
    if (length > PAGE / 8) {
      record.setLines(Arrays.copyOf(lines, length), 0, length);
      return;
    }
    if (length > page.length - used) {
      page = new byte[PAGE];
      used = 0;
    }
    System.arraycopy(lines, 0, page, used, length);
    record.setLines(page, used, length);
    used += length;
  }
}
