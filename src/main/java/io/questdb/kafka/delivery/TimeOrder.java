package io.questdb.kafka.delivery;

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
  private List<PendingRecord> ready = new ArrayList<>();

  private long bytes;
  private long readyBytes;
  private int rows;

  private static final class Lane {
    final TopicPartition partition;
    final Deque<PendingRecord> ahead = new ArrayDeque<>();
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

  void add(PendingRecord record, long micros) {
    Lane lane = lastLane;
    if (lane == null || !record.partition.equals(lane.partition)) {
      lane = lanes.computeIfAbsent(record.partition, Lane::new);
      lastLane = lane;
    }
    lane.reached = Math.max(lane.reached, micros);
    record.order = lane.reached;
    lane.ahead.add(record);
    lane.aheadBytes += record.bytes();
    lane.newBytes += record.bytes();
    lane.busy |= lane.newBytes >= busyBytes;
    bytes += record.bytes();
    rows += record.rows;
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
  List<PendingRecord> takeReady() {
    List<PendingRecord> taken = ready;
    taken.sort(Comparator.comparingLong(record -> record.order));
    ready = new ArrayList<>();
    bytes -= readyBytes;
    readyBytes = 0;
    for (PendingRecord record : taken) {
      rows -= record.rows;
    }
    return taken;
  }

  /** Forgets the times and the quiet partitions too, so that neither holds rows up for long. */
  List<PendingRecord> takeAll() {
    release(Long.MAX_VALUE);
    lanes.values().removeIf(lane -> lane.newBytes < busyBytes);
    for (Lane lane : lanes.values()) {
      lane.newBytes = 0;
      lane.reached = Long.MIN_VALUE;
    }
    lastLane = null;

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
        PendingRecord record = lane.ahead.remove();
        ready.add(record);
        lane.aheadBytes -= record.bytes();
        readyBytes += record.bytes();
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

  Stream<PendingRecord> held() {
    return Stream.concat(
        ready.stream(), lanes.values().stream().flatMap(lane -> lane.ahead.stream()));
  }
}
