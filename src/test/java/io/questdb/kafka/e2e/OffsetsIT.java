package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.stack.LocalStack;
import io.questdb.kafka.support.Servers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OffsetsIT {
  @ParameterizedTest
  @ValueSource(strings = {"RangeAssignor", "CooperativeStickyAssignor"})
  void restartsAndRebalancesNeedNoDedup(String assignor) throws Exception {
    try (Pipe pipe =
        new Pipe(
            4,
            "tasks.max",
            "2",
            "dedup.keys",
            "none",
            "consumer.override.partition.assignment.strategy",
            "org.apache.kafka.clients.consumer." + assignor)) {
      AtomicBoolean flowing = new AtomicBoolean(true);
      CompletableFuture<Integer> sent =
          CompletableFuture.supplyAsync(
              () -> {
                int count = 0;
                for (; flowing.get(); count += 100) {
                  pipe.send(messages(count, count + 100));
                }
                return count;
              });
      pipe.submit();
      for (int round = 0; round < 4; round++) {
        long before = pipe.stack.kafka().committed(pipe.name);
        Servers.eventually().until(() -> pipe.stack.kafka().committed(pipe.name) > before + 5000);
        // Kafka refuses the last commit of a task that stops during a cooperative rebalance.
        int tasks = Integer.parseInt(pipe.config.get("tasks.max"));
        Servers.eventually().until(() -> pipe.stack.kafka().isSettled(pipe.name, tasks, 4));
        if (round == 2 && assignor.equals("RangeAssignor")) {
          pipe.config.put("tasks.max", "3");
          pipe.submit();
        } else {
          pipe.stack
              .connect()
              .require(
                  "POST", "/connectors/" + pipe.name + "/tasks/" + round % 2 + "/restart", null);
        }
      }
      flowing.set(false);
      pipe.awaitCommitted(sent.get());
      assertEachOnce(pipe.stack.questdb(), pipe.name, sent.get());
    }
  }

  @Test
  void transformsMayRenameTopicsAndDropRecords() throws Exception {
    String transforms = "org.apache.kafka.connect.transforms.";
    try (Pipe pipe =
        new Pipe(
            1,
            "transforms",
            "route,drop",
            "predicates",
            "marked",
            "transforms.route.type",
            transforms + "RegexRouter",
            "transforms.route.regex",
            "(.*)",
            "transforms.route.replacement",
            "$1_routed",
            "transforms.drop.type",
            transforms + "Filter",
            "transforms.drop.predicate",
            "marked",
            "predicates.marked.type",
            transforms + "predicates.HasHeaderKey",
            "predicates.marked.name",
            "drop")) {
      ProducerRecord<String, String> dropped = new ProducerRecord<>(pipe.name, "{\"id\":99}");
      dropped.headers().add("drop", new byte[] {'1'});
      pipe.submit().send(messages(0, 3)).stack.kafka().send(dropped);
      pipe.awaitCommitted(4);
      assertThat(pipe.stack.questdb().column("SELECT kafka_topic FROM " + pipe.name + "_routed"))
          .containsExactly(pipe.name, pipe.name, pipe.name);
    }
  }

  /**
   * Without SQL, it is the server that finds the misfits, after the task has released their
   * records.
   */
  @Test
  void aCompactedBacklogWithRefusedRowsIsReadAgainWithoutLoss() throws Exception {
    LocalStack stack = Servers.local();
    String name = Servers.name("compacted");
    stack
        .kafka()
        .createTopic(
            name,
            1,
            Map.of(
                "cleanup.policy",
                "compact",
                "segment.bytes",
                "1048576",
                "min.cleanable.dirty.ratio",
                "0"));
    stack
        .questdb()
        .sql(
            "CREATE TABLE "
                + name
                + " (ts TIMESTAMP, id LONG, v DOUBLE) TIMESTAMP(ts) PARTITION BY DAY WAL DEDUP"
                + " UPSERT KEYS(ts, id)");
    for (int id = 0; id < 40_000; id++) {
      for (String v : List.of("0", id >= 20_000 && id % 100 == 0 ? "\"warm\"" : "1")) {
        stack
            .kafka()
            .send(
                new ProducerRecord<>(
                    name, "k" + id, "{\"ts\":1772600767,\"id\":" + id + ",\"v\":" + v + "}"));
      }
    }
    stack.kafka().flush();
    Servers.eventually().until(() -> stack.kafka().read(name).size() < 60_000);

    try (Pipe pipe =
        new Pipe(
                stack,
                name,
                1,
                "sql.url",
                "none",
                "timestamp.field.name",
                "ts",
                "include.key",
                "false")
            .withDeadLetters()) {
      pipe.submit().awaitCommitted(80_000);

      assertThat(stack.questdb().column("SELECT count() FROM " + name + " WHERE v = 1"))
          .containsExactly("39800");
      assertThat(stack.kafka().read(pipe.deadLetterTopic()))
          .map(ConsumerRecord::key)
          .hasSize(200)
          .doesNotHaveDuplicates();
    }
  }

  @Test
  void aRecordThatTheQueueRefusesIsNotCommitted() throws Exception {
    try (Pipe pipe = new Pipe(1).withDeadLetters()) {
      pipe.stack.kafka().createTopic(pipe.deadLetterTopic(), 1, Map.of("max.message.bytes", "100"));
      pipe.submit().send(messages(0, 3)).awaitCommitted(3);
      pipe.send(List.of("{\"id\":\"seven\"}"));
      assertThat(pipe.awaitFailure()).contains("RecordTooLarge");
      assertThat(pipe.stack.kafka().committed(pipe.name)).isEqualTo(3);
    }
  }
}
