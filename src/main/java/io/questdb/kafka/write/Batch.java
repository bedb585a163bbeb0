package io.questdb.kafka.write;

import io.questdb.kafka.row.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Converted records in the order that they are sent. It is one request unless one is refused. */
final class Batch {
  private static final int MIN_WINDOW = 16;

  private final List<Entry> entries;
  private final List<Table> tables;
  private final long bytes;

  /** How many of the entries are settled, and how many the next request may take. */
  private int settled;

  private int window = Integer.MAX_VALUE;

  Batch(List<Entry> entries, List<Table> tables) {
    this.entries = entries;
    this.tables = tables;
    this.bytes = entries.stream().mapToLong(Entry::bytes).sum();
  }

  long bytes() {
    return bytes;
  }

  boolean isEmpty() {
    return settled == entries.size();
  }

  List<Entry> unsettled() {
    return entries.subList(settled, entries.size());
  }

  /** The next request. It ends at a rejected record that nothing may be stored after. */
  Request request(Predicate<Entry> stopsTheTask) {
    List<Entry> sent = new ArrayList<>(Math.min(window, entries.size() - settled));
    boolean rejects = false;
    int end = settled;
    while (end < entries.size() && end - settled < window) {
      Entry entry = entries.get(end++);
      if (entry.hasRowsToSend()) {
        sent.add(entry);
      } else if (entry.rejection != null && !entry.abandoned) {
        rejects = true;
        if (stopsTheTask.test(entry)) {
          break;
        }
      }
    }
    return new Request(entries.subList(settled, end), sent, tables, rejects);
  }

  /** Moves past the first records. Requests grow again while they are accepted. */
  void settle(int count) {
    settled += count;
    window = (int) Math.min(Integer.MAX_VALUE, Math.max(window, 2L * count));
  }

  /**
   * Ends the next request with this record. What is before a refused line is known to be good, and
   * sending it alone keeps a batch with many bad rows from being sent whole for each.
   */
  void endNextRequestAt(Entry entry) {
    window = Math.max(MIN_WINDOW, unsettled().indexOf(entry) + 1);
  }

  void halve(Request request) {
    window = Math.max(1, request.entries.size() / 2);
  }
}
