package io.questdb.kafka.delivery.buffer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.delivery.offset.OffsetTracker;
import io.questdb.kafka.support.VirtualTime;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How long one call of Connect's converts. */
class ConversionTimeTest {
  private final VirtualTime clock = new VirtualTime();

  @ParameterizedTest
  @CsvSource({"value.jq, ., 100", "value.compression, gzip, 100", "include.key, false, 100000"})
  void recordsThatCanBeSlowEndTheCallOnceItsSecondIsOver(String option, String value, int bytes) {
    ConversionTime time = timeWith(option, value);

    assertThat(millisUntilUp(time, bytes, 300)).isBetween(1000, 1300);
    time.renew();
    assertThat(millisUntilUp(time, bytes, 300)).isBetween(1000, 1300);
  }

  @Test
  void quickRecordsEndItTooButSeldomReadTheClock() {
    AtomicInteger readings = new AtomicInteger();
    clock.onRead = readings::incrementAndGet;

    assertThat(millisUntilUp(timeWith("include.key", "false"), 100, 1)).isBetween(1000, 1100);
    assertThat(readings).hasValueLessThan(100);
  }

  @Test
  void waitingForQuestDbTakesNothingOffTheAllowance() {
    ConversionTime time = timeWith("value.jq", ".");
    time.start();
    clock.pass(MILLISECONDS.toNanos(5000));

    assertThat(millisUntilUp(time, 100, 300)).isBetween(1000, 1300);
  }

  private ConversionTime timeWith(String option, String value) {
    return new ConversionTime(
        SinkConfig.of(Map.of("host", "unused", "value.format", "json", option, value)).fields(),
        clock);
  }

  private int millisUntilUp(ConversionTime time, int bytes, int millisEach) {
    OffsetTracker tracker = new OffsetTracker(new TopicPartition("t", 0));
    time.start();
    int records = 0;
    for (; !time.isUp() && records < 10_000; records++) {
      clock.pass(MILLISECONDS.toNanos(millisEach));
      SinkRecord source = new SinkRecord("t", 0, null, null, null, new byte[bytes], records);
      time.spentOn(new PendingRecord(source, tracker, records));
    }
    return records * millisEach;
  }
}
