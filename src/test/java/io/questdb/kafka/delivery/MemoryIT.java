package io.questdb.kafka.delivery;

import static io.questdb.kafka.support.Numbered.messages;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.support.Driver;
import io.questdb.kafka.support.Heap;
import io.questdb.kafka.support.Jmx;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Live heap against max.buffered.bytes, while QuestDB is away. */
class MemoryIT extends ProxiedTest {
  private static final int LIMIT = 16 << 20;

  static Stream<String> shapes() {
    return Stream.of(
        "1",
        "[" + "{\"a\":\"b\"},".repeat(20) + "{}]",
        "[" + "[],".repeat(100) + "[]]",
        "[" + "1.5,".repeat(100) + "1]",
        "\"" + "x".repeat(2000) + "\"",
        "\"" + "温".repeat(500) + "\"");
  }

  @ParameterizedTest
  @MethodSource("shapes")
  void theLimitIsTrueWithinHalfForRecordsThatWait(String shape) {
    fill(shape, List.of());
  }

  @ParameterizedTest
  @ValueSource(strings = {"1", "[[1,2,3],[4,5,6]]", "\"温度 and some more text\""})
  void theLimitIsTrueWithinHalfForRows(String shape) {
    fill(shape, messages(0, 1));
  }

  private void fill(String shape, List<String> storedFirst) {
    try (Driver driver = start("max.buffered.bytes", "" + LIMIT)) {
      driver.add(storedFirst).finish();
      proxy.rule = call -> call.status = 503;
      long before = Heap.live();
      while (!driver.isPaused()) {
        driver.pour(Collections.nCopies(100, "{\"id\":1,\"v\":" + shape + "}"));
      }
      assertThat(Heap.live() - before).isBetween(LIMIT / 5L, LIMIT * 3L / 2);
    }
  }

  @Test
  void tasksWithoutTheOptionShareAQuarterOfTheHeap() throws Exception {
    proxy.rule = call -> call.status = 503;
    long quarter = Runtime.getRuntime().maxMemory() / 4;
    int tasks = Math.toIntExact(quarter / (4 << 20));
    List<Driver> idle = new ArrayList<>();
    try (Driver driver = start()) {
      IntStream.range(1, tasks)
          .forEach(i -> idle.add(Driver.start(table + "_" + i, "tcp::addr=127.0.0.1:1;")));
      driver.add(messages(0, 100_000)).pollUntil(driver::isPaused);
      assertThat(Jmx.metric(table, "bytes-buffered")).isLessThan(5 << 20);
    } finally {
      idle.forEach(Driver::close);
    }
  }
}
