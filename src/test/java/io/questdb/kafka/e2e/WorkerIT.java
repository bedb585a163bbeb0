package io.questdb.kafka.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.questdb.kafka.support.Servers;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the task reaches for inside a worker. Run it on each supported Kafka. */
class WorkerIT {
  @ParameterizedTest
  @CsvSource({
    "group.protocol, classic, 0 3",
    "group.protocol, consumer, 0 3",
    "isolation.level, read_uncommitted, 0 1 2 3"
  })
  void abortedRecordsAreNoRowsUnlessTheConnectorAsks(String option, String value, String ids)
      throws Exception {
    // Earlier brokers have the new protocol turned off.
    assumeTrue(!value.equals("consumer") || !System.getProperty("kafka.version").startsWith("3."));
    try (Pipe pipe = new Pipe(1, "consumer.override." + option, value);
        var producer =
            new KafkaProducer<>(
                Map.of(
                    "bootstrap.servers",
                    pipe.stack.kafka().address(),
                    "transactional.id",
                    pipe.name),
                new StringSerializer(),
                new StringSerializer())) {
      pipe.config.remove("consumer.override.heartbeat.interval.ms");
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
      assertThat(column(pipe, "id::long")).containsExactly(ids.split(" "));
    }
  }

  private static List<String> column(Pipe pipe, String select) {
    return pipe.stack.questdb().column("SELECT " + select + " FROM " + pipe.name);
  }
}
