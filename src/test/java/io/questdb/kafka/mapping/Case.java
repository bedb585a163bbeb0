package io.questdb.kafka.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import io.questdb.kafka.stack.Http;
import io.questdb.kafka.support.Records;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.DynamicTest;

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
 * @param order all the columns, as the table has them
 * @param rejected by offset, words that the reason must hold
 * @param query SQL to run afterwards, whose result has one object on each line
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
    List<String> order,
    List<String> keys,
    Map<Long, List<String>> rejected,
    List<String> fails,
    List<String> logs,
    String query,
    String result) {

  record Message(JsonNode key, String value, Map<String, String> headers, String timestamp) {
    long millis(int offset) {
      return timestamp == null
          ? Records.KAFKA_TIME + offset
          : Instant.parse(timestamp).toEpochMilli();
    }
  }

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

  /** Each case of the folder and of the manual, through JsonConverter and as raw bytes. */
  static List<DynamicTest> tests(
      Predicate<Case> wanted, org.junit.jupiter.api.function.ThrowingConsumer<Case> run)
      throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    all()
        .forEach(
            (name, given) -> {
              for (String path :
                  wanted.test(given) ? List.of("converter", "raw") : List.<String>of()) {
                if (given.only == null || given.only.equals(path)) {
                  tests.add(
                      DynamicTest.dynamicTest(
                          name + " (" + path + ")",
                          () -> {
                            try {
                              run.accept(given.withFormat(path.equals("raw") ? "json" : "connect"));
                            } catch (AssertionError | RuntimeException e) {
                              throw new AssertionError(
                                  name + " (" + path + "): " + e.getMessage(), e);
                            }
                          }));
                }
              }
            });
    assertThat(tests).isNotEmpty();
    return tests;
  }

  static Map<String, Case> all() throws IOException {
    Map<String, Case> all = new LinkedHashMap<>();
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/cases"))) {
      for (Path file : files.sorted().toList()) {
        new YAMLMapper()
            .readValue(file.toFile(), new TypeReference<List<Case>>() {})
            .forEach(given -> all.put(file.getFileName() + ": " + given.name, given));
      }
    }
    for (String page : List.of("mapping.md", "cookbook.md")) {
      all.putAll(inPage(page));
    }
    return all;
  }

  /** A page's YAML blocks, by heading and line. */
  static Map<String, Case> inPage(String page) throws IOException {
    String text = Files.readString(Path.of("docs", page));
    Map<String, Case> cases = new LinkedHashMap<>();
    for (MatchResult block :
        Pattern.compile("(?s)```yaml\n(.*?)```").matcher(text).results().toList()) {
      cases.put(
          page + ":" + (text.substring(0, block.start()).lines().count() + 1),
          new YAMLMapper().readValue(block.group(1), Case.class));
    }
    return cases;
  }

  private Case withFormat(String format) {
    Map<String, String> options = new HashMap<>(config);
    options.putIfAbsent("value.format", format);
    return new Case(
        name, only, sql, options, messages, records, table, rows, types, order, keys, rejected,
        fails, logs, query, result);
  }

  Map<String, String> config(String topic) {
    Map<String, String> options = new HashMap<>();
    config.forEach(
        (option, value) -> options.put(option.replace("$T", topic), value.replace("$T", topic)));
    return options;
  }

  List<SinkRecord> sinkRecords(Records source) {
    List<SinkRecord> all = new ArrayList<>();
    messages.lines().forEach(line -> all.add(source.next(null, line)));
    for (Message message : records) {
      SinkRecord record =
          source.next(
              Http.JSON.convertValue(message.key(), Object.class),
              message.value(),
              message.millis(all.size()));
      if (message.headers() != null) {
        message.headers().forEach(record.headers()::addString);
      }
      all.add(record);
    }
    return all;
  }

  /** The same records for a real topic, with their keys as JSON. */
  List<ProducerRecord<byte[], byte[]>> producerRecords(String topic) {
    Records source = new Records(topic, config(topic));
    List<ProducerRecord<byte[], byte[]>> all = new ArrayList<>();
    for (Message message :
        Stream.concat(
                messages.lines().map(line -> new Message(null, line, null, null)), records.stream())
            .toList()) {
      ProducerRecord<byte[], byte[]> record =
          new ProducerRecord<>(
              topic,
              0,
              message.millis(all.size()),
              message.key() == null ? null : message.key().toString().getBytes(UTF_8),
              source.bytes(message.value()));
      if (message.headers() != null) {
        message
            .headers()
            .forEach((header, value) -> record.headers().add(header, value.getBytes(UTF_8)));
      }
      all.add(record);
    }
    return all;
  }

  void checkRejections(Map<Long, String> reasons) {
    assertThat(reasons.keySet())
        .as("%s", reasons)
        .containsExactlyInAnyOrderElementsOf(rejected.keySet());
    rejected.forEach((at, words) -> assertThat(reasons.get(at)).contains(words));
  }

  void checkTable(String topic, TableContent content, UnaryOperator<JsonNode> asShown) {
    types.forEach(
        (column, type) -> assertThat(content.types().get(column)).as(column).isEqualTo(type));
    if (order != null) {
      assertThat(content.types().keySet()).containsExactlyElementsOf(order);
    }
    if (keys != null) {
      assertThat(content.keys()).containsExactlyInAnyOrderElementsOf(keys);
    }
    List<JsonNode> wanted =
        rows.replace("$T", topic).lines().map(Http::parse).map(asShown).toList();
    List<Object> stored = new ArrayList<>();
    for (ObjectNode row : content.rows()) {
      JsonNode model = stored.size() < wanted.size() ? wanted.get(stored.size()) : row;
      ObjectNode cells = row.deepCopy();
      Stream.of(
              content.timeColumn(),
              "kafka_topic",
              "kafka_partition",
              "kafka_offset",
              "kafka_timestamp")
          .filter(column -> !model.has(column))
          .forEach(cells::remove);
      stored.add(JsonValues.canonical(cells));
    }
    assertThat(stored).isEqualTo(wanted.stream().map(JsonValues::canonical).toList());
  }
}
