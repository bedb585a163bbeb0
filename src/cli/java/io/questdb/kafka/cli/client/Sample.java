package io.questdb.kafka.cli.client;

import static java.util.Comparator.comparingLong;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** The first messages of a file, or of each partition, since a device keeps to one of those. */
public final class Sample {
  private static final long MAX_BYTES = 16 << 20;

  /** Each share takes a fetch, however small it is. */
  private static final int MAX_FULL_SHARES = 50;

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

  /** The smallest partitions come first, so that the others get what is left of their shares. */
  void drawFrom(TopicReader reader, List<TopicPartition> partitions) {
    Map<TopicPartition, Long> starts = reader.consumer.beginningOffsets(partitions);
    Map<TopicPartition, Long> ends = reader.consumer.endOffsets(partitions);
    List<TopicPartition> left = new ArrayList<>(partitions);
    left.sort(comparingLong(p -> ends.getOrDefault(p, 0L) - starts.getOrDefault(p, 0L)));
    while (!left.isEmpty() && records.size() < maxMessages && bytes < MAX_BYTES) {
      TopicReader.Visitor share = shareAmong(left.size());
      TopicPartition next = left.remove(0);
      reader.read(starts, Map.of(next, ends.getOrDefault(next, 0L)), share);
    }
  }

  TopicReader.Visitor shareAmong(int sources) {
    long lastMessage = endOfShare(records.size(), maxMessages, sources);
    long lastByte = endOfShare(bytes, MAX_BYTES, sources);
    return record -> {
      records.add(record);
      bytes += Math.max(0, record.serializedValueSize());
      boolean hasRoom = records.size() < lastMessage && bytes < lastByte;
      isCut |= !hasRoom;
      return hasRoom;
    };
  }

  private static long endOfShare(long used, long limit, int sources) {
    return Math.min(limit, used + Math.max(limit / MAX_FULL_SHARES, (limit - used) / sources));
  }
}
