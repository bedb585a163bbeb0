package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.stack.Broker;
import io.questdb.kafka.stack.Child;
import io.questdb.kafka.stack.Connect;
import io.questdb.kafka.stack.Kafka;
import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.stack.Worker;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Servers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Kills each kind of process while records flow, and counts what is in the table afterwards. */
class ChaosIT {
  private static final String NAME = "chaos";
  private static final int KILLS = Integer.getInteger("chaos.kills");
  private static final int RECORDS = Integer.getInteger("chaos.records");
  private static final int SLICES = 100;

  private final long seed = Long.getLong("chaos.seed", 1);
  private final Random random = new Random(seed);

  @Test
  @Timeout(value = 2, unit = TimeUnit.HOURS)
  void eachRecordIsStoredOnce() throws Exception {
    try (QuestDbServer questdb = QuestDbServer.start("chaos/questdb", Map.of());
        Broker broker = Broker.start(Child.folder("chaos/kafka"), Child.freePort());
        Worker first = worker(broker, 1);
        Worker second = worker(broker, 2);
        Kafka kafka = new Kafka(broker.address())) {
      List<Worker> workers = List.of(first.ready(), second.ready());
      kafka.createTopic(NAME, 4);
      first
          .api()
          .create(
              new Connect.Connector(
                  NAME,
                  Map.of(
                      "connector.class",
                      "io.questdb.kafka.QuestDBSinkConnector",
                      "topics",
                      NAME,
                      "tasks.max",
                      "4",
                      "client.conf.string",
                      questdb.sql().clientString())));

      List<String> victims = new ArrayList<>(List.of("QuestDB", "worker", "broker", "restore"));
      for (int kill = 0; kill < KILLS; kill++) {
        if (kill % victims.size() == 0) {
          Collections.shuffle(victims, random);
        }
        CompletableFuture<Void> feed = feed(kafka, share(kill), share(kill + 1));
        int started = share(kill);
        patiently(() -> questdb.sql().count(NAME) > started);
        Thread.sleep(random.nextInt(500));
        String victim = victims.get(kill % victims.size());
        System.out.printf(
            "Kill %d, seed %d: %s at %,d rows of %,d sent by the round's end%n",
            kill + 1, seed, victim, questdb.sql().count(NAME), share(kill + 1));
        switch (victim) {
          case "QuestDB" -> questdb.restart();
          case "restore" -> {
            Path backup = questdb.backUp();
            feed.get();
            int sent = share(kill + 1);
            patiently(() -> kafka.committed(NAME) >= sent);
            questdb.restore(backup);
            patiently(() -> questdb.sql().count(NAME) >= sent);
          }
          case "broker" -> {
            broker.process().restart();
            broker.ready();
          }
          default -> {
            Worker worker = workers.get(random.nextInt(workers.size()));
            worker.process().restart();
            worker.ready();
          }
        }
        feed.get();
      }

      patiently(() -> kafka.committed(NAME) >= RECORDS);
      assertThat(first.api().failure(NAME)).isEmpty();
      assertEachOnce(questdb.sql(), NAME, RECORDS);
      Cli verify =
          Cli.run(
              "verify",
              NAME,
              "--json",
              "--connect",
              first.api().url(),
              "--bootstrap-server",
              broker.address());
      assertThat(verify.status()).as(verify.out() + verify.err()).isZero();
      assertThat(verify.json().get("matched").asInt()).isEqualTo(RECORDS);
    }
  }

  private static int share(int rounds) {
    return Math.toIntExact((long) RECORDS * rounds / KILLS);
  }

  /** Spread over some seconds, so that the kill meets records at every stage. */
  private static CompletableFuture<Void> feed(Kafka kafka, int from, int to) {
    return CompletableFuture.runAsync(
        () -> {
          for (int at = from; at < to; at += (to - from) / SLICES) {
            for (String message : messages(at, Math.min(to, at + (to - from) / SLICES))) {
              kafka.send(new ProducerRecord<>(NAME, message.hashCode() & 3, null, message));
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(60));
          }
          kafka.flush();
        });
  }

  private static void patiently(Callable<Boolean> condition) {
    Servers.eventually().atMost(Duration.ofMinutes(5)).ignoreExceptions().until(condition);
  }

  private static Worker worker(Broker broker, int number) throws Exception {
    return Worker.launch(
        Child.folder("chaos/connect-" + number), broker, Child.freePort(), Worker.QUICK, List.of());
  }
}
