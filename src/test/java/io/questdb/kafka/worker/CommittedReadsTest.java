package io.questdb.kafka.worker;

import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.support.TaskContext;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CommittedReadsTest {
  private final Worker unknown = new Worker(new TaskContext(null));

  @Test
  void anUnknownWorkerFailsTheTaskWithTheLineToAdd() {
    assertThatThrownBy(() -> CommittedReads.require(unknown, Map.of()))
        .hasMessageEndingWith(": consumer.override.isolation.level=read_committed");
  }

  @Test
  void theConnectorsOwnChoiceNeedsNothingOfTheWorker() {
    assertThatNoException()
        .isThrownBy(
            () ->
                CommittedReads.require(
                    unknown, Map.of("consumer.override.isolation.level", "read_uncommitted")));
  }
}
