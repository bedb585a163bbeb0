package io.questdb.kafka.delivery.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.config.SinkConfig;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HeapShareTest {
  private final List<HeapShare> tasks = new ArrayList<>();

  @AfterEach
  void stopTasks() {
    tasks.forEach(HeapShare::close);
  }

  @Test
  void aLargeRecordWaitsOnlyForThoseOnTheirWayToTheSameServer() {
    HeapShare stuck = start("down");
    HeapShare neighbour = start("down");
    HeapShare other = start("up");
    for (long whole = stuck.bytes(); stuck.bytes() == whole; ) {
      start("idle");
    }

    assertThat(stuck.overdraw()).isTrue();
    assertThat(neighbour.overdraw()).isFalse();
    assertThat(other.overdraw()).isTrue();
    stuck.repay();
    assertThat(neighbour.overdraw()).isTrue();
  }

  private HeapShare start(String host) {
    HeapShare task = new HeapShare(SinkConfig.of(Map.of("host", host)));
    tasks.add(task);
    return task;
  }
}
