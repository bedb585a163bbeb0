package io.questdb.kafka.cli.client;

import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.text.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/**
 * Reads stretches of partitions, without joining a group. It leaves out aborted records unless it
 * is told otherwise.
 */
public final class TopicReader implements AutoCloseable {
  private static final Duration SILENCE = Duration.ofSeconds(15);

  public final KafkaConsumer<byte[], byte[]> consumer;
  private final Terminal terminal;

  /** Takes the records of a topic or a file, one at a time. */
  public interface Visitor {
    /** False ends the reading. */
    boolean accept(ConsumerRecord<byte[], byte[]> record);
  }

  TopicReader(Properties properties, Terminal terminal) {
    this.terminal = terminal;
    properties.remove("group.id");
    properties.putAll(
        Map.of(
            "enable.auto.commit",
            "false",
            "allow.auto.create.topics",
            "false",
            "auto.offset.reset",
            "earliest"));
    Map.of(
            "isolation.level",
            "read_committed",
            "fetch.max.wait.ms",
            "20",
            "fetch.max.bytes",
            "16777216",
            "max.poll.records",
            "2000")
        .forEach(properties::putIfAbsent);
    consumer =
        new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
  }

  public List<String> topics() {
    return List.copyOf(consumer.listTopics().keySet());
  }

  /** Empty for a topic that does not exist. */
  public List<TopicPartition> partitionsOf(String topic) {
    return consumer.partitionsFor(topic).stream()
        .map(p -> new TopicPartition(topic, p.partition()))
        .sorted(Comparator.comparingInt(TopicPartition::partition))
        .toList();
  }

  public List<TopicPartition> require(List<String> topics) {
    List<TopicPartition> all = new ArrayList<>();
    for (String topic : topics) {
      if (!all.addAll(partitionsOf(topic))) {
        throw new CliException("Kafka has no topic " + Text.quote(topic));
      }
    }
    return all;
  }

  /** From their starts to where they end now, which it returns. */
  public Map<TopicPartition, Long> readAll(List<TopicPartition> partitions, Visitor visitor) {
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
    read(consumer.beginningOffsets(partitions), ends, visitor);
    return ends;
  }

  public void read(
      Map<TopicPartition, Long> starts, Map<TopicPartition, Long> ends, Visitor visitor) {
    Map<TopicPartition, Long> open = new HashMap<>(ends);
    open.entrySet()
        .removeIf(end -> starts.getOrDefault(end.getKey(), Long.MAX_VALUE) >= end.getValue());
    long total =
        open.entrySet().stream()
            .mapToLong(end -> end.getValue() - starts.getOrDefault(end.getKey(), 0L))
            .sum();
    consumer.assign(List.copyOf(open.keySet()));
    consumer.resume(open.keySet());
    open.keySet()
        .forEach(partition -> consumer.seek(partition, starts.getOrDefault(partition, 0L)));

    try {
      for (long lastProgress = System.nanoTime(), left = total; !open.isEmpty(); ) {
        var records = consumer.poll(Duration.ofMillis(100));
        for (TopicPartition partition : records.partitions()) {
          long end = open.getOrDefault(partition, 0L);
          for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
            if (record.offset() < end && !visitor.accept(record)) {
              return;
            }
          }
        }
        List<TopicPartition> done =
            open.keySet().stream()
                .filter(p -> consumer.position(p) >= open.getOrDefault(p, 0L))
                .toList();
        consumer.pause(done);
        done.forEach(open::remove);
        // Aborted records move the position, though none of them comes.
        long now =
            open.entrySet().stream()
                .mapToLong(end -> end.getValue() - consumer.position(end.getKey()))
                .sum();
        lastProgress = now < left ? System.nanoTime() : lastProgress;
        left = now;
        terminal.progress(
            () -> String.format(Locale.ROOT, "Reading Kafka: %,d of %,d", total - now, total));
        if (System.nanoTime() - lastProgress > SILENCE.toNanos()) {
          throw new TimeoutException("no record came for " + SILENCE.toSeconds() + " s");
        }
      }
    } finally {
      terminal.endProgress();
    }
  }

  @Override
  public void close() {
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
