package io.questdb.kafka.support;

import io.questdb.kafka.QuestDBSinkTask;
import io.questdb.kafka.delivery.buffer.RecordSize;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.sink.SinkRecord;

/**
 * Runs a real task in this JVM, on one partition. It is for tests of what reaches QuestDB, which a
 * worker would only slow down.
 */
public final class Driver implements AutoCloseable {
  private static final int POLL = 500;

  public final String topic;
  public final TaskContext context;

  /** The reasons, by offset. */
  public final SortedMap<Long, String> deadLetters = new TreeMap<>();

  /** Connect's receipt for each dead letter. If null, it is done just after report returns. */
  public Future<Void> receipt;

  /** Of the last commit. */
  public String metadata = "";

  private final QuestDBSinkTask task = new QuestDBSinkTask();
  public final Records records;
  private final TopicPartition partition;
  private final List<SinkRecord> log = new ArrayList<>();

  private final long maxLetterBytes;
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
    config.putIfAbsent("consumer.override.isolation.level", "read_committed");
    config.putIfAbsent("checkpoint.table", "none");
    config.putIfAbsent("errors.tolerance", "all");
    config.putIfAbsent("errors.deadletterqueue.topic.name", "dlq");
    this.topic = topic;
    maxLetterBytes =
        Long.parseLong(config.getOrDefault("producer.override.max.request.size", "1048576"));
    records = new Records(topic, config);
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
    values.forEach(value -> append(null, records.convert(value)));
    return this;
  }

  public void append(Object key, SchemaAndValue value) {
    append(records.next(key, value));
  }

  public void append(SinkRecord record) {
    log.add(record);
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

  /** Polls until the condition holds. */
  public Driver pollUntil(Callable<Boolean> condition) {
    Servers.eventually()
        .pollInterval(Duration.ofMillis(5))
        .until(
            () -> {
              poll();
              return condition.call();
            });
    return this;
  }

  /** Delivers messages that the topic does not keep, so that only the task holds them. */
  public void pour(List<String> values) {
    task.put(values.stream().map(value -> records.next(null, records.convert(value))).toList());
  }

  /** Takes the partition away, with no commit, as when the consumer has lost it. */
  public void lose() {
    task.close(List.of(partition));
    position = log.size();
  }

  public void poll() {
    position = Math.toIntExact(context.seeks.getOrDefault(partition, (long) position));
    context.seeks.clear();
    int end = isPaused() ? position : Math.min(log.size(), position + POLL);
    task.put(List.copyOf(log.subList(position, end)));
    position = end;
  }

  public long commit() {
    OffsetAndMetadata answer =
        task.preCommit(Map.of(partition, new OffsetAndMetadata(position))).get(partition);
    committed = answer.offset();
    metadata = answer.metadata();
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
    if (RecordSize.inKafka(record) > maxLetterBytes) {
      // As Connect does for a letter that its producer refuses.
      return CompletableFuture.completedFuture(null);
    }
    deadLetters.put(record.kafkaOffset(), reason.getMessage());
    return receipt != null
        ? receipt
        : new CompletableFuture<>() {
          @Override
          public boolean isDone() {
            return !complete(null);
          }
        };
  }

  @Override
  public void close() {
    stop();
  }

  public void stop() {
    task.close(List.of(partition));
    task.stop();
  }
}
