package io.questdb.kafka.format.binary;

import com.google.protobuf.Descriptors.Descriptor;
import io.questdb.kafka.config.PayloadConfig;
import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Guess;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.schema.ProtobufSchema;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.ParseLimits;
import java.io.IOException;
import java.util.List;

/** Protobuf by a descriptor set. */
public final class ProtobufFormat implements Format {
  private final Descriptor type;
  private final Payloads payloads;
  private final ProtobufReader reader;

  public ProtobufFormat(
      PayloadConfig config, Payloads payloads, ParseLimits limits, Warnings warnings) {
    this.payloads = payloads;
    reader = new ProtobufReader(limits, warnings);
    type = new ProtobufSchema(config.protobufDescriptor()).message(config.protobufMessage());
  }

  @Override
  public void read(Message blank, List<Message> messages) {
    byte[] bytes = payloads.requireBinary(blank.record());
    try {
      messages.add(blank.with(reader.read(type, bytes)));
    } catch (IOException | RuntimeException e) {
      throw FormatAdvice.malformed("a Protobuf " + type.getFullName(), e, bytes, Guess.UNKNOWN);
    }
  }
}
