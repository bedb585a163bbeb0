package io.questdb.kafka.cli.deadletter;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.cli.client.ConnectApi;
import io.questdb.kafka.cli.client.KafkaAccess;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.DeliveryConfig;
import io.questdb.kafka.config.SinkConfig;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.errors.GroupIdNotFoundException;
import org.apache.kafka.common.errors.GroupNotEmptyException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * A short-lived copy of a connector that reads its dead letters. Closing it removes all its traces.
 */
final class ReplayConnector implements AutoCloseable {

  private static final String TRANSFORM = "questdbRestoreDeadLetter";
  private static final String OFFSET_RESET = "consumer.override.auto.offset.reset";
  private static final long REMOVAL_TIME = SECONDS.toNanos(60);

  final String name;

  /** Where the copy says of each record that it is stored, skipped or rejected again. */
  final String rejectsTopic;

  private final ConnectApi connect;
  private final KafkaAccess kafka;
  private final Terminal terminal;
  private boolean stopped;
  private boolean closed;

  ReplayConnector(
      String original, String topic, ConnectApi connect, KafkaAccess kafka, Terminal terminal) {
    String suffix = "-replay-" + UUID.randomUUID().toString().substring(0, 8);
    this.name = original + suffix;
    this.rejectsTopic = topic.substring(0, Math.min(topic.length(), 200)) + suffix;
    this.connect = connect;
    this.kafka = kafka;
    this.terminal = terminal;
  }

  synchronized void start(String original, Map<String, String> originalConfig, String topic)
      throws InterruptedException {
    if (closed) {
      throw new CliException("Interrupted");
    }
    Map<String, String> config = new HashMap<>(originalConfig);
    // With the original's consumer group, the copy would take its partitions and move its offsets.
    config
        .keySet()
        .removeIf(
            key ->
                key.matches(
                    "topics\\.regex|consumer\\.override\\.(group\\.id|group\\.instance\\.id|client\\.id)"));
    config.putAll(
        Map.of(
            "name",
            name,
            "topics",
            topic,
            "tasks.max",
            "1",
            "errors.tolerance",
            "all",
            OFFSET_RESET,
            "earliest"));
    config.putAll(
        Map.of(
            DeliveryConfig.DEAD_LETTER_TOPIC,
            rejectsTopic,
            "errors.deadletterqueue.context.headers.enable",
            "true"));
    config.putIfAbsent("errors.deadletterqueue.topic.replication.factor", "-1");
    config.put("errors.log.enable", "false");
    try (Admin admin = kafka.admin()) {
      // Old records would expire at once in the topic that Connect creates.
      admin
          .createTopics(
              List.of(
                  new NewTopic(rejectsTopic, Optional.of(1), Optional.empty())
                      .configs(
                          Map.of(
                              "retention.ms",
                              "-1",
                              "max.message.bytes",
                              String.valueOf(Integer.MAX_VALUE)))))
          .all()
          .get();
    } catch (ExecutionException refused) {
      terminal.err.println(
          "warning: Connect is left to create " + rejectsTopic + ": " + refused.getMessage());
    }
    config.merge(
        "transforms", TRANSFORM, (others, ours) -> others.isBlank() ? ours : ours + "," + others);
    config.put("transforms." + TRANSFORM + ".type", SinkConfig.REPLAY_TRANSFORM);
    config.put("transforms." + TRANSFORM + ".connector", original);
    ConnectApi.Reply reply = connect.call("PUT", ConnectApi.path(name) + "/config", config);
    if (reply.status() == 400 && reply.message().contains("auto.offset.reset")) {
      // The worker allows no overrides, and its own default is to start at the beginning.
      config.remove(OFFSET_RESET);
      reply = connect.call("PUT", ConnectApi.path(name) + "/config", config);
    }
    if (reply.status() >= 300) {
      throw new CliException(
          reply.message().contains("RestoreDeadLetter")
              ? "The workers' plugin is older than this command. Install the plugin that came with"
                  + " it"
              : "Connect refused the replay's connector: " + reply.message());
    }
  }

  /** By partition. Throws if the connector has failed. */
  Map<Integer, Long> committed() {
    for (String trace :
        connect
            .call("GET", ConnectApi.path(name) + "/status", null)
            .body()
            .findValuesAsText("trace")) {
      throw new CliException(
          "The replay failed: "
              + trace
                  .lines()
                  .filter(line -> !line.startsWith("\t"))
                  .reduce((outer, inner) -> inner)
                  .orElse(""));
    }
    Map<Integer, Long> offsets = new HashMap<>();
    for (JsonNode entry :
        connect.call("GET", ConnectApi.path(name) + "/offsets", null).body().path("offsets")) {
      offsets.put(
          entry.path("partition").path("kafka_partition").asInt(),
          entry.path("offset").path("kafka_offset").asLong());
    }
    return offsets;
  }

  /** Once its task has left the group, its producer has sent all that it had. */
  synchronized void stop() {
    if (stopped) {
      return;
    }
    stopped = true;
    try (Admin admin = kafka.admin()) {
      remove(
          "connector " + name,
          () -> connect.call("DELETE", ConnectApi.path(name), null).status() < 500);
      remove(
          "consumer group connect-" + name,
          () -> isGone(admin.deleteConsumerGroups(List.of("connect-" + name)).all()));
    }
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    stop();
    try (Admin admin = kafka.admin()) {
      remove(
          "topic " + rejectsTopic, () -> isGone(admin.deleteTopics(List.of(rejectsTopic)).all()));
    }
  }

  private void remove(String what, Callable<Boolean> attempt) {
    long deadline = System.nanoTime() + REMOVAL_TIME;
    try {
      while (!attempt.call()) {
        if (System.nanoTime() - deadline > 0) {
          throw new TimeoutException("it is still in use");
        }
        terminal.progress(() -> "Removing the " + what);
        Thread.sleep(200);
      }
    } catch (Exception e) {
      terminal.err.println("warning: remove the " + what + " by hand: " + e.getMessage());
    } finally {
      terminal.endProgress();
    }
  }

  /** A group cannot go until the task has left it. */
  private static boolean isGone(Future<Void> deletion)
      throws ExecutionException, InterruptedException {
    try {
      deletion.get();
      return true;
    } catch (ExecutionException e) {
      if (e.getCause() instanceof GroupNotEmptyException) {
        return false;
      } else if (e.getCause() instanceof GroupIdNotFoundException
          || e.getCause() instanceof UnknownTopicOrPartitionException) {
        return true;
      }
      throw e;
    }
  }
}
