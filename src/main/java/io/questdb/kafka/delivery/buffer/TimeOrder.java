package io.questdb.kafka.delivery.buffer;

import io.questdb.kafka.config.TableTemplate;
import java.util.ArrayDeque;
import java.util.ArrayList;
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
 * Merges by time the converted records of partitions that share their tables, and keeps the order
 * within each partition.
 *
 * <p>A consumer that is behind gets a megabyte of one partition, then the same stretch of time from
 * the next. QuestDB appends rows that are newer than all it has, but rewrites the end of the table
 * for any others, which costs more. So a record is ready only when every busy partition of its
 * group has reached its time.
 */
public final class TimeOrder {
  /** Others wait only for a partition that brings this many bytes between two {@link #takeAll}s. */
  private final long busyBytes;

  private final boolean groupsByTopic;
  private final boolean groupsByPartition;
  private final Map<TopicPartition, Lane> lanes = new HashMap<>();
  private final Map<TopicPartition, Group> groups = new HashMap<>();
  private @Nullable Lane lastLane;
  private long bytes;
  private long readyBytes;
  private int rows;
  private int readyRows;
  private long lastAdded;
  private long lastAddedBeforeTake;

  /** The partitions for which the option {@code table} can give the same name. */
  private static final class Group {
    final List<Lane> lanes = new ArrayList<>();
    List<PendingRecord> ready = new ArrayList<>();

    /** Whether it has had a record since its lanes were last compared. */
    boolean changed;
  }

  private static final class Lane {
    final TopicPartition partition;
    final Group group;
    final Deque<PendingRecord> ahead = new ArrayDeque<>();
    long aheadBytes;
    long newBytes;
    long reached = Long.MIN_VALUE;
    boolean busy;

    Lane(TopicPartition partition, Group group) {
      this.partition = partition;
      this.group = group;
    }
  }

  public TimeOrder(TableTemplate table, long busyBytes) {
    this.busyBytes = busyBytes;
    groupsByTopic = table.uses(TableTemplate.Source.TOPIC);
    groupsByPartition = table.uses(TableTemplate.Source.PARTITION);
  }

  public void add(PendingRecord record, long micros) {
    Lane lane = lastLane;
    if (lane == null || !record.partition().equals(lane.partition)) {
      lane = lanes.computeIfAbsent(record.partition(), this::newLane);
      lastLane = lane;
    }
    long size = record.bytes();
    lane.reached = Math.max(lane.reached, micros);
    record.order = lane.reached;
    lastAdded = record.sequence;
    lane.ahead.add(record);
    lane.aheadBytes += size;
    lane.newBytes += size;
    lane.busy |= lane.newBytes >= busyBytes;
    lane.group.changed = true;
    bytes += size;
    rows += record.rows;
  }

  private Lane newLane(TopicPartition partition) {
    TopicPartition key =
        new TopicPartition(
            groupsByTopic ? partition.topic() : "", groupsByPartition ? partition.partition() : 0);
    Lane lane = new Lane(partition, groups.computeIfAbsent(key, absent -> new Group()));
    lane.group.lanes.add(lane);
    return lane;
  }

  public long readyBytes() {
    releaseWhatAllReached();
    return readyBytes;
  }

  /** The partitions that are ahead by more than their share of this many bytes. */
  public Set<TopicPartition> partitionsAhead(long allowance) {
    releaseWhatAllReached();
    Set<TopicPartition> ahead = new HashSet<>();
    for (Lane lane : lanes.values()) {
      if (lane.busy && lane.aheadBytes > allowance / lanes.size()) {
        ahead.add(lane.partition);
      }
    }
    return ahead;
  }

  /** Whether each record that the last take left behind is ready now. */
  boolean keepsPace() {
    return lanes.values().stream()
        .allMatch(
            lane -> lane.ahead.isEmpty() || lane.ahead.element().sequence > lastAddedBeforeTake);
  }

  /** The records that {@link #readyBytes} counted. */
  List<PendingRecord> takeReady() {
    List<PendingRecord> taken = new ArrayList<>();
    for (Group group : groups.values()) {
      group.ready.sort((a, b) -> Long.compare(a.order, b.order));
      taken.addAll(group.ready);
      group.ready = new ArrayList<>();
    }
    bytes -= readyBytes;
    rows -= readyRows;
    readyBytes = 0;
    readyRows = 0;
    lastAddedBeforeTake = lastAdded;
    return taken;
  }

  /**
   * Also forgets each partition's time, and the quiet partitions, so that no row waits for them.
   */
  List<PendingRecord> takeAll() {
    groups.values().forEach(group -> release(group, Long.MAX_VALUE));
    List<PendingRecord> taken = takeReady();
    lanes.values().removeIf(lane -> lane.newBytes < busyBytes);
    groups.values().forEach(group -> group.lanes.removeIf(lane -> lane.newBytes < busyBytes));
    groups.values().removeIf(group -> group.lanes.isEmpty());
    for (Lane lane : lanes.values()) {
      lane.newBytes = 0;
      lane.reached = Long.MIN_VALUE;
    }
    lastLane = null;
    return taken;
  }

  private void releaseWhatAllReached() {
    for (Group group : groups.values()) {
      if (group.changed) {
        long slowest = Long.MAX_VALUE;
        for (Lane lane : group.lanes) {
          slowest = lane.busy ? Math.min(slowest, lane.reached) : slowest;
        }
        release(group, slowest);
      }
    }
  }

  private void release(Group group, long upTo) {
    group.changed = false;
    for (Lane lane : group.lanes) {
      while (!lane.ahead.isEmpty() && lane.ahead.element().order <= upTo) {
        PendingRecord record = lane.ahead.remove();
        group.ready.add(record);
        lane.aheadBytes -= record.bytes();
        readyBytes += record.bytes();
        readyRows += record.rows;
      }
    }
  }

  boolean isEmpty() {
    return bytes == 0;
  }

  public long bytes() {
    return bytes;
  }

  int rows() {
    return rows;
  }

  Stream<PendingRecord> held() {
    return Stream.concat(
        groups.values().stream().flatMap(group -> group.ready.stream()),
        lanes.values().stream().flatMap(lane -> lane.ahead.stream()));
  }
}
