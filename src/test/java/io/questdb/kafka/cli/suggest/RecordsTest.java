package io.questdb.kafka.cli.suggest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a topic can show: headers, and a whole file in one record. */
class RecordsTest {
  @Test
  void theTimeOfCloudEventsIsInTheirHeaders() throws IOException {
    Trial trial =
        suggest(
            event("{\"kwh\":1}", "e1", "2026-01-01T01:00:00+01:00"),
            event("{\"kwh\":2}", "e2", "2026-01-01T00:00:01Z"));

    assertThat(trial.config).containsEntry("timestamp.field.name", "header_ce_time");
    assertThat(trial.firstRows.get(0).cells().toString())
        .contains("\"header_ce_time\":\"2026-01-01T00:00:00.000000Z\"", "\"header_ce_id\":\"e1\"")
        .doesNotContain("Bearer");
    assertThat(trial.suggestion.reasons)
        .anyMatch(reason -> reason.startsWith("header_authorization: a header is not stored"));
  }

  @Test
  void theTimeInTheDataComesBeforeThatOfTheEvent() throws IOException {
    Trial trial = suggest(event("{\"ts\":1767225500}", "7", "2026-01-01T00:00:00Z"));

    assertThat(trial.config)
        .containsEntry("timestamp.field.name", "ts")
        .containsEntry("timestamp.string.fields", "header_ce_time");
    assertThat(trial.firstRows.get(0).cells().has("header_ce_id")).isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "title", "sep-line", "line-break", "units", "totals"})
  void eachRecordMayBeAWholeCsvFile(String name) throws IOException {
    String file = Files.readString(Path.of("samples/csv", name + ".csv"));

    Trial trial = suggest(record(file), record(file));

    assertThat(trial.misfits).isEmpty();
    assertThat(trial.config)
        .containsEntry("timestamp.field.name", "time")
        .doesNotContainKey("rescue.column");
    assertThat(
            trial.firstRows.stream().mapToDouble(row -> row.cells().get("litres").asDouble()).sum())
        .isEqualTo(2 * 1409);
  }

  @SafeVarargs
  private static Trial suggest(ConsumerRecord<byte[], byte[]>... records) throws IOException {
    List<ConsumerRecord<byte[], byte[]>> sample = new ArrayList<>();
    for (ConsumerRecord<byte[], byte[]> record : records) {
      sample.add(record);
    }
    Suggestion suggestion = Advisor.suggest(sample, "", new RegistryAdvisor(), true);
    Map<String, String> config = new HashMap<>(suggestion.options);
    config.put("host", "localhost");
    return new Trial(suggestion, config, sample, String::valueOf);
  }

  private static ConsumerRecord<byte[], byte[]> event(String data, String id, String time) {
    ConsumerRecord<byte[], byte[]> record = record(data);
    Map.of("ce_id", id, "ce_time", time, "ce_type", "reading", "authorization", "Bearer x")
        .forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
    return record;
  }

  private static ConsumerRecord<byte[], byte[]> record(String value) {
    return new ConsumerRecord<>(
        "t",
        0,
        0,
        1767225600000L,
        TimestampType.CREATE_TIME,
        -1,
        -1,
        null,
        value.getBytes(UTF_8),
        new RecordHeaders(),
        Optional.empty());
  }
}
