package io.questdb.kafka.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.QuestDBSinkTask;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.json.JsonConverter;
import org.apache.kafka.connect.sink.SinkRecord;

/**
 * Runs a real task in this JVM, on one partition. It is for tests of what reaches QuestDB, which a
 * worker would only slow down.
 */
public final class Driver implements AutoCloseable {
  /** Each record's Kafka timestamp is this, 2026-02-01T00:00:00Z, and a millisecond per offset. */
  public static final long KAFKA_TIME = 1_769_904_000_000L;

  private static final int POLL = 500;

  public final String topic;
  public final TaskContext context;

  /** The reasons, by offset. */
  public final SortedMap<Long, String> deadLetters = new TreeMap<>();

  private final QuestDBSinkTask task = new QuestDBSinkTask();
  private final JsonConverter converter = new JsonConverter();
  private final TopicPartition partition;
  private final List<SinkRecord> log = new ArrayList<>();
  private final boolean raw;
  private int position;
  private long committed;

  /** Options are names and values in turn. There is a dead letter queue unless they say not. */
  public static Driver start(String topic, String clientString, String... options) {
    Map<String, String> config = new HashMap<>(Map.of("client.conf.string", clientString));
    for (int i = 0; i < options.length; i += 2) {
      config.put(options[i], options[i + 1]);
    }
    return new Driver(topic, config);
  }

  public Driver(String topic, Map<String, String> options) {
    Map<String, String> config = new HashMap<>(options);
    config.putIfAbsent("name", topic);
    config.putIfAbsent("errors.tolerance", "all");
    config.putIfAbsent("errors.deadletterqueue.topic.name", "dlq");
    this.topic = topic;
    raw = config.getOrDefault("value.format", "").startsWith("json");
    String schemas = config.getOrDefault("value.converter.schemas.enable", "false");
    converter.configure(
        Map.of("schemas.enable", schemas, "replace.null.with.default", "false"), false);
    partition = new TopicPartition(topic, 0);
    context = new TaskContext(config.get("errors.tolerance").equals("all") ? this::report : null);
    context.assigned.add(partition);
    task.initialize(context);
    task.start(config);
    task.open(List.of(partition));
  }

  /** Appends messages to the topic. */
  public Driver add(String... values) {
    return add(List.of(values));
  }

  public Driver add(List<String> values) {
    values.forEach(value -> append(null, convert(value)));
    return this;
  }

  public SchemaAndValue convert(String value) {
    byte[] bytes = value == null ? null : value.getBytes(UTF_8);
    return raw
        ? new SchemaAndValue(Schema.OPTIONAL_BYTES_SCHEMA, bytes)
        : converter.toConnectData(topic, bytes);
  }

  public SinkRecord append(Object key, SchemaAndValue value) {
    int offset = log.size();
    log.add(
        new SinkRecord(
            topic,
            0,
            null,
            key,
            value.schema(),
            value.value(),
            offset,
            KAFKA_TIME + offset,
            TimestampType.CREATE_TIME));
    return log.get(offset);
  }

  /** Polls and commits until every message is committed, or throws what the task throws. */
  public Driver finish() {
    Servers.eventually()
        .pollInterval(Duration.ofMillis(1))
        .until(
            () -> {
              poll();
              return (position == log.size() || isPaused()) && commit() == log.size();
            });
    return this;
  }

  public void poll() {
    position = Math.toIntExact(context.seeks.getOrDefault(partition, (long) position));
    context.seeks.clear();
    int end = isPaused() ? position : Math.min(log.size(), position + POLL);
    task.put(List.copyOf(log.subList(position, end)));
    position = end;
  }

  public long commit() {
    committed =
        task.preCommit(Map.of(partition, new OffsetAndMetadata(position))).get(partition).offset();
    return committed;
  }

  public long committed() {
    return committed;
  }

  public int position() {
    return position;
  }

  public boolean isPaused() {
    return context.paused.contains(partition);
  }

  private Future<Void> report(SinkRecord record, Throwable reason) {
    deadLetters.put(record.kafkaOffset(), reason.getMessage());
    return CompletableFuture.completedFuture(null);
  }

  @Override
  public void close() {
    task.close(List.of(partition));
    task.stop();
  }
}
