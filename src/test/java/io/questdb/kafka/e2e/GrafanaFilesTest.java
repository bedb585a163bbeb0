package io.questdb.kafka.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Grafana's provisioning needs of the files, which no Grafana is at hand to say. */
class GrafanaFilesTest {
  @ParameterizedTest
  @ValueSource(strings = {"sensors.json", "pipeline.json"})
  void eachPanelHasAPlaceOfItsOwnAndAProvisionedSource(String file) throws IOException {
    Dashboard dashboard = Dashboard.read(file);
    List<String> sources =
        yaml("docker/grafana/datasources.yml")
            .get("datasources")
            .valueStream()
            .map(GrafanaFilesTest::reference)
            .toList();

    assertThat(dashboard.json().get("uid").asText()).matches("[\\w-]{8,40}");
    assertThat(dashboard.panels()).map(panel -> panel.get("id")).doesNotHaveDuplicates();
    assertThat(sources)
        .containsAll(
            dashboard.json().findValues("datasource").stream()
                .map(GrafanaFilesTest::reference)
                .toList());
    Set<List<Integer>> taken = new HashSet<>();
    for (JsonNode panel : dashboard.panels()) {
      assertThat(panel.get("targets").findValuesAsText("refId"))
          .isNotEmpty()
          .doesNotHaveDuplicates();
      JsonNode place = panel.get("gridPos");
      assertThat(place.get("x").asInt() + place.get("w").asInt()).isLessThanOrEqualTo(24);
      for (int cell = 0; cell < place.get("w").asInt() * place.get("h").asInt(); cell++) {
        int width = place.get("w").asInt();
        assertThat(
                taken.add(
                    List.of(
                        place.get("x").asInt() + cell % width,
                        place.get("y").asInt() + cell / width)))
            .isTrue();
      }
    }
  }

  @Test
  void composeMountsTheFilesWhereTheyAreLookedFor() throws IOException {
    JsonNode services = yaml("docker-compose.yml").get("services");
    List<String> mounts =
        Stream.of("grafana", "prometheus")
            .flatMap(name -> services.get(name).get("volumes").valueStream())
            .map(JsonNode::asText)
            .toList();

    assertThat(mounts)
        .allMatch(mount -> Files.exists(Path.of(mount.replaceFirst(":.*", ""))))
        .contains(
            "./"
                + Dashboard.FOLDER
                + ":"
                + yaml("docker/grafana/dashboards.yml").at("/providers/0/options/path").asText()
                + ":ro");
  }

  private static String reference(JsonNode source) {
    return source.get("type").asText() + " " + source.get("uid").asText();
  }

  private static JsonNode yaml(String file) throws IOException {
    return new YAMLMapper().readTree(Path.of(file).toFile());
  }
}
