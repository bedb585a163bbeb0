package io.questdb.kafka.mapping;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A config, messages and what must come of them. {@code $T} stands for the topic and its table.
 *
 * @param only {@code raw} or {@code converter}, for a case that does not hold for both
 * @param sql statements that run first
 * @param messages one on each line
 * @param records messages with a key or headers, or with no value
 * @param rows one object on each line, in time order, without nulls. The time column and Kafka's
 *     dedup keys are compared only where a row names them
 * @param types null for a column that must not exist
 * @param rejected by offset, words that the reason must hold
 * @param fails words that the task's failure must hold
 */
record Case(
    String name,
    String only,
    List<String> sql,
    Map<String, String> config,
    String messages,
    List<Message> records,
    String table,
    String rows,
    Map<String, String> types,
    List<String> keys,
    Map<Long, List<String>> rejected,
    List<String> fails,
    List<String> logs) {

  record Message(JsonNode key, String value, Map<String, String> headers) {}

  Case {
    sql = Objects.requireNonNullElse(sql, List.of());
    config = Objects.requireNonNullElse(config, Map.of());
    messages = Objects.requireNonNullElse(messages, "");
    records = Objects.requireNonNullElse(records, List.of());
    table = Objects.requireNonNullElse(table, "$T");
    types = Objects.requireNonNullElse(types, Map.of());
    rejected = Objects.requireNonNullElse(rejected, Map.of());
    logs = Objects.requireNonNullElse(logs, List.of());
  }

  static List<Case> readAll(String yaml) throws IOException {
    return new YAMLMapper().readValue(yaml, new TypeReference<List<Case>>() {});
  }

  static Case read(String yaml) throws IOException {
    return new YAMLMapper().readValue(yaml, Case.class);
  }
}
