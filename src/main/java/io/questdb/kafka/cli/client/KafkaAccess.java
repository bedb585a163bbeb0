package io.questdb.kafka.cli.client;

import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.text.Text;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.function.LongConsumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that reach a Kafka cluster, and what the commands do there. */
public final class KafkaAccess {
  private static final Duration TIMEOUT = Duration.ofSeconds(15);

  @Option(
      names = "--bootstrap-server",
      paramLabel = "HOST:PORT",
      description = "Kafka's address. Default: that of --command-config, or localhost:9092.")
  @Nullable String bootstrapServer;

  @Option(
      names = "--command-config",
      paramLabel = "FILE",
      description = "Kafka client properties, such as those for SASL and TLS.")
  @Nullable Path commandConfig;

  /** Takes the records of a topic or a file, one at a time. */
  public interface Reader {
    /** False ends the reading. */
    boolean accept(ConsumerRecord<byte[], byte[]> record);
  }

  /**
   * Reads a topic from its start to where it ends now, without joining a group. Returns the ends of
   * the partitions that hold records.
   */
  public Map<TopicPartition, Long> read(String topic, Terminal terminal, Reader reader) {
    Properties properties = properties();
    properties.remove("group.id");
    properties.putAll(
        Map.of(
            "enable.auto.commit",
            "false",
            "allow.auto.create.topics",
            "false",
            "auto.offset.reset",
            "earliest"));
    properties.putIfAbsent("fetch.max.wait.ms", "20");
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
      List<TopicPartition> partitions =
          consumer.partitionsFor(topic).stream()
              .map(p -> new TopicPartition(topic, p.partition()))
              .toList();
      if (partitions.isEmpty()) {
        throw new CliException("Kafka has no topic " + Text.quote(topic));
      }
      Map<TopicPartition, Long> starts = consumer.beginningOffsets(partitions);
      Map<TopicPartition, Long> ends = new HashMap<>(consumer.endOffsets(partitions));
      ends.entrySet().removeIf(end -> end.getValue().equals(starts.get(end.getKey())));
      long total =
          ends.entrySet().stream()
              .mapToLong(end -> end.getValue() - starts.getOrDefault(end.getKey(), 0L))
              .sum();
      consumer.assign(ends.keySet());
      poll(
          consumer,
          ends,
          reader,
          read ->
              terminal.progress(
                  () -> String.format(Locale.ROOT, "Reading %s: %,d of %,d", topic, read, total)));
      return ends;
    } catch (TimeoutException e) {
      throw new CliException(
          "Kafka at "
              + properties.get("bootstrap.servers")
              + " did not answer. Check --bootstrap-server, and for a secured cluster"
              + " --command-config");
    } finally {
      terminal.endProgress();
    }
  }

  private static void poll(
      KafkaConsumer<byte[], byte[]> consumer,
      Map<TopicPartition, Long> ends,
      Reader reader,
      LongConsumer progress) {
    long read = 0;
    long lastRecord = System.nanoTime();
    while (ends.entrySet().stream()
        .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
        lastRecord = System.nanoTime();
        read++;
        if (record.offset()
                < ends.getOrDefault(new TopicPartition(record.topic(), record.partition()), 0L)
            && !reader.accept(record)) {
          return;
        }
      }
      progress.accept(read);
      if (System.nanoTime() - lastRecord > TIMEOUT.toNanos()) {
        throw new TimeoutException();
      }
    }
  }

  public Admin admin() {
    return Admin.create(properties());
  }

  private Properties properties() {
    Properties properties =
        commandConfig == null ? new Properties() : ConfigFile.properties(commandConfig);
    if (bootstrapServer != null) {
      properties.put("bootstrap.servers", bootstrapServer);
    }
    properties.putIfAbsent("bootstrap.servers", "localhost:9092");
    properties.putIfAbsent("request.timeout.ms", String.valueOf(TIMEOUT.toMillis()));
    properties.putIfAbsent("default.api.timeout.ms", properties.get("request.timeout.ms"));
    return properties;
  }
}
