package io.questdb.kafka.cli.status;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.cli.client.ConnectApi;
import io.questdb.kafka.text.Text;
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
  }
}
