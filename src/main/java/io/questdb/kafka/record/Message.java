package io.questdb.kafka.record;

import io.questdb.kafka.value.Value;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * One message of a record: its value, a document of JSON Lines, a line, or an output of jq.
 *
 * @param measurement of a line of line protocol, else null
 * @param time of such a line, if it has one
 */
public record Message(
    SinkRecord record,
    Origin origin,
    Headers headers,
    Value key,
    Value value,
    @Nullable String measurement,
    @Nullable Value time) {
  /** Whether it stands for a tombstone. Any other message has a value. */
  public boolean isTombstone() {
    return value.kind == Value.Kind.NULL && record.value() == null;
  }

  /** Null if the record has no header that gives this column name. */
  public Value header(String name) {
    return headers.find(record, name);
  }

  public Message with(Value newValue) {
    return with(newValue, measurement, time);
  }

  public Message with(Value newValue, @Nullable String newMeasurement, @Nullable Value newTime) {
    return new Message(record, origin, headers, key, newValue, newMeasurement, newTime);
  }
}
