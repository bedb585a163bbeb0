package io.questdb.kafka.delivery.buffer;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.delivery.offset.OffsetTracker;
import io.questdb.kafka.ilp.IlpRowWriter;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.support.VirtualTime;
import io.questdb.kafka.value.ParseLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.sink.SinkRecord;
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

  @Test
  void inAnOutageOnlyOneTaskHoldsRowsThatExceedItsShare() {
    SinkConfig config = SinkConfig.of(Map.of("host", "down", "value.format", "text"));
    List<HeapShare> shares = List.of(start("down"), start("down"), start("down"));
    String text = "x".repeat(2 * ParseLimits.LARGE);
    while (shares.get(0).bytes() >= text.length()) {
      start("idle");
    }

    List<PendingRecord> records = new ArrayList<>();
    for (HeapShare share : shares) {
      PendingRecord record =
          new PendingRecord(
              new SinkRecord("t", 0, null, null, null, text, 0, 1L, TimestampType.CREATE_TIME),
              new OffsetTracker(new TopicPartition("t", 0)),
              0);
      RecordBuffer buffer =
          new RecordBuffer(config, new IlpRowWriter(), share, new VirtualTime(), any -> true);
      buffer.learn(List.of(Table.empty("t", Table.Kind.ABSENT, ServerCapabilities.LATEST)));
      buffer.add(record);
      buffer.convert(0);
      records.add(record);
    }

    assertThat(records).map(PendingRecord::hasRowsToSend).containsExactly(true, false, false);
    assertThat(records).noneMatch(PendingRecord::isRejected);
  }

  private HeapShare start(String host) {
    HeapShare task = new HeapShare(SinkConfig.of(Map.of("host", host)));
    tasks.add(task);
    return task;
  }
}
