package io.questdb.kafka.cli.client;

import io.questdb.kafka.cli.term.Terminal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that reach a Kafka cluster, and what the commands do there. */
public final class KafkaAccess {
  public Duration timeout = Duration.ofSeconds(15);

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

  /** Reads a topic from its start to where it ends now, and returns those ends. */
  public Map<TopicPartition, Long> read(
      String topic, Map<String, String> settings, Terminal terminal, TopicReader.Visitor visitor) {
    try (TopicReader reader = reader(settings, terminal)) {
      return reader.readAll(reader.require(List.of(topic)), visitor);
    }
  }

  public TopicReader reader(Map<String, String> settings, Terminal terminal) {
    Properties properties = properties();
    properties.putAll(settings);
    return new TopicReader(properties, terminal);
  }

  /** Empty for a group that has none. */
  public Map<TopicPartition, OffsetAndMetadata> committed(Admin admin, String group)
      throws ExecutionException, InterruptedException {
    Map<TopicPartition, OffsetAndMetadata> offsets =
        new HashMap<>(admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get());
    offsets.values().removeIf(Objects::isNull);
    return offsets;
  }

  public Admin admin() {
    return Admin.create(properties());
  }

  public String address() {
    return properties().getProperty("bootstrap.servers");
  }

  private Properties properties() {
    Properties properties =
        commandConfig == null ? new Properties() : ConfigFile.properties(commandConfig);
    if (bootstrapServer != null) {
      properties.put("bootstrap.servers", bootstrapServer);
    }
    properties.putIfAbsent("bootstrap.servers", "localhost:9092");
    properties.putIfAbsent("request.timeout.ms", String.valueOf(timeout.toMillis()));
    properties.putIfAbsent("default.api.timeout.ms", properties.get("request.timeout.ms"));
    return properties;
  }
}
