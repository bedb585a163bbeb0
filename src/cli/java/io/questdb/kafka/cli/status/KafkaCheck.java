package io.questdb.kafka.cli.status;

import static java.util.stream.Collectors.toMap;

import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.KafkaAccess;
import io.questdb.kafka.cli.client.TimeRange;
import io.questdb.kafka.cli.client.TopicReader;
import io.questdb.kafka.cli.deadletter.DeadLetterGroups;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.delivery.checkpoint.Claim;
import io.questdb.kafka.record.ErrorContext;
import io.questdb.kafka.record.Origin;
import io.questdb.kafka.text.Text;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.jspecify.annotations.Nullable;

/** What Kafka says: the lag, the newest record and the dead letters. */
final class KafkaCheck {
  /** Connect commits once a minute by default, so a younger lag shows nothing. */
  static final long STALE_SECONDS = 150;

  private static final int RECENT_LETTERS = 2000;

  final Map<TopicPartition, Claim> claims = new ConcurrentHashMap<>();
  private final Connector connector;
  private final KafkaAccess kafka;
  private final Status status;
  private final String name;
  volatile boolean hasConsumers = true;

  /** The name is the connector as the user's next command would give it. */
  KafkaCheck(Connector connector, KafkaAccess kafka, Status status, String name) {
    this.connector = connector;
    this.kafka = kafka;
    this.status = status;
    this.name = name;
  }

  void lag(TopicReader reader, @Nullable Duration expectEvery, long deadline)
      throws ExecutionException, InterruptedException {
    List<TopicPartition> partitions =
        connector.topics(reader::topics).stream()
            .flatMap(topic -> reader.partitionsOf(topic).stream())
            .toList();
    Map<TopicPartition, Long> next = new HashMap<>(reader.consumer.beginningOffsets(partitions));
    try (Admin admin = kafka.admin()) {
      kafka
          .committed(admin, connector.group())
          .forEach(
              (partition, committed) -> {
                next.computeIfPresent(partition, (p, start) -> Math.max(start, committed.offset()));
                Claim.parse(committed.metadata()).ifPresent(claim -> claims.put(partition, claim));
              });
      hasConsumers = hasMembers(admin);
      if (!"read_uncommitted".equals(connector.consumerSettings().get("isolation.level"))) {
        OpenTransactions.check(admin, partitions, kafka.address(), status);
      }
      if (expectEvery != null) {
        long newest =
            admin
                .listOffsets(
                    partitions.stream().collect(toMap(p -> p, p -> OffsetSpec.maxTimestamp())))
                .all()
                .get()
                .values()
                .stream()
                .mapToLong(ListOffsetsResult.ListOffsetsResultInfo::timestamp)
                .max()
                .orElse(-1);
        if (System.currentTimeMillis() - newest > expectEvery.toMillis()) {
          status.problem(
              "no-new-records",
              newest < 0
                  ? "The topics have no record"
                  : "The newest record is " + Status.ago(Status.age(newest)) + " old",
              "Check the producer. The connector is not at fault.");
        }
      }
    }
    status.lag = Backlog.measure(reader.consumer, next, deadline);
  }

  private boolean hasMembers(Admin admin) throws InterruptedException {
    try {
      return admin.describeConsumerGroups(List.of(connector.group())).all().get().values().stream()
          .anyMatch(group -> !group.members().isEmpty());
    } catch (ExecutionException e) {
      return !(e.getCause() instanceof GroupIdNotFoundException);
    }
  }

  void deadLetters(TopicReader reader, TimeRange range)
      throws ExecutionException, InterruptedException {
    String topic = connector.deadLetterTopic();
    List<TopicPartition> partitions = topic.isEmpty() ? List.of() : reader.partitionsOf(topic);
    if (partitions.isEmpty()) {
      return;
    }
    Map<TopicPartition, Long> ends = reader.consumer.endOffsets(partitions);
    Map<TopicPartition, Long> starts = new HashMap<>(reader.consumer.beginningOffsets(partitions));
    starts.replaceAll(
        (partition, start) -> Math.max(start, ends.getOrDefault(partition, 0L) - RECENT_LETTERS));
    DeadLetterGroups groups = new DeadLetterGroups();
    Set<Origin> seen = new HashSet<>();
    reader.read(
        starts,
        ends,
        letter -> {
          List<ErrorContext> sets = ErrorContext.all(ErrorContext.headers(letter));
          boolean isRecent =
              range.isAll() ? Status.age(letter.timestamp()) < 3600 : range.has(letter);
          if (isRecent
              && (sets.isEmpty()
                  || (sets.get(0).get("connector.name").equals(connector.name())
                      && seen.add(sets.get(0).origin())))) {
            groups.add(letter);
          }
          return true;
        });
    groups
        .sorted()
        .forEach(group -> status.deadLetters.merge(group.cause(), group.count(), Long::sum));
    if (!status.deadLetters.isEmpty()) {
      long count = status.deadLetters.values().stream().mapToLong(Long::longValue).sum();
      status.problem(
          "records-rejected",
          Terminal.count(count, "record")
              + (range.isAll() ? " of the last hour" : "")
              + " went to "
              + topic,
          "Unless you have replayed them, read why with: questdb-kafka-sink dead-letters summary "
              + topic
              + ". Fix that, then run: questdb-kafka-sink dead-letters replay "
              + name);
    }
    retention(topic);
  }

  private void retention(String topic) throws ExecutionException, InterruptedException {
    try (Admin admin = kafka.admin()) {
      for (var config :
          admin
              .describeConfigs(List.of(new ConfigResource(ConfigResource.Type.TOPIC, topic)))
              .all()
              .get()
              .values()) {
        String millis = config.get("retention.ms").value();
        if (!millis.equals("-1")) {
          status.problem(
              "dead-letters-expire",
              topic
                  + " drops a letter once its record is "
                  + Status.ago(Long.parseLong(millis) / 1000)
                  + " old, so those of a backfill can go at once",
              "kafka-configs.sh --bootstrap-server "
                  + Text.shellWord(kafka.address())
                  + " --alter --topic "
                  + topic
                  + " --add-config retention.ms=-1");
        }
      }
    }
  }
}
