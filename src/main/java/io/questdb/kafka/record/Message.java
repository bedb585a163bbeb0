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
  private static final Value UNREAD = Value.ofMembers(Value.Kind.OBJECT, null);

  /** The message must be read whole after all. */
  public static final class Unread extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unread() {
      super(null, null, false, false);
    }
  }

  /** For the direct path, which reads the record's bytes while it writes their row. */
  public static Message unread(SinkRecord record, Headers headers, Value key) {
    return new Message(record, Origin.of(record), headers, key, UNREAD, null, null);
  }

  public boolean isUnread() {
    return value == UNREAD;
  }

  /** Throws {@link Unread}, so that a rule which needs the whole value is never misled. */
  @Override
  public Value value() {
    if (isUnread()) {
      throw new Unread();
    }
    return value;
  }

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
