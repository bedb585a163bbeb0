package io.questdb.kafka.delivery.buffer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.delivery.offset.OffsetTracker;
import io.questdb.kafka.support.VirtualTime;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.sink.SinkRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How many slow records one call of Connect's converts. */
class ConversionTimeTest {
  private final VirtualTime clock = new VirtualTime();

  @ParameterizedTest
  @CsvSource({
    "value.jq, ., 100, 4",
    "value.compression, gzip, 100, 4",
    "include.key, false, 100000, 4",
    "include.key, false, 100, 16"
  })
  void onlySmallPlainRecordsMayOverrunTheSecond(
      String option, String value, int bytes, int records) {
    ConversionTime time = timeWith(option, value);

    assertThat(convertUntilUp(time, bytes)).isEqualTo(records);
    time.renew();
    assertThat(convertUntilUp(time, bytes)).isEqualTo(records);
  }

  @Test
  void waitingForQuestDbTakesNothingOffTheAllowance() {
    ConversionTime time = timeWith("value.jq", ".");
    time.start();
    clock.pass(MILLISECONDS.toNanos(5000));

    assertThat(convertUntilUp(time, 100)).isEqualTo(4);
  }

  private ConversionTime timeWith(String option, String value) {
    return new ConversionTime(
        SinkConfig.of(Map.of("host", "unused", "value.format", "json", option, value)).fields(),
        clock);
  }

  private int convertUntilUp(ConversionTime time, int bytes) {
    OffsetTracker tracker = new OffsetTracker(new TopicPartition("t", 0));
    time.start();
    int records = 0;
    for (; !time.isUp() && records < 100; records++) {
      clock.pass(MILLISECONDS.toNanos(250));
      SinkRecord source = new SinkRecord("t", 0, null, null, null, new byte[bytes], records);
      time.spentOn(new PendingRecord(source, tracker, records));
    }
    return records;
  }
}
