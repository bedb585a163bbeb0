package io.questdb.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.delivery.buffer.HeapShare;
import io.questdb.kafka.support.Jmx;
import io.questdb.kafka.support.Servers;
import io.questdb.kafka.support.TaskContext;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FailedStartTest {
  @Test
  void aTaskWhoseStartFailsLeavesNoThreadNoMetricAndNoShareOfTheHeap() throws Exception {
    Map<String, String> config =
        Map.of(
            "name",
            "stillborn",
            "client.conf.string",
            "http::addr=127.0.0.1:1;",
            "value.jq",
            "nothing(");
    try (HeapShare running = new HeapShare(SinkConfig.of(Map.of("host", "unused")))) {
      long share = running.bytes();
      for (long taken = 0; taken <= Runtime.getRuntime().maxMemory() / 4; taken += share) {
        QuestDBSinkTask task = new QuestDBSinkTask();
        task.initialize(new TaskContext(null));
        assertThatThrownBy(() -> task.start(config)).hasMessageContaining("jq");
      }
      assertThat(running.bytes()).isEqualTo(share);
    }

    Servers.eventually()
        .until(
            () ->
                Thread.getAllStackTraces().keySet().stream()
                    .noneMatch(thread -> thread.getName().contains("stillborn")));
    assertThat(Jmx.hasTask("stillborn")).isFalse();
  }
}
