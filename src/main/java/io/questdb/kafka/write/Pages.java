package io.questdb.kafka.write;

import io.questdb.kafka.row.Conversion;

/**
 * Keeps records' lines side by side. In arrays of their own they would be scattered over the heap,
 * and sending each would cost a cache miss.
 */
final class Pages {
  private static final int PAGE = 16 << 10;

  private byte[] page = {};
  private int used;

  void keep(Conversion.Rows rows, Entry entry) {
    int length = rows.length();
    if (length > PAGE / 8) {
      entry.page = new byte[length];
      entry.start = 0;
    } else {
      if (length > page.length - used) {
        page = new byte[PAGE];
        used = 0;
      }
      entry.page = page;
      entry.start = used;
      used += length;
    }
    System.arraycopy(rows.buffer(), 0, entry.page, entry.start, length);
    entry.length = length;
    entry.rows = rows.count();
  }
}
