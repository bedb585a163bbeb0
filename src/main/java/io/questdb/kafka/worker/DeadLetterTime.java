package io.questdb.kafka.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.connect.sink.SinkRecord;

/**
 * Connect gives a dead letter its record's timestamp, by which Kafka would delete a backfill's
 * letters at once. So the record gets the time of its rejection, and its own goes to a header.
 */
public final class DeadLetterTime {
  /** In epoch milliseconds, as text. It comes just before the headers that Connect adds. */
  public static final String HEADER = "__questdb.record.timestamp";

  private record OwnTime(long millis) implements Header {
    @Override
    public String key() {
      return HEADER;
    }

    @Override
    public byte[] value() {
      return Long.toString(millis).getBytes(UTF_8);
    }
  }

  private DeadLetterTime() {}

  /** Changes only what Connect copies to the letter, and only the first time. */
  public static void set(SinkRecord record, long epochMillis) {
    ConsumerRecord<?, ?> original = OriginalRecord.of(record);
    if (original != null && !(original.headers().lastHeader(HEADER) instanceof OwnTime)) {
      OwnTime own = new OwnTime(original.timestamp());
      if (Fields.set(original, "timestamp", epochMillis)) {
        original.headers().add(own);
      }
    }
  }
}
