package io.questdb.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.support.Jmx;
import io.questdb.kafka.support.TaskContext;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FailedStartTest {
  @Test
  void aTaskWhoseStartFailsLeavesNoThreadAndNoMetric() throws Exception {
    QuestDBSinkTask task = new QuestDBSinkTask();
    task.initialize(new TaskContext(null));
    Map<String, String> config =
        Map.of(
            "name",
            "stillborn",
            "client.conf.string",
            "http::addr=127.0.0.1:1;",
            "value.jq",
            "nothing(");

    assertThatThrownBy(() -> task.start(config)).hasMessageContaining("jq");
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().contains("stillborn"));
    assertThat(Jmx.hasTask("stillborn")).isFalse();
  }
}
