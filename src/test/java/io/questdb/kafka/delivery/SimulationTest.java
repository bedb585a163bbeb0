package io.questdb.kafka.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.questdb.kafka.config.SinkConfig;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SimulationTest {
  @Test
  void theDeliveryPromiseHoldsOnEverySchedule() {
    List<SinkConfig> configs =
        List.of(config("", 32 << 20), config("", 64 << 10), config("auto_flush_rows=5;", 64 << 10));
    long rewinds = 0;
    long recoveries = 0;
    long gaps = 0;
    for (int seed = 0; seed < Integer.getInteger("simulation.runs", 100); seed++) {
      Simulation simulation = new Simulation(configs.get(seed % configs.size()), seed);
      assertThatCode(simulation::run).as("seed %d", seed).doesNotThrowAnyException();
      rewinds += simulation.rewinds - simulation.total(task -> task.recoveries);
      recoveries += simulation.total(task -> task.recoveries);
      gaps += simulation.total(task -> task.unrecoveredGaps);
    }
    assertThat(rewinds).as("rewinds for records that were let go").isPositive();
    assertThat(recoveries)
        .as("losses repaired, beside %d only reported", gaps)
        .isGreaterThan(2 * gaps);
  }

  private static SinkConfig config(String clientKeys, int maxBytes) {
    return SinkConfig.of(
        Map.of(
            "client.conf.string",
            "http::addr=127.0.0.1:1;" + clientKeys,
            "columns",
            "id LONG",
            "max.buffered.bytes",
            String.valueOf(maxBytes),
            "errors.tolerance",
            "all",
            "errors.deadletterqueue.topic.name",
            "dlq"));
  }
}
