package io.questdb.kafka.mapping;

import static io.questdb.kafka.support.Servers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.stack.LocalStack;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.Servers;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A real worker stores the whole of each sample with the config that {@code suggest} prints. */
class SuggestIT {
  static Stream<Arguments> samples() throws IOException {
    Stream<Arguments> cookbook =
        Case.inPage("cookbook.md").entrySet().stream()
            .filter(shape -> !shape.getValue().config().containsKey("value.jq"))
            .map(shape -> Arguments.of(shape.getKey(), shape.getValue().messages()));
    return Stream.concat(
        cookbook,
        Stream.of(
            Arguments.of(
                "a trade",
                "{\"e\":\"trade\",\"t\":12,\"T\":1772600767000,\"price\":\"67000.10\",\"m\":true,\"M\":false}"),
            Arguments.of(
                "local dates",
                """
                {"when":"04/03/2026 05:06:07","v":"offline"}
                {"when":"14/03/2026 05:06:07","v":1}
                """),
            Arguments.of(
                "time objects",
                """
                {"at":{"seconds":1772600767},"timestamp":"v2","v":-999}
                {"at":{"seconds":1772600768},"v":0.5}
                """)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("samples")
  void theSuggestedConfigStoresTheSample(String shape, String messages) throws Exception {
    LocalStack stack = Servers.local();
    QuestDb db = stack.questdb();
    String topic = Servers.name("suggested");
    stack.kafka().createTopic(topic, 1);
    stack.kafka().send(topic, messages.lines().toList());
    Cli suggest =
        Cli.run(
            "suggest",
            "--topic",
            topic,
            "--bootstrap-server",
            stack.kafka().address(),
            "--questdb",
            db.address());
    assertThat(suggest.status()).as(suggest.err()).isZero();
    assertThat(stack.kafka().names())
        .filteredOn(name -> name.contains(topic))
        .containsExactly(topic);

    stack.connect().require("POST", "/connectors", suggest.json());
    String name = suggest.json().get("name").asText();
    eventually().until(() -> stack.kafka().committed(name) == messages.lines().count());
    stack.connect().delete(name);
    db.awaitApplied();
    assertThat(stack.kafka().read(topic + "-dlq")).isEmpty();
    TableContent table =
        TableContent.stored(db, db.has(topic) ? topic : messages.replaceFirst("(?s),.*", ""));
    assertThat(table.rows().get(0).get(table.timeColumn()).asText())
        .as(shape)
        .startsWith("2026-03-04T05:06:07.000");
    for (ObjectNode row : table.rows()) {
      // CloudEvents' "1.0" is a label, not a measurement.
      row.remove("specversion");
      // QuestDB's JSON quotes a DECIMAL.
      row.properties()
          .removeIf(cell -> table.types().getOrDefault(cell.getKey(), "").startsWith("DECIMAL"));
      assertThat(row.valueStream().filter(JsonNode::isTextual).map(JsonNode::asText))
          .noneMatch(text -> text.matches("-?[\\d.]+|N/A|offline|[{\\[].*"));
    }
  }
}
