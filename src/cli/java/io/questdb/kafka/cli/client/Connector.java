package io.questdb.kafka.cli.client;

import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.config.DeliveryConfig;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.connection.Addresses;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * A connector as a command sees it: its name, its options as submitted, and what they mean here.
 */
public record Connector(
    String name, Map<String, String> options, SinkConfig config, boolean isRegistered) {
  public String group() {
    return options.getOrDefault("consumer.override.group.id", "connect-" + name);
  }

  /** Empty if it has none. */
  public String deadLetterTopic() {
    return options.getOrDefault(DeliveryConfig.DEAD_LETTER_TOPIC, "").strip();
  }

  public List<String> topics(Supplier<Collection<String>> all) {
    String regex = options.getOrDefault("topics.regex", "").strip();
    if (!regex.isEmpty()) {
      return all.get().stream().filter(topic -> topic.matches(regex)).sorted().toList();
    }
    return Arrays.stream(options.getOrDefault("topics", "").split(","))
        .map(String::strip)
        .filter(topic -> !topic.isEmpty())
        .toList();
  }

  /** What makes a consumer see the records that the connector's own sees. */
  public Map<String, String> consumerSettings() {
    String level = options.get("consumer.override.isolation.level");
    return level == null ? Map.of() : Map.of("isolation.level", level);
  }

  public SqlQueries queries() {
    return new SqlQueries(
        config.connection(), new Addresses(config.connection().client().addresses()));
  }

  /** For statements that read or copy a whole table, and so outlast the connector's timeout. */
  public SqlQueries patientQueries() {
    return queries(Duration.ofHours(1));
  }

  /** Waits this long for each answer, whatever the config says. */
  public SqlQueries queries(Duration timeout) {
    return new SqlQueries(
        config.connection(),
        new Addresses(config.connection().client().addresses()),
        Math.toIntExact(timeout.toMillis()));
  }
}
