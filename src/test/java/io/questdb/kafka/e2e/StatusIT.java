package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Servers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.support.Cli;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.common.config.ConfigResource;
import org.junit.jupiter.api.Test;

/** Each problem is named, and goes away when its remedy is followed. */
class StatusIT {
  @Test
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
