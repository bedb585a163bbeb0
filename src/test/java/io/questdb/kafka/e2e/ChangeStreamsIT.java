package io.questdb.kafka.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.stack.Kafka;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.NeedsQuestDb9;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Deletes, from the topic to the queries that the manual gives. */
class ChangeStreamsIT {
  private static final long START = 1767225600;

  @Test
  @NeedsQuestDb9
  void aReadingIsJoinedToTheStateAtItsTime() throws Exception {
    try (Pipe changes = new Pipe(1, "value.jq", "debezium", "timestamp.field.name", "cdc_time")) {
      changes
          .submit()
          .send(
              List.of(
                  change("c", 10, "a", "day"),
                  change("c", 10, "b", "day"),
                  change("u", 20, "a", "typo"),
                  change("u", 20, "a", "night"),
                  change("d", 30, "a", "night"),
                  change("c", 40, "a", "flat"),
                  change("u", 50, "a", "__debezium_unavailable_value"),
                  change("d", 40, "b", "day")))
          .awaitCommitted(8);
      changes.sql(
          "CREATE TABLE $T_readings AS (SELECT (("
              + START
              + " + x * 10 - 5) * 1000000)::TIMESTAMP ts, 'a'::SYMBOL meter, x kwh FROM"
              + " long_sequence(5)) TIMESTAMP(ts)");
      QuestDb db = changes.stack.questdb();
      String join =
          Runbook.code("Readings with the state at their time")
              .replace("meter_changes", changes.name)
              .replace("meter_readings", changes.name + "_readings");
      assertThat(db.sql(join))
          .map(row -> row.get("tariff").asText())
          .containsExactly("null", "day", "night", "null", "flat");

      assertThat(changes.command("current", "--by", "id", "--apply").status()).isZero();
      assertThat(db.column("SELECT concat(id, ' ', tariff) FROM " + changes.name + "_current"))
          .containsExactly("a flat");
      assertThat(changes.command("verify").status()).isZero();
    }
  }

  private static String change(String op, int second, String id, String tariff) {
    return "{\"op\":\"%s\",\"%s\":{\"id\":\"%s\",\"tariff\":\"%s\"},\"source\":{\"ts_ms\":%d,\"table\":\"meters\"}}"
        .formatted(op, op.equals("d") ? "before" : "after", id, tariff, (START + second) * 1000);
  }

  @Test
  @NeedsQuestDb9
  void theSuggestedConfigOfATopicWithTombstonesGivesItsCurrentState() throws Exception {
    try (Pipe pipe = new Pipe(1)) {
      suggest(pipe, "{\"ts\":" + START + ",\"qty\":5}")
          .properties()
          .forEach(option -> pipe.config.putIfAbsent(option.getKey(), option.getValue().asText()));
      pipe.submit().awaitCommitted(3);
      assertThat(pipe.command("current", "--by", "kafka_key", "--apply").status()).isZero();
      assertThat(pipe.stack.questdb().column("SELECT kafka_key FROM " + pipe.name + "_current"))
          .containsExactly("kept");
      assertThat(pipe.command("verify").json().get("matched").asInt()).isEqualTo(3);
    }
  }

  @Test
  @NeedsQuestDb9
  void amongTimesOfArrivalATombstoneComesAfterItsRow() throws Exception {
    try (Pipe pipe = new Pipe(1, "defaults", "vendor", "tombstones", "row")) {
      sendWithTombstone(pipe, "{\"qty\":5}");
      pipe.submit().awaitCommitted(3);
      assertThat(pipe.command("current", "--by", "key", "--apply").status()).isZero();
      assertThat(pipe.stack.questdb().column("SELECT key FROM " + pipe.name + "_current"))
          .containsExactly("kept");
    }
  }

  @Test
  void tombstonesAreNotSuggestedBesideDeleteEvents() throws Exception {
    for (String event : List.of(change("d", 0, "a", "day"), "{\"id\":1,\"__deleted\":\"true\"}")) {
      assertThat(suggest(new Pipe(1), event).has("tombstones")).isFalse();
    }
  }

  private static void sendWithTombstone(Pipe pipe, String value) {
    Kafka kafka = pipe.stack.kafka();
    kafka.send(new ProducerRecord<>(pipe.name, "kept", value));
    kafka.send(new ProducerRecord<>(pipe.name, "gone", value));
    kafka.send(new ProducerRecord<>(pipe.name, "gone", null));
    kafka.flush();
  }

  private static JsonNode suggest(Pipe pipe, String value) throws Exception {
    sendWithTombstone(pipe, value);
    return Cli.run(
            "suggest", "--topic", pipe.name, "--bootstrap-server", pipe.stack.kafka().address())
        .json()
        .get("config");
  }
}
