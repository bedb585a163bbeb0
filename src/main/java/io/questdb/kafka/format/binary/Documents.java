package io.questdb.kafka.format.binary;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.Value;
import java.io.IOException;
import java.util.List;

/** The rules for the top of a payload that may hold one document after another. */
final class Documents {
  private final boolean takesSeveral;

  Documents(FieldConfig config) {
    takesSeveral = config.makesSeveralRows();
  }

  /**
   * A lone number or string is refused, since these formats would read any plain text as a run of
   * those.
   */
  void add(Value document, Message blank, List<Message> messages) throws IOException {
    if (!document.hasMembers()) {
      throw new IOException("expected a map or an array");
    } else if (!messages.isEmpty() && !takesSeveral) {
      throw FormatAdvice.severalDocuments("data");
    }
    messages.add(blank.with(document));
  }
}
