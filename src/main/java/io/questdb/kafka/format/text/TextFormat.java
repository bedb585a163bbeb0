package io.questdb.kafka.format.text;

import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.Value;
import java.util.List;

/** The payload as one string. */
public final class TextFormat implements Format {
  private final Payloads payloads;

  public TextFormat(Payloads payloads) {
    this.payloads = payloads;
  }

  @Override
  public void read(Message blank, List<Message> messages) {
    messages.add(blank.with(Value.ofText(payloads.text(blank.record()), null)));
  }
}
