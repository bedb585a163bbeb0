package io.questdb.kafka.cli.rebuild;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What each offset that was read gave for the table, in two bits an offset. */
final class RecordFates {
  private static final int PAGE_OFFSETS = 1024;
  private static final int OPENING_ROWS = 100;
  private static final List<Fate> FATES = List.of(Fate.values());

  enum Fate {
    /** Kafka has no such record. */
    GONE,
    ROWS,
    /** It gives no row on purpose, or its transaction was aborted. */
    SKIPPED,
    REJECTED
  }

  private final Map<Long, byte[]> pages = new HashMap<>();
  private byte[] page = {};
  private long pageNumber = -1;

  /** The first offset that Kafka had. */
  final long start;

  /** Each offset from this one to {@link #end} gave rows. */
  long unbrokenFrom;

  long end;
  long earliestTimestamp = Long.MAX_VALUE;
  boolean hasHoles;

  /** The latest row time among its first records, any of which may be a late correction. */
  long openingTime = -1;

  private int openingRows;

  RecordFates(long start) {
    this.start = start;
    unbrokenFrom = start;
    end = start;
  }

  void put(long offset, long timestamp, Fate fate) {
    if (offset / PAGE_OFFSETS != pageNumber) {
      pageNumber = offset / PAGE_OFFSETS;
      page = pages.computeIfAbsent(pageNumber, absent -> new byte[PAGE_OFFSETS / 4]);
    }
    int others = page[index(offset)] & ~(3 << shift(offset));
    page[index(offset)] = (byte) (others | (FATES.indexOf(fate) << shift(offset)));
    earliestTimestamp = Math.min(earliestTimestamp, timestamp);
    if (offset >= end) {
      hasHoles |= offset > end;
      unbrokenFrom = fate != Fate.ROWS ? offset + 1 : offset > end ? offset : unbrokenFrom;
      end = offset + 1;
    }
  }

  void sawRow(long time) {
    if (openingRows < OPENING_ROWS) {
      openingRows++;
      openingTime = Math.max(openingTime, time);
    }
  }

  Fate get(long offset) {
    byte[] found = pages.get(offset / PAGE_OFFSETS);
    return found == null ? Fate.GONE : FATES.get((found[index(offset)] >> shift(offset)) & 3);
  }

  private static int index(long offset) {
    return (int) (offset % PAGE_OFFSETS) / 4;
  }

  private static int shift(long offset) {
    return 2 * (int) (offset % 4);
  }
}
