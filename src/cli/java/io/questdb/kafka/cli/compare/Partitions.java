package io.questdb.kafka.cli.compare;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Numbers the partitions across topics, and knows which of their offsets are in question. */
public final class Partitions {
  /** In place of a number: the row does not say which record it is of. */
  public static final int NONE = -1;

  /** In place of a number: the row is of a partition that is not read. */
  public static final int OTHER = -2;

  private final List<TopicPartition> partitions = new ArrayList<>();
  private final Map<TopicPartition, Integer> numbers = new HashMap<>();
  private final Set<String> topics = new HashSet<>();
  private final Map<TopicPartition, LongSummaryStatistics> ranges = new HashMap<>();

  public Partitions(Collection<TopicPartition> known) {
    known.stream()
        .sorted(
            Comparator.comparing(TopicPartition::topic).thenComparing(TopicPartition::partition))
        .forEach(this::number);
  }

  public int number(TopicPartition partition) {
    return numbers.computeIfAbsent(
        partition,
        absent -> {
          partitions.add(partition);
          topics.add(partition.topic());
          return partitions.size() - 1;
        });
  }

  public int number(ConsumerRecord<?, ?> record) {
    return number(new TopicPartition(record.topic(), record.partition()));
  }

  /** For a stored row. Without a topic, it can be placed only if there is just one. */
  public int find(@Nullable String topic, int partition) {
    if (topic == null && topics.size() != 1) {
      return NONE;
    }
    return numbers.getOrDefault(
        new TopicPartition(topic == null ? partitions.get(0).topic() : topic, partition), OTHER);
  }

  public TopicPartition get(int number) {
    return partitions.get(number);
  }

  public String describe(int number) {
    return get(number).topic() + ", partition " + get(number).partition();
  }

  /** Rows with this offset are then looked for at any time. */
  public void include(int number, long offset) {
    ranges.computeIfAbsent(get(number), absent -> new LongSummaryStatistics()).accept(offset);
  }

  public boolean includes(int number, long offset) {
    LongSummaryStatistics range = number < 0 ? null : ranges.get(get(number));
    return range != null && offset >= range.getMin() && offset <= range.getMax();
  }

  Map<TopicPartition, LongSummaryStatistics> ranges() {
    return ranges;
  }
}
