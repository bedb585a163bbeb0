package io.questdb.kafka.write;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Merges the partitions' converted records by time, and keeps the order within each partition.
 *
 * <p>A consumer that is behind gets a megabyte of one partition, then the same stretch of time from
 * the next. QuestDB appends rows that are newer than all it has, but rewrites the end of the table
 * for any others, at twice the cost. So a record is ready only when every busy partition has
 * reached its time.
 */
final class TimeOrder {
  /** What a partition must bring from one {@link #takeAll} to the next to be waited for. */
  private final long busyBytes;

  private final Map<TopicPartition, Lane> lanes = new HashMap<>();
  private @Nullable Lane lastLane;
  private List<Entry> ready = new ArrayList<>();
  private long latest = Long.MIN_VALUE;
  private long bytes;
  private long readyBytes;
  private int rows;

  private static final class Lane {
    final TopicPartition partition;
    final Deque<Entry> ahead = new ArrayDeque<>();
    long aheadBytes;
    long newBytes;
    long reached = Long.MIN_VALUE;
    boolean busy;

    Lane(TopicPartition partition) {
      this.partition = partition;
    }
  }

  TimeOrder(long busyBytes) {
    this.busyBytes = busyBytes;
  }

  /** A rejected record may stop the task, so it follows all that came before it. */
  void add(Entry entry, long micros) {
    Lane lane = lastLane;
    if (lane == null || !entry.isOf(lane.partition)) {
      lane = lanes.computeIfAbsent(entry.partition(), Lane::new);
      lastLane = lane;
    }
    lane.reached = Math.max(lane.reached, entry.rejection == null ? micros : latest);
    latest = Math.max(latest, lane.reached);
    entry.order = lane.reached;
    lane.ahead.add(entry);
    lane.aheadBytes += entry.bytes();
    lane.newBytes += entry.bytes();
    lane.busy |= lane.newBytes >= busyBytes;
    bytes += entry.bytes();
    rows += entry.rows;
  }

  long readyBytes() {
    releaseWhatAllReached();
    return readyBytes;
  }

  /** The partitions that are ahead by more than their share of this many bytes. */
  Set<TopicPartition> leaders(long allowance) {
    releaseWhatAllReached();
    Set<TopicPartition> leaders = new HashSet<>();
    for (Lane lane : lanes.values()) {
      if (lane.busy && lane.aheadBytes > allowance / lanes.size()) {
        leaders.add(lane.partition);
      }
    }
    return leaders;
  }

  /** The records that {@link #readyBytes} counted. */
  List<Entry> takeReady() {
    List<Entry> taken = ready;
    taken.sort(Comparator.comparingLong(entry -> entry.order));
    ready = new ArrayList<>();
    bytes -= readyBytes;
    readyBytes = 0;
    for (Entry entry : taken) {
      rows -= entry.rows;
    }
    return taken;
  }

  /** Forgets the times and the quiet partitions too, so that neither holds rows up for long. */
  List<Entry> takeAll() {
    release(Long.MAX_VALUE);
    lanes.values().removeIf(lane -> lane.newBytes < busyBytes);
    for (Lane lane : lanes.values()) {
      lane.newBytes = 0;
      lane.reached = Long.MIN_VALUE;
    }
    lastLane = null;
    latest = Long.MIN_VALUE;
    return takeReady();
  }

  private void releaseWhatAllReached() {
    long slowest = Long.MAX_VALUE;
    for (Lane lane : lanes.values()) {
      slowest = lane.busy ? Math.min(slowest, lane.reached) : slowest;
    }
    release(slowest);
  }

  private void release(long upTo) {
    for (Lane lane : lanes.values()) {
      while (!lane.ahead.isEmpty() && lane.ahead.element().order <= upTo) {
        Entry entry = lane.ahead.remove();
        ready.add(entry);
        lane.aheadBytes -= entry.bytes();
        readyBytes += entry.bytes();
      }
    }
  }

  boolean isEmpty() {
    return bytes == 0;
  }

  long bytes() {
    return bytes;
  }

  int rows() {
    return rows;
  }

  Stream<Entry> held() {
    return Stream.concat(
        ready.stream(), lanes.values().stream().flatMap(lane -> lane.ahead.stream()));
  }
}
