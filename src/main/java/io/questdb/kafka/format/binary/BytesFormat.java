package io.questdb.kafka.format.binary;

import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.Value;
import java.util.List;

/** The payload as it is, for a known message that has its own Protobuf schema. */
public final class BytesFormat implements Format {
  private final Payloads payloads;

  public BytesFormat(Payloads payloads) {
    this.payloads = payloads;
  }

  @Override
  public void read(Message blank, List<Message> messages) {
    messages.add(blank.with(Value.ofBytes(payloads.requireBinary(blank.record()))));
  }
}
