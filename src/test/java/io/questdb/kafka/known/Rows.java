package io.questdb.kafka.known;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.support.Offline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The rows that a known message gives in a new table. */
final class Rows {
  private Rows() {}

  static List<ObjectNode> of(byte[] message, String format, String jq, String... options) {
    Map<String, String> config =
        new HashMap<>(
            Map.of(
                "value.format",
                format,
                "value.jq",
                jq,
                "timestamp.field.name",
                jq.contains("otlp") ? "ts" : "timestamp"));
    for (int i = 0; i < options.length; i += 2) {
      config.put(options[i], options[i + 1]);
    }
    Offline task = new Offline(config);
    Offline.Outcome outcome = task.convert(null, message);
    if (outcome.rejection() != null) {
      throw outcome.rejection();
    }
    assertThat(task.pipeline.warnings).noneMatch(warning -> warning.contains("Unknown fields"));
    return outcome.rows().stream().map(RowCollector.Row::cells).toList();
  }

  /** These columns of each row, with - for NULL and single quotes for double ones. */
  static List<String> cells(List<ObjectNode> rows, String columns) {
    return rows.stream()
        .map(
            row ->
                Stream.of(columns.split(" ", -1))
                    .map(row::get)
                    .map(
                        cell ->
                            cell == null ? "-" : cell.isTextual() ? cell.asText() : cell.toString())
                    .collect(joining(" "))
                    .replace('"', '\''))
        .toList();
  }
}
