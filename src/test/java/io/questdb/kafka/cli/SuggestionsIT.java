package io.questdb.kafka.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.questdb.kafka.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SuggestionsIT {
  static Stream<Named<JsonNode>> samples() throws IOException {
    return new YAMLMapper()
        .readTree(Files.readString(Path.of("src/test/resources/suggestions.yaml")))
        .valueStream()
        .map(sample -> Named.of(sample.get("name").asText(), sample));
  }

  @ParameterizedTest
  @MethodSource("samples")
  void suggestChoosesAsAUserWould(JsonNode sample) throws Exception {
    Cli suggest = Cli.withInput(sample.get("messages").asText(), "suggest");
    JsonNode config = suggest.json().get("config");
    assertThat(sample.get("options").properties())
        .allSatisfy(
            option ->
                assertThat(config.path(option.getKey()).asText())
                    .as(option.getKey() + " after\n" + suggest.err())
                    .isEqualTo(option.getValue().asText()));
    assertThat(sample.get("options")).isNotEmpty();
    if (sample.has("says")) {
      assertThat(suggest.err()).contains(sample.path("says").asText());
    }
    assertThat(suggest.err().lines().filter(line -> line.startsWith("Would not fit")))
        .hasSize(sample.path("misfits").asInt());
  }
}
