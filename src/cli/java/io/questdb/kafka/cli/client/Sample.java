package io.questdb.kafka.cli.client;

import static java.util.Comparator.comparingLong;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * The first messages of a file or a topic. A device keeps to one partition, so only a long stretch
 * of one shows that its id repeats, and only the others show the other devices' fields.
 */
public final class Sample {
  private static final long MAX_BYTES = 16 << 20;

  /** The part of the sample that is kept for each other partition, as 1 in N. */
  private static final int RESERVE = 250;

  private static final int MAX_RESERVES = 50;

  public final List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
  private final int maxMessages;
  private long bytes;
  private boolean isCut;

  Sample(int maxMessages) {
    this.maxMessages = maxMessages;
  }

  /** Whether there may be more messages. */
  public boolean isCut() {
    return isCut;
  }

  /** The largest partition comes first. */
  void drawFrom(TopicReader reader, List<TopicPartition> partitions) {
    Map<TopicPartition, Long> starts = reader.consumer.beginningOffsets(partitions);
    Map<TopicPartition, Long> ends = reader.consumer.endOffsets(partitions);
    List<TopicPartition> left = new ArrayList<>(partitions);
    left.removeIf(p -> starts.getOrDefault(p, 0L).equals(ends.get(p)));
    left.sort(comparingLong(p -> starts.getOrDefault(p, 0L) - ends.getOrDefault(p, 0L)));
    while (!left.isEmpty() && records.size() < maxMessages && bytes < MAX_BYTES) {
      TopicPartition next = left.remove(0);
      reader.read(starts, Map.of(next, ends.getOrDefault(next, 0L)), leavingRoomFor(left.size()));
    }
  }

  TopicReader.Visitor leavingRoomFor(int others) {
    long lastMessage = endOfShare(records.size(), maxMessages, others);
    long lastByte = endOfShare(bytes, MAX_BYTES, others);
    return record -> {
      records.add(record);
      bytes += Math.max(0, record.serializedValueSize());
      boolean hasRoom = records.size() < lastMessage && bytes < lastByte;
      isCut |= !hasRoom;
      return hasRoom;
    };
  }

  private static long endOfShare(long used, long limit, int others) {
    long reserve = Math.max(1, limit / RESERVE);
    return Math.min(
        limit, Math.max(used + reserve, limit - reserve * Math.min(others, MAX_RESERVES)));
  }
}
