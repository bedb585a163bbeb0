package io.questdb.kafka.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.questdb.kafka.stack.Http;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Servers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Single values against single columns. values.yaml explains its format. */
class ValuesIT {
  record Values(String column, String only, Map<String, String> config, String values) {}

  @TestFactory
  List<DynamicTest> eachValueIsStoredExactlyOrRejectedWithItsCause() throws IOException {
    List<Values> all =
        new YAMLMapper()
            .readValue(
                Path.of("src/test/resources/values.yaml").toFile(),
                new TypeReference<List<Values>>() {});
    assertThat(all).isNotEmpty();
    List<DynamicTest> tests = new ArrayList<>();
    for (Values group : all) {
      for (String type : group.column.split(" or ", -1)) {
        for (String format : group.only == null ? List.of("connect", "json") : List.of("json")) {
          tests.add(DynamicTest.dynamicTest(type + " " + format, () -> check(group, type, format)));
        }
      }
    }
    return tests;
  }

  private static void check(Values group, String type, String format) throws Exception {
    QuestDb db = Servers.questdb().sql();
    String table = Servers.name("values");
    Map<String, String> config = new HashMap<>(group.config == null ? Map.of() : group.config);
    config.putAll(
        Map.of(
            "client.conf.string",
            db.clientString(),
            "value.format",
            format,
            "columns",
            "v " + type,
            "partition.by",
            "YEAR"));
    List<String[]> lines = group.values.lines().map(line -> line.split(" +=> ", 2)).toList();
    try (Driver driver = new Driver(table, config)) {
      lines.forEach(line -> driver.add("{\"v\":" + line[0] + "}"));
      driver.finish();
      db.awaitApplied();
      Map<Long, JsonNode> stored = new HashMap<>();
      if (db.has(table)) {
        db.sql(table).forEach(row -> stored.put(row.get("kafka_offset").asLong(), row.get("v")));
      }
      SoftAssertions softly = new SoftAssertions();
      for (int i = 0; i < lines.size(); i++) {
        String wanted = lines.get(i)[1];
        String what = type + " " + format + " " + lines.get(i)[0];
        String reason = driver.deadLetters.get((long) i);
        JsonNode cell = stored.get((long) i);
        if (wanted.startsWith("!")) {
          softly
              .assertThat(cell == null ? reason : "stored " + cell)
              .as(what)
              .contains("\"v\"", wanted.substring(1));
        } else {
          softly
              .assertThat(cell == null ? reason : JsonValues.canonical(cell))
              .as(what)
              .isEqualTo(JsonValues.canonical(Http.parse(wanted)));
        }
      }
      softly.assertAll();
    }
  }
}
