package io.questdb.kafka.known.row;

import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.Value;
import java.util.function.Consumer;

/** A function of {@code value.jq} that is written in Java. An instance is for one thread. */
public interface KnownMessage {
  /**
   * Throws IllegalArgumentException for a value of another shape.
   *
   * @param context has the record and its key
   */
  void read(Value value, Message context, Consumer<Value> rows);

  static String textOf(Value value) {
    if (value.kind != Value.Kind.TEXT) {
      throw new IllegalArgumentException("it is no text: set value.format=text");
    }
    return value.text();
  }
}
