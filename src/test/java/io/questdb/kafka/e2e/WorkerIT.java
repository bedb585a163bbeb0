package io.questdb.kafka.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.questdb.kafka.stack.LocalStack;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.NeedsQuestDb9;
import io.questdb.kafka.support.Servers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the task reaches for inside a worker. Run it on each supported Kafka. */
class WorkerIT {
  @Test
  void abortedRecordsAreNoRows() throws Exception {
    Pipe pipe = new Pipe(1);
    assertThat(storedIds(pipe)).containsExactly("0", "3");
    assertThat(pipe.stack.workerLog())
        .contains(
            "The worker shows the task its consumer, each record's bytes, its count of lost dead"
                + " letters");
  }

  @Test
  void theLastCommitIsToldFromRoutineOnes() throws Exception {
    Pipe pipe = new Pipe(1);
    Callable<Integer> lastCommits =
        () -> pipe.stack.workerLog().split("since it gives up \\[" + pipe.name + "-0", -1).length;
    int before;
    try (pipe) {
      pipe.send(List.of("{\"id\":0}")).submit().awaitCommitted(1);
      before = lastCommits.call();
      pipe.send(List.of("{\"id\":1}")).awaitCommitted(2);
      assertThat(lastCommits.call()).isEqualTo(before);
    }
    Servers.eventually().until(() -> lastCommits.call() > before);
  }

  @Test
  void aConnectorCanAskForAbortedRecords() throws Exception {
    assertThat(storedIds(new Pipe(1, "consumer.override.isolation.level", "read_uncommitted")))
        .containsExactly("0", "1", "2", "3");
  }

  /** The shared worker has consumer settings that this protocol refuses. */
  @Test
  @Tag("long")
  void abortedRecordsAreNoRowsUnderTheConsumerProtocol() throws Exception {
    assumeFalse(System.getProperty("kafka.version").startsWith("3."), "it is off by default");
    try (LocalStack stack =
        LocalStack.start(
            "protocol",
            LocalStack.Ports.free(),
            Map.of("consumer.group.protocol", "consumer"),
            step -> {})) {
      Pipe pipe = new Pipe(stack, "protocol", 1);
      pipe.config.remove("consumer.override.heartbeat.interval.ms");

      assertThat(storedIds(pipe)).containsExactly("0", "3");
    }
  }

  /** Of four records, the second and third are aborted. */
  private static List<String> storedIds(Pipe pipe) throws Exception {
    try (pipe;
        var producer =
            new KafkaProducer<>(
                Map.of(
                    "bootstrap.servers",
                    pipe.stack.kafka().address(),
                    "transactional.id",
                    pipe.name),
                new StringSerializer(),
                new StringSerializer())) {
      producer.initTransactions();
      for (int id = 0; id < 3; id++) {
        producer.beginTransaction();
        producer.send(new ProducerRecord<>(pipe.name, "{\"id\":" + id + "}")).get();
        if (id == 0) {
          producer.commitTransaction();
        } else {
          producer.abortTransaction();
        }
      }
      pipe.send(List.of("{\"id\":3}")).submit();

      Servers.eventually()
          .failFast(() -> assertThat(pipe.stack.connect().failure(pipe.name)).isEmpty())
          .ignoreExceptions()
          .until(() -> column(pipe, "id::long").contains("3"));
      return column(pipe, "id::long");
    }
  }

  @Test
  @NeedsQuestDb9
  void valuesHeadersAndDeadLettersKeepWhatWasSent() throws Exception {
    long start = System.currentTimeMillis();
    try (Pipe pipe =
        new Pipe(1, "columns", "n DECIMAL(20,0), header_code VARCHAR", "unknown.fields", "reject")
            .withDeadLetters()) {
      pipe.stack.kafka().createTopic(pipe.deadLetterTopic(), 1);
      for (String value : List.of("{\"n\":18446744073709551615}", "{\"n\":1,\"extra\":1}")) {
        var record =
            new ProducerRecord<String, String>(pipe.name, 0, start - 86_400_000, null, value);
        record.headers().add("code", "007".getBytes(UTF_8));
        pipe.stack.kafka().send(record);
      }
      pipe.send(List.of()).submit().awaitCommitted(2);

      assertThat(pipe.stack.kafka().read(pipe.deadLetterTopic()))
          .singleElement()
          .satisfies(letter -> assertThat(letter.timestamp()).isGreaterThanOrEqualTo(start));
      pipe.config.put("unknown.fields", "ignore");
      pipe.config.put("client.conf.string", pipe.stack.questdb().clientString());
      pipe.config.put("name", pipe.name);
      Cli replay =
          Cli.run(
              "dead-letters",
              "replay",
              Cli.configFile(pipe.config),
              "--bootstrap-server",
              pipe.stack.kafka().address());
      assertThat(replay.status()).as(replay.err()).isZero();
      pipe.stack.questdb().awaitApplied();
      assertThat(column(pipe, "n")).containsExactlyInAnyOrder("18446744073709551615", "1");
      assertThat(column(pipe, "header_code")).containsOnly("007");
      assertThat(column(pipe, "timestamp::long"))
          .containsOnly(String.valueOf((start - 86_400_000) * 1000));
    }
  }

  private static List<String> column(Pipe pipe, String select) {
    return pipe.stack.questdb().column("SELECT " + select + " FROM " + pipe.name);
  }
}
