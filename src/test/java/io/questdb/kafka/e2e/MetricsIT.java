package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Numbered.messages;
import static io.questdb.kafka.support.Servers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Reads a real worker's JMX through the real exporter, with the rules that users get. */
class MetricsIT {
  @Test
  void metricsFollowTheTaskAndGoWithIt() throws Exception {
    try (Pipe pipe = new Pipe(1).withDeadLetters()) {
      pipe.submit()
          .send(messages(0, 10))
          .send(List.of("null", "{\"id\":\"x\"}", "{oops"))
          .awaitCommitted(13);
      pipe.stack.questdb().sql("ALTER TABLE " + pipe.name + " SUSPEND WAL");
      pipe.send(messages(10, 11)).awaitCommitted(14);

      Map<String, Double> metrics =
          eventually()
              .until(
                  pipe::metrics,
                  all -> all.getOrDefault("questdb_sink_wal_transactions_behind", 0.0) > 0);
      assertThat(metrics)
          .containsEntry("questdb_sink_rows_written_total", 11.0)
          .containsEntry("questdb_sink_records_rejected_total", 1.0)
          .containsEntry("questdb_sink_rejections_total", 1.0)
          .hasEntrySatisfying(
              "kafka_connect_record_errors_total", errors -> assertThat(errors).isPositive())
          .containsEntry("questdb_sink_records_skipped_total", 1.0)
          .containsEntry("questdb_sink_created_tables_total", 1.0)
          .containsEntry("questdb_sink_created_columns_total", 5.0)
          .containsEntry("questdb_sink_retries_total", 0.0)
          .containsEntry("questdb_sink_bytes_buffered", 0.0)
          .containsEntry("questdb_sink_wal_suspended", 1.0);
      for (String name :
          List.of(
              "bytes_sent_total",
              "last_ack_age_ms",
              "newest_record_age_ms",
              "request_time_avg_ms",
              "request_time_max_ms")) {
        assertThat(metrics.get("questdb_sink_" + name)).as(name).isPositive();
      }
      assertThat(metrics.keySet()).containsAll(namesIn("docs/prometheus/alerts.yml"));
      assertThat(Files.readString(Path.of("docs/monitoring.md")))
          .contains(
              metrics.keySet().stream()
                  .filter(name -> name.startsWith("questdb"))
                  .map(name -> name.replace("questdb_sink_", "").replace('_', '-'))
                  .map(name -> name.replaceFirst("created-(\\w+)", "$1-created"))
                  .toList());
      eventually().until(() -> pipe.stack.workerLog().contains(pipe.name + "\" RESUME WAL"));

      pipe.stack.connect().delete(pipe.name);
      eventually()
          .until(
              () -> pipe.metrics().keySet().stream().noneMatch(name -> name.startsWith("questdb")));
    }
  }

  private static List<String> namesIn(String file) throws Exception {
    return Pattern.compile("(questdb_sink|kafka_connect)_\\w+")
        .matcher(Files.readString(Path.of(file)))
        .results()
        .map(MatchResult::group)
        .toList();
  }
}
