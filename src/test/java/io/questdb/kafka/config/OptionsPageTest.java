package io.questdb.kafka.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.common.config.ConfigDef;
import org.junit.jupiter.api.Test;

class OptionsPageTest {
  private static final String INTRODUCTION =
      """
      <!-- Made from Options.java by: mvn test -Dtest=OptionsPageTest -Ddocs.update -->
      # Options

      To check a config's options, [`preview`](cli.md#preview) it:

      ```console
      $ questdb-kafka-sink preview sink.json samples/sensor-raw.jsonl
      error: symbol: there is no such option; did you mean symbols?
      ```

      Lists are separated by commas. A field is named by its path (`after.made_at`) or its flattened
      name (`after_made_at`), in any letter case unless the option says otherwise. An unknown option
      within two edits of one of these is refused as a typo, and any other gets a warning.
      """;

  @Test
  void thePageIsMadeFromTheDefinition() throws IOException {
    StringBuilder page = new StringBuilder(INTRODUCTION);
    String group = "";
    for (ConfigDef.ConfigKey key : Options.definition().configKeys().values()) {
      if (!key.group.equals(group)) {
        group = key.group;
        page.append("\n## " + group + "\n\n| Option | Default | Meaning |\n|---|---|---|\n");
      }
      String initial = key.defaultValue == null ? "" : "`" + key.defaultValue + "`";
      page.append(
          "| `" + key.name + "` | " + initial + " | " + key.documentation + values(key) + " |\n");
    }
    Path file = Path.of("docs/options.md");
    if (System.getProperty("docs.update") != null) {
      Files.writeString(file, page);
    }
    assertThat(file).as("run with -Ddocs.update").content().isEqualToNormalizingNewlines(page);
  }

  private static String values(ConfigDef.ConfigKey key) {
    List<Object> values =
        key.recommender == null ? List.of() : key.recommender.validValues(key.name, Map.of());
    if (values.stream()
        .allMatch(v -> v instanceof Boolean || key.documentation.contains("`" + v + "`"))) {
      return "";
    }
    return values.stream()
        .map(v -> "`" + v + "`")
        .collect(Collectors.joining(", ", " One of ", "."));
  }
}
