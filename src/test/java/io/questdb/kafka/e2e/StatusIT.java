package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Servers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.NeedsQuestDb9;
import io.questdb.kafka.support.Proxy;
import io.questdb.kafka.support.Servers;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.Test;

/** Each problem is named, and goes away when its remedy is followed. */
class StatusIT {
  @Test
  @NeedsQuestDb9
  void namesWhatARunningTaskHides() throws Exception {
    try (Pipe pipe = new Pipe(2, "columns", "v DOUBLE").withDeadLetters()) {
      pipe.submit().send(List.of("{\"v\":1}", "{\"v\":2}")).awaitCommitted(2);
      assertThat(kinds(pipe)).containsExactly("dead-letters-expire");
      keepForEver(pipe);
      eventually().until(() -> kinds(pipe).isEmpty());

      pipe.sql("ALTER TABLE $T SUSPEND WAL");
      pipe.send(List.of("{\"v\":3}")).awaitCommitted(3);
      JsonNode problem = pipe.command("status").json().get("problems").get(0);
      assertThat(problem.get("kind").asText()).isEqualTo("table-suspended");
      pipe.sql(problem.get("remedy").asText().replaceFirst(".*: ", ""));
      assertThat(kinds(pipe)).isEmpty();
      assertThat(pipe.stack.questdb().count(pipe.name)).isEqualTo(3);

      pipe.send(List.of("{\"v\":\"warm\"}")).awaitCommitted(4);
      assertThat(kinds(pipe)).containsExactly("records-rejected");
      eventually().until(() -> kinds(pipe, "--expect-every", "1s").contains("no-new-records"));
    }
  }

  @Test
  void namesAnAuditThatFails() throws Exception {
    try (Pipe pipe = new Pipe(Servers.local(), Servers.name("audited"), 1);
        Proxy proxy = new Proxy(pipe.stack.questdb())) {
      pipe.config.put("client.conf.string", proxy.clientString());
      pipe.submit().send(List.of("{\"v\":1}")).awaitCommitted(1);
      proxy.rule =
          call -> {
            if (call.sql().contains("WHERE sequencerTxn =")) {
              call.refuseSql(400, "the log is damaged");
            }
          };
      assertThat(kinds(pipe)).containsExactly("audit-failing");
    }
  }

  @Test
  void namesAConnectorThatDoesNotRun() throws Exception {
    try (Pipe pipe = new Pipe(1, "columns", "v DOUBLE")) {
      pipe.submit().send(List.of("{\"v\":\"warm\"}")).awaitFailure();
      assertThat(kinds(pipe)).containsExactly("task-failed");

      pipe.config.putAll(Map.of("errors.tolerance", "all", "errors.log.enable", "true"));
      pipe.submit();
      eventually().until(() -> pipe.stack.kafka().committed(pipe.name) == 1);
      pipe.stack.connect().require("PUT", "/connectors/" + pipe.name + "/pause", null);
      eventually()
          .untilAsserted(
              () -> assertThat(kinds(pipe)).containsExactlyInAnyOrder("paused", "records-dropped"));
    }
  }

  @Test
  void countsRecordsAcrossHolesAndNamesAnOpenTransaction() throws Exception {
    try (Pipe pipe = new Pipe(1, "consumer.override.isolation.level", "read_committed");
        KafkaProducer<String, String> producer =
            new KafkaProducer<>(
                Map.of("bootstrap.servers", pipe.stack.kafka().address(), "transactional.id", "tx"),
                new StringSerializer(),
                new StringSerializer())) {
      pipe.submit().send(List.of("{\"v\":1}")).awaitCommitted(1);
      pipe.stack.connect().require("PUT", "/connectors/" + pipe.name + "/stop", null);
      eventually().until(() -> !pipe.stack.kafka().isSettled(pipe.name, 1, 1));
      producer.initTransactions();
      begin(producer, pipe, 5000).abortTransaction();
      assertThat(pipe.command("status").json().at("/lag/records").asLong()).isZero();

      begin(producer, pipe, 2).commitTransaction();
      begin(producer, pipe, 1).commitTransaction();
      begin(producer, pipe, 4);
      JsonNode status = pipe.command("status").json();
      assertThat(status.at("/lag/records").asLong()).isEqualTo(3);
      assertThat(status.at("/openTransactions/0/offset").asLong()).isEqualTo(5007);
      eventually()
          .pollInterval(Duration.ofSeconds(1))
          .untilAsserted(
              () ->
                  assertThat(pipe.command("status").json().get("problems").toString())
                      .contains("open-transaction", "producer \\\"tx\\\""));
      producer.abortTransaction();
    }
  }

  private static KafkaProducer<String, String> begin(
      KafkaProducer<String, String> producer, Pipe pipe, int records) {
    producer.beginTransaction();
    for (int i = 0; i < records; i++) {
      var unused = producer.send(new ProducerRecord<>(pipe.name, "{\"v\":2}"));
    }
    producer.flush();
    return producer;
  }

  @Test
  void tellsASlowServerFromOneThatIsDown() throws Exception {
    String address;
    try (ServerSocket mute = new ServerSocket(0, 500, InetAddress.getLoopbackAddress())) {
      address = "127.0.0.1:" + mute.getLocalPort();
      assertThat(kindsAt(address)).containsExactly("connect-slow", "kafka-slow", "questdb-slow");
    }
    assertThat(kindsAt(address))
        .containsExactly("connect-unreachable", "kafka-unreachable", "questdb-unreachable");
  }

  private static List<String> kindsAt(String address) throws Exception {
    Path file =
        Cli.configFile(Map.of("topics", "a", "client.conf.string", "http::addr=" + address + ";"));
    List<String> kinds = new ArrayList<>();
    for (Object connector : List.of("name", file)) {
      String options =
          " --json --timeout 1s --connect @ --bootstrap-server @".replace("@", address);
      Cli run = Cli.run((Object[]) ("status " + connector + options).split(" "));
      kinds.addAll(run.json().get("problems").findValuesAsText("kind"));
    }
    return kinds;
  }

  private static void keepForEver(Pipe pipe) throws Exception {
    try (Admin admin = Admin.create(Map.of("bootstrap.servers", pipe.stack.kafka().address()))) {
      admin
          .incrementalAlterConfigs(
              Map.of(
                  new ConfigResource(ConfigResource.Type.TOPIC, pipe.deadLetterTopic()),
                  List.of(
                      new AlterConfigOp(
                          new ConfigEntry("retention.ms", "-1"), AlterConfigOp.OpType.SET))))
          .all()
          .get();
    }
  }

  private static List<String> kinds(Pipe pipe, String... options) throws Exception {
    Cli status = pipe.command("status", options);
    List<String> kinds = status.json().get("problems").findValuesAsText("kind");
    assertThat(status.status()).isEqualTo(kinds.isEmpty() ? 0 : 1);
    return kinds;
  }
}
