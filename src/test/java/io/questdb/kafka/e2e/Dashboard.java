package io.questdb.kafka.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.stack.Http;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A Grafana dashboard of the manual. */
record Dashboard(JsonNode json) {
  static final Path FOLDER = Path.of("docs/grafana");

  static Dashboard read(String name) throws IOException {
    return new Dashboard(Http.parse(Files.readString(FOLDER.resolve(name))));
  }

  List<JsonNode> panels() {
    return json.get("panels").valueStream().toList();
  }

  /** That field of each panel's queries. */
  List<String> queries(String field) {
    List<String> queries = json.get("panels").findValuesAsText(field);
    assertThat(queries).hasSizeGreaterThanOrEqualTo(panels().size());
    return queries;
  }
}
