package io.questdb.kafka.format;

import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.Value;
import java.util.List;

/** Reads a record's value. An instance is for one thread. */
public interface Format {
  /**
   * Adds each message of a record, or throws a Rejection. The blank has the record and its key, and
   * no value yet.
   */
  void read(Message blank, List<Message> messages);

  /** The message that one output of jq makes of this one. */
  default Message withOutput(Message input, Value output) {
    return input.with(output);
  }
}
