package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static io.questdb.kafka.support.Servers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.stack.Http;
import io.questdb.kafka.stack.Kafka;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.NeedsQuestDb9;
import io.questdb.kafka.support.Servers;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class PipelineIT {
  @Test
  void withNoOptionsAReplayAddsNoRows() throws Exception {
    try (Pipe pipe = new Pipe(4, "tasks.max", "4")) {
      pipe.submit().send(messages(0, 20_000)).awaitCommitted(20_000);
      QuestDb db = pipe.stack.questdb();
      String transactions =
          "SELECT sequencerTxn FROM wal_tables() WHERE name = '" + pipe.name + "'";
      List<String> before = db.column(transactions);

      pipe.stack.connect().replay(pipe.name);
      pipe.awaitCommitted(20_000);

      assertThat(db.column(transactions)).isNotEqualTo(before);
      assertEachOnce(db, pipe.name, 20_000);
    }
  }

  @Test
  @NeedsQuestDb9
  void fourTasksBootstrapTheTableThatTheOptionsDescribe() throws Exception {
    try (Pipe pipe =
        new Pipe(
            4,
            "tasks.max",
            "4",
            "timestamp.field.name",
            "ts",
            "dedup.keys",
            "device",
            "columns",
            "device SYMBOL CAPACITY 4096 INDEX",
            "partition.by",
            "HOUR",
            "ttl",
            "2 DAYS")) {
      for (int p = 0; p < 4; p++) {
        String value = "{\"ts\":1772600767,\"device\":\"d" + p + "\",\"only_" + p + "\":1}";
        pipe.stack.kafka().send(new ProducerRecord<>(pipe.name, p, null, value));
      }
      pipe.submit().awaitCommitted(4);

      QuestDb db = pipe.stack.questdb();
      assertThat(db.count(pipe.name)).isEqualTo(4);
      assertThat(db.dedupKeys(pipe.name)).containsExactly("ts", "device");
      assertThat(db.types(pipe.name))
          .containsOnlyKeys("ts", "device", "only_0", "only_1", "only_2", "only_3");
      JsonNode table = db.sql("tables() WHERE table_name = '" + pipe.name + "'").get(0);
      assertThat(table.get("partitionBy").asText()).isEqualTo("HOUR");
      assertThat(table.get("ttlValue").asText() + table.get("ttlUnit").asText()).isEqualTo("2DAY");
      JsonNode device = db.sql("table_columns('" + pipe.name + "')").get(1);
      assertThat(device.get("indexed").asBoolean()).isTrue();
      assertThat(device.get("symbolCapacity").asInt()).isEqualTo(4096);
    }
  }

  @Test
  void aBadRecordGoesAloneToTheQueueWhichAnotherConnectorCanRead() throws Exception {
    String bad = "{ \"id\": \"seven\" }";
    try (Pipe pipe = new Pipe(1).withDeadLetters();
        Pipe repair =
            new Pipe(
                1,
                "topics",
                pipe.deadLetterTopic(),
                "table",
                pipe.name,
                "fields.rename",
                "id:id_text")) {
      pipe.submit()
          .send(messages(0, 5))
          .send(List.of(bad))
          .send(messages(5, 10))
          .awaitCommitted(11);
      assertEachOnce(pipe.stack.questdb(), pipe.name, 10);
      assertThat(pipe.stack.kafka().read(pipe.deadLetterTopic()))
          .singleElement()
          .satisfies(
              letter -> {
                assertThat(letter.value()).isEqualTo(bad);
                assertThat(Kafka.reason(letter)).contains("\"id\"", "seven", "DOUBLE");
              });

      repair.submit().awaitCommitted(1);
      assertThat(pipe.stack.questdb().column("SELECT id_text FROM " + pipe.name))
          .hasSize(11)
          .contains("seven");
    }
  }

  @Test
  void withoutAQueueTheTaskFailsAfterCommittingWhatCameBefore() throws Exception {
    try (Pipe pipe = new Pipe(1)) {
      pipe.send(messages(0, 5)).send(List.of("{\"id\":\"seven\"}")).send(messages(5, 10)).submit();
      assertThat(pipe.awaitFailure()).contains("partition 0, offset 5", "seven");
      assertThat(pipe.stack.kafka().committed(pipe.name)).isEqualTo(5);
      assertEachOnce(pipe.stack.questdb(), pipe.name, 5);
    }
  }

  @Test
  void aDeadLetterThatTheProducerRefusesIsNotCommitted() throws Exception {
    try (Pipe pipe = new Pipe(1, "producer.override.max.request.size", "2000").withDeadLetters()) {
      pipe.send(messages(0, 5))
          .send(List.of("{\"id\":\"" + "x".repeat(5000) + "\"}"))
          .send(messages(5, 10))
          .submit();
      assertThat(pipe.awaitFailure()).contains("did not take", "partition 0, offset 5");
      assertThat(pipe.stack.kafka().committed(pipe.name)).isLessThanOrEqualTo(5);

      pipe.config.remove("producer.override.max.request.size");
      pipe.submit();
      eventually().until(() -> pipe.stack.kafka().committed(pipe.name) == 11);
      assertThat(pipe.stack.kafka().read(pipe.deadLetterTopic())).hasSize(1);
      pipe.stack.questdb().awaitApplied();
      assertEachOnce(pipe.stack.questdb(), pipe.name, 10);
    }
  }

  @Test
  void mistakesAreAnswered400() throws Exception {
    for (Map.Entry<String, String> mistake :
        Map.of(
                "symbol",
                "a",
                "ttl",
                "soon",
                "client.conf.string",
                "http::addr=127.0.0.1:1;token=hunter2;")
            .entrySet()) {
      try (Pipe pipe = new Pipe(1, mistake.getKey(), mistake.getValue())) {
        Http.Reply reply =
            pipe.stack
                .connect()
                .call(
                    "PUT",
                    "/connectors/" + pipe.name + "/config",
                    pipe.stack.addressed(pipe.config));
        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.text()).contains(mistake.getKey() + ": ").doesNotContain("hunter2");
        assertThat(pipe.stack.workerLog()).doesNotContain("hunter2");
      }
    }
  }

  @Test
  void theWorkerListsThePluginWithItsVersion() throws Exception {
    JsonNode plugins =
        Servers.stack()
            .connect()
            .call("GET", "/connector-plugins?connectorsOnly=false", null)
            .json();
    assertThat(
            plugins
                .valueStream()
                .filter(p -> p.get("class").asText().startsWith("io.questdb"))
                .map(p -> p.path("version").asText()))
        .isEqualTo(Collections.nCopies(5, System.getProperty("project.version")));
  }

  @Test
  void binaryHeadersAndRegularExpressionsWorkInTheWorker() throws Exception {
    try (Pipe pipe =
        new Pipe(
            1,
            "columns",
            "header_id VARCHAR",
            "value.jq",
            ".text | capture(\"(?<word>\\\\p{L}+)\")")) {
      ProducerRecord<String, String> record =
          new ProducerRecord<>(pipe.name, "{\"text\":\"12 été\"}");
      record.headers().add("id", new byte[] {(byte) 0xff, 0, (byte) 0x80});
      pipe.submit().stack.kafka().send(record);
      pipe.awaitCommitted(1);
      assertThat(
              pipe.stack.questdb().column("SELECT concat(word, ' ', header_id) FROM " + pipe.name))
          .containsExactly("été /wCA");
    }
  }
}
