package io.questdb.kafka.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.questdb.kafka.stack.Http;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.DynamicTest;

/** Single values against single columns. values.yaml explains its format. */
record ValueGroup(String column, String only, Map<String, String> config, String values) {
  /** Gives each message's cell, or the reason for its rejection as a String. */
  interface Runner {
    List<Object> run(Map<String, String> config, List<String> messages) throws Exception;
  }

  static List<DynamicTest> tests(Runner runner) throws IOException {
    List<ValueGroup> all =
        new YAMLMapper()
            .readValue(
                Path.of("src/test/resources/values.yaml").toFile(),
                new TypeReference<List<ValueGroup>>() {});
    assertThat(all).isNotEmpty();
    List<DynamicTest> tests = new ArrayList<>();
    for (ValueGroup group : all) {
      for (String type : group.column.split(" or ", -1)) {
        for (String format : group.only == null ? List.of("connect", "json") : List.of("json")) {
          tests.add(
              DynamicTest.dynamicTest(
                  type + " " + format, () -> group.check(runner, type, format)));
        }
      }
    }
    return tests;
  }

  private void check(Runner runner, String type, String format) throws Exception {
    Map<String, String> options = new HashMap<>(config == null ? Map.of() : config);
    options.putAll(Map.of("value.format", format, "columns", "v " + type, "partition.by", "YEAR"));
    List<String[]> lines = values.lines().map(line -> line.split(" +=> ", 2)).toList();
    List<Object> results =
        runner.run(options, lines.stream().map(line -> "{\"v\":" + line[0] + "}").toList());
    SoftAssertions softly = new SoftAssertions();
    for (int i = 0; i < lines.size(); i++) {
      String wanted = lines.get(i)[1];
      String what = type + " " + format + " " + lines.get(i)[0];
      Object result = results.get(i);
      if (wanted.startsWith("!")) {
        softly
            .assertThat(result instanceof String reason ? reason : "stored " + result)
            .as(what)
            .contains("\"v\"", wanted.substring(1));
      } else {
        softly
            .assertThat(result instanceof JsonNode cell ? JsonValues.canonical(cell) : result)
            .as(what)
            .isEqualTo(JsonValues.canonical(Http.parse(wanted)));
      }
    }
    softly.assertAll();
  }
}
