package io.questdb.kafka.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.stack.Kafka;
import io.questdb.kafka.stack.LocalStack;
import io.questdb.kafka.stack.SelfSigned;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Proxy;
import io.questdb.kafka.support.Servers;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeadLettersIT {
  private static final String TRANSFORMS = "org.apache.kafka.connect.transforms.";

  @TempDir Path folder;

  @Test
  void replaysLeaveEachRecordOnceWithItsOwnCoordinates() throws Exception {
    try (Pipe pipe =
        new Pipe(
                2,
                "columns",
                "id LONG, kafka_timestamp TIMESTAMP, header_trace VARCHAR",
                "transforms",
                "insert,route",
                "transforms.insert.type",
                TRANSFORMS + "InsertField$Value",
                "transforms.insert.topic.field",
                "source",
                "transforms.insert.offset.field",
                "position",
                "transforms.route.type",
                TRANSFORMS + "RegexRouter",
                "transforms.route.regex",
                "(.*)",
                "transforms.route.replacement",
                "$1_routed")
            .withDeadLetters()) {
      Kafka kafka = pipe.stack.kafka();
      for (String value :
          List.of("{\"id\":0}", "{\"id\":\"a\"}", "{oops", "{\"id\":\"b\"}", "{\"t\":1,\"T\":2}")) {
        ProducerRecord<String, String> record = new ProducerRecord<>(pipe.name, 1, null, value);
        record.headers().add("trace", "abc".getBytes(UTF_8));
        kafka.send(record);
      }
      pipe.submit().awaitCommitted(5);
      pipe.stack.connect().replay(pipe.name);
      pipe.awaitCommitted(5);

      JsonNode groups =
          Cli.run(
                  "dead-letters",
                  "summary",
                  "--json",
                  "--topic",
                  pipe.deadLetterTopic(),
                  "--bootstrap-server",
                  kafka.address())
              .json()
              .get("groups");
      assertThat(
              groups
                  .valueStream()
                  .map(
                      group ->
                          group.get("count")
                              + " "
                              + group.get("cause").asText()
                              + " "
                              + group.get("field").asText().toLowerCase(Locale.ROOT)))
          .containsExactlyInAnyOrder(
              "2 type-mismatch id", "1 converter-failed ", "1 name-collision t");

      pipe.config.put("rescue.column", "rescued");
      pipe.submit();
      String query = pipe.name + "_routed ORDER BY kafka_offset";
      List<List<ObjectNode>> states = new ArrayList<>();
      for (int round = 0; round < 2; round++) {
        Cli replay =
            Cli.run(
                "dead-letters",
                "replay",
                pipe.name,
                "--connect",
                pipe.stack.connect().url(),
                "--questdb",
                pipe.stack.questdb().address(),
                "--bootstrap-server",
                kafka.address());
        assertThat(replay.out())
            .as(replay.err())
            .contains("4 records: 2 stored, 2 still rejected", "name-collision");
        assertThat(replay.status()).isOne();
        pipe.stack.questdb().awaitApplied();
        states.add(pipe.stack.questdb().sql(query));
      }

      pipe.stack.connect().replay(pipe.name);
      pipe.awaitCommitted(5);
      assertThat(states).containsOnly(pipe.stack.questdb().sql(query));
      assertThat(states.get(0))
          .map(
              row ->
                  Stream.of(
                          "kafka_topic",
                          "source",
                          "kafka_partition",
                          "kafka_offset",
                          "position",
                          "header_trace")
                      .map(column -> row.get(column).asText())
                      .collect(joining(" ")))
          .containsExactlyElementsOf(
              Stream.of(0, 1, 3)
                  .map(at -> pipe.name + " " + pipe.name + " 1 " + at + " " + at + " abc")
                  .toList());
    }
  }

  @Test
  void aSecuredClusterWorks() throws Exception {
    LocalStack stack = Servers.local();
    String name = Servers.name("secured");
    SelfSigned tls = SelfSigned.in(folder);
    Path sasl = stack.broker().saslProperties(folder);
    try (Proxy questdb = new Proxy(stack.questdb());
        Proxy connect = Proxy.withTls(stack.connect().url().replace("http://", ""), tls.server());
        Pipe pipe =
            new Pipe(
                    stack,
                    name,
                    1,
                    "client.conf.string",
                    questdb.clientString(),
                    "columns",
                    "id LONG",
                    "validate.connection",
                    "false")
                .withDeadLetters()) {
      connect.requireLogin("bob:bob-secret");
      pipe.submit().send(List.of("{\"id\":\"x\"}")).awaitCommitted(1);
      pipe.config.put("rescue.column", "rescued");
      pipe.submit();
      List<String> replay =
          List.of(
              "dead-letters",
              "replay",
              name,
              "--command-config",
              sasl.toString(),
              "--connect",
              "https://" + connect.address(),
              "--connect-cacert",
              tls.pem().toString(),
              "--connect-user");
      assertThat(
              Cli.run(Stream.concat(replay.stream(), Stream.of("bob:wrong-secret")).toArray())
                  .err())
          .contains("401")
          .doesNotContain("-secret");

      Cli done =
          Cli.run(Stream.concat(replay.stream(), Stream.of("bob:bob-secret", "--json")).toArray());
      assertThat(done.json().get("stored").asInt()).isOne();
      assertThat(done.status()).isZero();
    }
  }
}
