package io.questdb.kafka.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.stack.Connect;
import io.questdb.kafka.support.NeedsQuestDb9;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Debezium 3.7.1 made these events from one PostgreSQL row, once in each time.precision.mode. They
 * go through its own ExtractNewRecordState.
 */
class DebeziumIT {
  @ParameterizedTest
  @CsvSource({
    "adaptive_time_microseconds, 18367123456, 123456",
    "connect, 18367123, 123000",
    "isostring, 18367123456, 123456",
    "nanoseconds, 18367123456000, 123456"
  })
  @NeedsQuestDb9
  void everyTypeKeepsItsValue(String mode, long timeOfDay, String fraction) throws Exception {
    try (Pipe pipe = new Pipe(1)) {
      Connect.Connector.read(Path.of("connector-configs/debezium.json"))
          .config()
          .forEach(pipe.config::putIfAbsent);
      pipe.config.put("table", pipe.name);
      pipe.submit()
          .send(Files.readAllLines(Path.of("src/test/resources/debezium/kinds-" + mode + ".jsonl")))
          .awaitCommitted(1);

      JsonNode row = pipe.stack.questdb().sql(pipe.name).get(0);
      assertThat(row.get("day").asText()).isEqualTo("2026-03-04T00:00:00.000000Z");
      assertThat(row.get("at_ms").asText()).isEqualTo("2026-03-04T05:06:07.123000Z");
      assertThat(row.get("at_us").asText()).isEqualTo("2026-03-04T05:06:07." + fraction + "Z");
      assertThat(row.get("at_tz").asText()).isEqualTo("2026-03-04T05:06:07.123456Z");
      assertThat(row.get("clock_us").asLong()).isEqualTo(timeOfDay);
      assertThat(row.get("clock_tz").asLong()).isEqualTo(18_367_000_000L);
      assertThat(row.get("span").asLong()).isEqualTo(90_000_000);
      assertThat(row.get("amount").asText()).matches("12345\\.6789012345678901230*");
      assertThat(row.get("bin").asText()).isEqualTo("AAE=");
      assertThat(row.get("nums")).hasToString("[1,2]");
      assertThat(row.get("ratio")).hasToString("0.1");
      assertThat(pipe.stack.questdb().types(pipe.name))
          .containsEntry("id", "LONG")
          .containsEntry("at_tz", "TIMESTAMP")
          .containsEntry("amount", "DECIMAL(76,38)");
    }
  }
}
