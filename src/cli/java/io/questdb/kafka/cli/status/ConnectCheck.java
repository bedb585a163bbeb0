package io.questdb.kafka.cli.status;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.QuestDBSinkConnector;
import io.questdb.kafka.cli.client.ConnectApi;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What Connect says of the connector and its tasks. */
final class ConnectCheck {
  private ConnectCheck() {}

  static void run(ConnectApi connect, String name, Status status) {
    String url = connect.address() + ConnectApi.path(name);
    JsonNode body = connect.require("GET", ConnectApi.path(name) + "/status", null);
    status.state = body.at("/connector/state").asText();
    body.path("tasks")
        .forEach(
            task ->
                status.tasks.add(
                    new Status.Task(
                        task.path("id").asInt(),
                        task.path("state").asText(),
                        task.path("worker_id").asText())));
    for (String trace : Set.copyOf(body.findValuesAsText("trace"))) {
      List<String> causes = trace.lines().filter(line -> line.startsWith("Caused by: ")).toList();
      String cause =
          (causes.isEmpty() ? trace.lines().findFirst().orElse("") : causes.get(0))
              .replaceFirst("^(Caused by: )?\\S+: ", "");
      status.problem(
          "task-failed",
          cause,
          "Fix that, then run: curl -X POST "
              + Text.shellWord(url + "/restart?includeTasks=true&onlyFailed=true"));
    }
    if (status.state.equals("PAUSED") || status.state.equals("STOPPED")) {
      status.problem(
          "paused",
          "The connector is " + status.state.toLowerCase(Locale.ROOT),
          "curl -X PUT " + Text.shellWord(url + "/resume"));
    }
    status.pluginVersions.addAll(pluginVersions(connect, body));
  }

  /** Before Kafka 4.1 a status has no versions, and only the worker that answers can be asked. */
  private static List<String> pluginVersions(ConnectApi connect, JsonNode status) {
    List<JsonNode> versions = new ArrayList<>(status.findValues("version"));
    if (versions.stream().noneMatch(JsonNode::isTextual)) {
      try {
        for (JsonNode plugin : connect.call("GET", "/connector-plugins", null).body()) {
          if (plugin.path("class").asText().equals(QuestDBSinkConnector.class.getName())) {
            versions.add(plugin.path("version"));
          }
        }
      } catch (CliException notAllowedToList) {
        return List.of();
      }
    }
    return versions.stream()
        .filter(JsonNode::isTextual)
        .map(version -> Text.oneLine(version.asText(), 40))
        .toList();
  }
}
