package io.questdb.kafka.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.questdb.kafka.support.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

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
    if (sample.has("unknown")) {
      assertThat(suggest.status()).isEqualTo(2);
      assertThat(suggest.err())
          .contains("format that can be recognised", sample.get("unknown").asText());
      return;
    }
    assertThat(suggest.status())
        .as(suggest.err())
        .isEqualTo(sample.has("misfits") || sample.has("warns") ? 1 : 0);
    if (sample.has("warns")) {
      assertThat(suggest.err().lines())
          .anyMatch(
              line -> line.startsWith("warning: ") && line.contains(sample.get("warns").asText()));
    }
    if (sample.has("never")) {
      assertThat(suggest.err()).doesNotContain(sample.get("never").asText());
    }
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

  @ParameterizedTest
  @CsvSource({
    "title,,0",
    "sep-line,,0",
    "line-break,,0",
    "units,a row of units,1",
    "totals,a row of totals,1"
  })
  void anUntidyCsvGivesTheConfigAndTheRowsOfAPlainOne(
      String name, String rejected, int status, @TempDir Path folder) throws Exception {
    String plain = "samples/csv/plain.csv";
    String untidy = "samples/csv/" + name + ".csv";
    Cli suggest = Cli.run("suggest", untidy, "--topic", "flow");
    assertThat(suggest.out()).isEqualTo(Cli.run("suggest", plain, "--topic", "flow").out());

    Path config = Files.writeString(folder.resolve("flow.json"), suggest.out());
    Cli preview = Cli.run("preview", config, untidy, "--json");

    assertThat(rows(preview))
        .hasSize(5)
        .isEqualTo(rows(Cli.run("preview", config, plain, "--json")));
    assertThat(List.of(suggest.status(), preview.status())).containsOnly(status);
    if (rejected != null) {
      assertThat(suggest.err()).contains(rejected);
      assertThat(preview.json().findValuesAsText("reason"))
          .singleElement()
          .asString()
          .contains(rejected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"kwh,site,time", "time;site;kwh", "time,site,kwh,note"})
  void aHeaderThatDoesNotFitIsNotCalledUnitsOrATitle(String header) throws Exception {
    Path config = Cli.configFile(Map.of("value.format", "csv", "csv.columns", "time,site,kwh"));
    assertThat(Cli.withInput(header, "preview", config).out())
        .contains("csv.columns")
        .doesNotContain("looks like");
  }

  private static List<String> rows(Cli preview) {
    return preview.json().findValues("cells").stream()
        .map(
            cells ->
                ((ObjectNode) cells)
                    .retain("time", "pump", "litres", "remark")
                    .toString()
                    .replace("\\n", " "))
        .toList();
  }
}
