package io.questdb.kafka.delivery.buffer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.delivery.offset.OffsetTracker;
import io.questdb.kafka.ilp.IlpRowWriter;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.support.VirtualTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** When batches are due, and in what order their records come. */
class RecordBufferTest {
  private static final long OLD = 0;
  private static final long LIVE = Long.MAX_VALUE;
  private static final long LAG = MILLISECONDS.toNanos(100);
  private static final long SECOND = MILLISECONDS.toNanos(1000);
  private static final int PARTITIONS = 4;
  private static final int POLL = 200;

  private final SinkConfig config =
      SinkConfig.of(
          Map.of(
              "host",
              "unused",
              "value.format",
              "json",
              "timestamp.field.name",
              "ts",
              "timestamp.units",
              "micros",
              "dedup.keys",
              "device",
              "max.tables",
              "1",
              "max.buffered.bytes",
              "4000000"));
  private final VirtualTime time = new VirtualTime();
  private final RecordBuffer buffer =
      new RecordBuffer(config, new IlpRowWriter(), () -> 1_200_000, time, record -> true);
  private long sequence;
  private final int[] offsets = new int[PARTITIONS];
  private final List<PendingRecord> taken = new ArrayList<>();

  @BeforeEach
  void learnTheTable() {
    buffer.learn(List.of(Table.empty("t", Table.Kind.ABSENT, ServerCapabilities.LATEST)));
  }

  @Test
  void aBacklogThatComesOnePartitionAtATimeLeavesInTimeOrder() {
    for (int round = 0; round < 30; round++) {
      for (int partition = 0; partition < PARTITIONS; partition++) {
        poll(partition, OLD, round * LAG);
      }
    }

    assertThat(taken).hasSizeGreaterThan(10_000);
    assertThat(taken.stream().map(RecordBufferTest::timeOf)).isSorted();
  }

  @Test
  void eachPartitionKeepsItsOrderWhateverItsTimes() {
    Random random = new Random(1);
    for (int i = 0; i < 30_000; i++) {
      int partition = random.nextInt(PARTITIONS);
      add(partition, offsets[partition]++, 1L + i + random.nextInt(5000), OLD);
      advance(MILLISECONDS.toNanos(i / 10), i == 29_999);
    }

    for (int partition = 0; partition < PARTITIONS; partition++) {
      TopicPartition wanted = new TopicPartition("t", partition);
      assertThat(
              taken.stream().filter(r -> r.partition().equals(wanted)).map(r -> (int) r.offset()))
          .isEqualTo(IntStream.range(0, offsets[partition]).boxed().toList());
    }
  }

  @Test
  void liveRecordsGoAtTheLagHoweverManyThereAre() {
    pour(0, LIVE, 0);
    advance(LAG - 1, false);
    assertThat(taken).isEmpty();

    advance(LAG, false);
    assertThat(taken).hasSize(offsets[0]);
  }

  @Test
  void aFewOldRecordsGoAtTheLag() {
    add(0, 0, 1, OLD);
    advance(0, false);
    advance(LAG, false);

    assertThat(taken).hasSize(1);
  }

  @Test
  void aPartitionThatHasRunDryHoldsTheOthersForASecondAtMost() {
    poll(0, OLD, 0);
    long now = 0;
    while (taken.isEmpty() && now <= SECOND) {
      pour(1, OLD, now);
      now += LAG;
    }

    assertThat(now).isGreaterThan(2 * LAG);
    assertThat(taken).isNotEmpty();
  }

  @Test
  void aPartitionFarAheadInABacklogWaitsUntilTheOthersReachIt() {
    poll(0, OLD, 0);
    pour(1, OLD, 0);
    pour(1, OLD, 0);
    pour(1, OLD, 0);
    assertThat(buffer.partitionsAhead()).containsExactly(new TopicPartition("t", 1));

    pour(0, OLD, 0);
    pour(0, OLD, 0);
    assertThat(buffer.partitionsAhead()).isEmpty();
  }

  @Test
  void noPartitionWaitsForOneThatFillsAnotherTable() {
    TimeOrder order = new TimeOrder(config.routing().template(), 1);
    for (String topic : List.of("early", "late")) {
      SinkRecord record = new SinkRecord(topic, 0, null, null, null, "{}", 0);
      order.add(
          new PendingRecord(record, new OffsetTracker(new TopicPartition(topic, 0)), sequence++),
          sequence);
    }

    assertThat(order.partitionsAhead(0)).isEmpty();
    assertThat(order.readyBytes()).isEqualTo(order.bytes());
  }

  @Test
  void noPartitionWaitsWhileRecordsAreLive() {
    poll(0, LIVE, 0);
    pour(1, LIVE, 0);
    pour(1, LIVE, 0);
    pour(1, LIVE, 0);

    assertThat(buffer.partitionsAhead()).isEmpty();
  }

  @Test
  void aRecordThatStopsTheTaskFollowsAllBeforeItAndNothingFollowsIt() {
    add(0, 0, 900, OLD);
    add(1, 0, -1, OLD);
    add(2, 0, 5, OLD);
    advance(0, false);
    assertThat(taken).map(record -> record.partition().partition()).containsExactly(0, 1);
  }

  @Test
  void aTableMakesRoomForAnotherAnHourAfterItsLastRow() {
    buffer.learn(List.of(Table.empty("u", Table.Kind.ABSENT, ServerCapabilities.LATEST)));
    add("t", 0, 0, 1, OLD);
    advance(0, true);
    add("t", 0, 1, 2, OLD);
    advance(MINUTES.toNanos(30), true);
    add("u", 0, 0, 3, OLD);
    advance(MINUTES.toNanos(89), true);
    PendingRecord refused = taken.get(2);
    assertThat(refused.rejection().reason()).contains("max.tables");

    buffer.takeBack(new Batch(List.of(refused)));
    advance(MINUTES.toNanos(91), true);
    assertThat(refused.hasRowsToSend()).isTrue();
  }

  private void pour(int partition, long timestamp, long now) {
    poll(partition, timestamp, now);
    poll(partition, timestamp, now);
  }

  private void poll(int partition, long timestamp, long now) {
    for (int i = 0; i < POLL; i++) {
      int offset = offsets[partition]++;
      add(partition, offset, timeOf(partition, offset), timestamp);
    }
    advance(now, false);
  }

  private void advance(long now, boolean urgent) {
    time.pass(now - time.nanoTime());
    buffer.convert(0);
    Batch batch = buffer.take(urgent);
    if (batch != null) {
      taken.addAll(batch.unsettled());
    }
  }

  private static long timeOf(PendingRecord record) {
    return timeOf(record.partition().partition(), record.offset());
  }

  private static long timeOf(int partition, long offset) {
    return 1 + offset * PARTITIONS + partition;
  }

  private void add(int partition, long offset, long micros, long timestamp) {
    add("t", partition, offset, micros, timestamp);
  }

  private void add(String topic, int partition, long offset, long micros, long timestamp) {
    String value = "{\"ts\":" + micros + ",\"device\":\"a\"}";
    SinkRecord record =
        new SinkRecord(
            topic,
            partition,
            null,
            null,
            null,
            value,
            offset,
            timestamp,
            TimestampType.CREATE_TIME);
    buffer.add(
        new PendingRecord(
            record, new OffsetTracker(new TopicPartition(topic, partition)), sequence++));
  }
}
