package io.questdb.kafka.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.questdb.kafka.stack.Connect;
import io.questdb.kafka.stack.Http;
import io.questdb.kafka.stack.Stack;
import io.questdb.kafka.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** POSTs each file in connector-configs, and checks it with its entry in examples.yaml. */
class ExampleConfigsIT {
  static List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("connector-configs"))) {
      return files
          .filter(file -> file.toString().endsWith(".json") && !file.equals(AvroIT.CONFIG))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("files")
  void storesItsMessages(Path file) throws Exception {
    String name = file.getFileName().toString();
    assumeFalse(
        Servers.isQuestDb8() && name.matches("(debezium|market|mongodb|otel|staging|telegraf-).*"),
        "it needs TTL or a type of QuestDB 9");
    assumeFalse(
        System.getProperty("kafka.version").startsWith("3.6.") && name.startsWith("debezium"),
        "there, ExtractNewRecordState turns a null into its schema's default");
    Stack stack = Servers.stack();
    Connect.Connector connector = Connect.Connector.read(file);
    JsonNode example =
        new YAMLMapper()
            .readTree(Path.of("src/test/resources/examples.yaml").toFile())
            .required(connector.name());
    String topic = connector.config().get("topics");
    stack.kafka().createTopic(topic, 4);
    stack.questdb().sql("DROP TABLE IF EXISTS sensor_reading");
    if (example.has("before")) {
      stack.questdb().sql(text(example.get("before")));
    }
    stack.kafka().send(topic, text(example.get("messages")).lines().toList());

    stack
        .connect()
        .create(new Connect.Connector(connector.name(), stack.addressed(connector.config())));
    try {
      Pipe.awaitCommitted(stack, connector.name(), stack.kafka().read(topic).size());
    } finally {
      stack.connect().delete(connector.name());
    }

    assertThat(stack.questdb().sql(text(example.get("query"))).stream().map(JsonNode::toString))
        .containsExactlyElementsOf(example.get("rows").asText().lines().toList());
  }

  @Test
  void theManualGivesTheResultThatItShows() throws Exception {
    String page = Files.readString(Path.of("docs/install.md"));
    Map<String, String> config = new HashMap<>();
    Http.parse(between(page, "-d '", "'"))
        .get("config")
        .properties()
        .forEach(option -> config.put(option.getKey(), option.getValue().asText()));
    config.compute("client.conf.string", (k, text) -> text.replace("localhost", "questdb"));
    config.remove("topics");
    Servers.stack().questdb().sql("DROP TABLE IF EXISTS sensor_reading");

    try (Pipe pipe = new Pipe(1)) {
      pipe.config.putAll(config);
      pipe.send(List.of(between(page, "Messages such as `", "`"))).submit().awaitCommitted(1);

      JsonNode row = pipe.stack.questdb().sql(between(page, "```sql\n", ";")).get(0);
      assertThat(row.valueStream().map(JsonNode::asText))
          .containsExactly(between(page, ";\n-- ", "\n").split(" \\| "));
    }
  }

  private static String between(String text, String before, String after) {
    int start = text.indexOf(before) + before.length();
    return text.substring(start, text.indexOf(after, start));
  }

  private static String text(JsonNode node) throws IOException {
    if (node.has("producer")) {
      return Producers.messages(node.get("producer").asText());
    }
    return node.has("file") ? Files.readString(Path.of(node.get("file").asText())) : node.asText();
  }
}
