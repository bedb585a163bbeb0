package io.questdb.kafka.delivery.buffer;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.stream.Stream;

/**
 * The records that are not converted yet, in the order of their polls. Measuring one walks all of
 * its values, so only those that are still here when someone asks are measured.
 */
final class WaitingRecords {
  private final Deque<PendingRecord> measured = new ArrayDeque<>();

  /** They come after the measured ones. */
  private final Deque<PendingRecord> fresh = new ArrayDeque<>();

  private long bytes;

  void add(PendingRecord record) {
    fresh.add(record);
  }

  void putBack(PendingRecord record) {
    measured.addFirst(record);
    bytes += record.bytes();
  }

  PendingRecord remove() {
    if (measured.isEmpty()) {
      return fresh.remove();
    }
    bytes -= measured.element().bytes();
    return measured.remove();
  }

  long bytes() {
    while (!fresh.isEmpty()) {
      bytes += fresh.element().bytes();
      measured.add(fresh.remove());
    }
    return bytes;
  }

  boolean isEmpty() {
    return fresh.isEmpty() && measured.isEmpty();
  }

  Stream<PendingRecord> stream() {
    return Stream.concat(measured.stream(), fresh.stream());
  }
}
