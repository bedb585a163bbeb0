package io.questdb.kafka.delivery.buffer;

import io.questdb.kafka.ilp.RowEncoder;

/**
 * Keeps records' lines side by side. In arrays of their own they would be scattered over the heap,
 * and sending each would cost a cache miss.
 */
final class RowPages {
  private static final int PAGE = 16 << 10;

  private byte[] page = {};
  private int used;

  void keep(RowEncoder lines, PendingRecord record) {
    int length = lines.length();
    if (lines.size() > PAGE / 8) {
      record.setLines(lines, lines.copy().page(), 0);
      return;
    }
    if (length > page.length - used) {
      page = new byte[PAGE];
      used = 0;
    }
    System.arraycopy(lines.page(), lines.start(), page, used, length);
    record.setLines(lines, page, used);
    used += length;
  }
}
