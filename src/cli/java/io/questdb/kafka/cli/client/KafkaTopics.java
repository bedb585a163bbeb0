package io.questdb.kafka.cli.client;

import static java.util.stream.Collectors.toMap;

import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.InterruptException;

/** A connector's topics in a real cluster. */
public final class KafkaTopics implements Topics, AutoCloseable {
  private final Connector connector;
  private final KafkaAccess access;
  private final Terminal terminal;
  private final TopicReader reader;
  private final Admin admin;
  private List<TopicPartition> partitions = List.of();

  private KafkaTopics(Connector connector, KafkaAccess access, Terminal terminal) {
    this.connector = connector;
    this.access = access;
    this.terminal = terminal;
    reader = access.reader(connector.consumerSettings(), terminal);
    admin = access.admin();
  }

  /** Each of the connector's topics must exist. */
  public static KafkaTopics all(Connector connector, KafkaAccess access, Terminal terminal) {
    return open(
        new KafkaTopics(connector, access, terminal),
        reader -> {
          List<TopicPartition> found = reader.require(connector.topics(reader::topics));
          if (found.isEmpty()) {
            throw new CliException("The config names no topic that exists");
          }
          return found;
        });
  }

  /** The dead letter topic must exist. It may have outlived the others. */
  public static KafkaTopics withDeadLetters(
      Connector connector, KafkaAccess access, Terminal terminal) {
    return open(
        new KafkaTopics(connector, access, terminal),
        reader -> {
          reader.require(List.of(connector.deadLetterTopic()));
          return connector.topics(reader::topics).stream()
              .flatMap(topic -> reader.partitionsOf(topic).stream())
              .toList();
        });
  }

  private static KafkaTopics open(
      KafkaTopics topics, Function<TopicReader, List<TopicPartition>> partitions) {
    try {
      topics.partitions = partitions.apply(topics.reader);
      return topics;
    } catch (RuntimeException e) {
      topics.close();
      throw e;
    }
  }

  @Override
  public Map<TopicPartition, Long> oldest() {
    return reader.consumer.beginningOffsets(partitions);
  }

  @Override
  public Map<TopicPartition, Long> firstAt(long timestamp) {
    Map<TopicPartition, Long> firsts = new HashMap<>(ends());
    reader
        .consumer
        .offsetsForTimes(
            partitions.stream().collect(toMap(partition -> partition, partition -> timestamp)))
        .forEach(
            (partition, first) -> {
              if (first != null) {
                firsts.put(partition, first.offset());
              }
            });
    return firsts;
  }

  @Override
  public Map<TopicPartition, Long> ends() {
    return reader.consumer.endOffsets(partitions);
  }

  @Override
  public boolean hasOpenTransaction() {
    var written =
        answer(
            () ->
                admin
                    .listOffsets(
                        partitions.stream()
                            .collect(
                                toMap(partition -> partition, partition -> OffsetSpec.latest())))
                    .all()
                    .get());
    Map<TopicPartition, Long> readable = ends();
    return partitions.stream()
        .anyMatch(
            partition ->
                Objects.requireNonNull(written.get(partition)).offset()
                    > readable.getOrDefault(partition, 0L));
  }

  /** An account that may not ask gets the cautious answer. */
  @Override
  public boolean isCompacted(String topic) {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
    try {
      return answer(() -> admin.describeConfigs(List.of(resource)).all().get()).values().stream()
          .anyMatch(
              config ->
                  config
                      .get(TopicConfig.CLEANUP_POLICY_CONFIG)
                      .value()
                      .contains(TopicConfig.CLEANUP_POLICY_COMPACT));
    } catch (AuthorizationException e) {
      return true;
    }
  }

  @Override
  public Map<TopicPartition, OffsetAndMetadata> committed() {
    Map<TopicPartition, OffsetAndMetadata> committed =
        answer(() -> access.committed(admin, connector.group()));
    committed.keySet().retainAll(Set.copyOf(partitions));
    return committed;
  }

  @Override
  public void read(
      Map<TopicPartition, Long> from, Map<TopicPartition, Long> to, TopicReader.Visitor visitor) {
    reader.read(from, to, visitor);
  }

  @Override
  public void readWithAborted(
      Map<TopicPartition, Long> from, Map<TopicPartition, Long> to, TopicReader.Visitor visitor) {
    try (TopicReader all = access.reader(Map.of("isolation.level", "read_uncommitted"), terminal)) {
      all.read(from, to, visitor);
    }
  }

  @Override
  public void readDeadLetters(TopicReader.Visitor visitor) {
    if (!connector.deadLetterTopic().isEmpty()) {
      reader.readAll(reader.partitionsOf(connector.deadLetterTopic()), visitor);
    }
  }

  /** Whether a task is in the connector's consumer group. */
  public boolean hasConsumers() {
    try {
      return answer(() -> admin.describeConsumerGroups(List.of(connector.group())).all().get())
          .values()
          .stream()
          .anyMatch(group -> !group.members().isEmpty());
    } catch (GroupIdNotFoundException neverRan) {
      return false;
    }
  }

  private interface Request<T> {
    T send() throws ExecutionException, InterruptedException;
  }

  private static <T> T answer(Request<T> request) {
    try {
      return request.send();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KafkaException refusal ? refusal : new KafkaException(e);
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    }
  }

  @Override
  public void close() {
    reader.close();
    admin.close(Duration.ZERO);
  }
}
