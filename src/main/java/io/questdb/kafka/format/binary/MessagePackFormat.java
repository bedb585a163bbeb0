package io.questdb.kafka.format.binary;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Guess;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.format.TextMeter;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.RepeatedKeys;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.io.IOException;
import java.nio.charset.CodingErrorAction;
import java.util.List;
import org.msgpack.core.ExtensionTypeHeader;
import org.msgpack.core.MessageFormat;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessageUnpacker;

/** MessagePack. An extension that is not its timestamp is bytes. */
public final class MessagePackFormat implements Format {
  /** An unpacker is made for each record, so its buffer for strings that are cut off is small. */
  private static final MessagePack.UnpackerConfig UNPACKERS =
      new MessagePack.UnpackerConfig()
          .withActionOnMalformedString(CodingErrorAction.REPORT)
          .withStringDecoderBufferSize(16);

  private final Payloads payloads;
  private final ParseLimits limits;
  private final Documents documents;
  private final TextMeter meter;
  private int length;

  public MessagePackFormat(FieldConfig config, Payloads payloads, ParseLimits limits) {
    this.payloads = payloads;
    this.limits = limits;
    documents = new Documents(config);
    meter = new TextMeter(limits);
  }

  @Override
  public void read(Message blank, List<Message> messages) {
    byte[] bytes = payloads.requireBinary(blank.record());
    length = bytes.length;
    meter.reset();
    try (MessageUnpacker in = UNPACKERS.newUnpacker(bytes)) {
      while (in.hasNext()) {
        documents.add(value(in, 0), blank, messages);
      }
    } catch (IOException | RuntimeException e) {
      throw FormatAdvice.malformed("MessagePack", e, bytes, Guess.MSGPACK);
    }
  }

  private Value value(MessageUnpacker in, int depth) throws IOException {
    limits.countValue();
    MessageFormat format = in.getNextFormat();
    return switch (format.getValueType()) {
      case NIL -> {
        in.unpackNil();
        yield Value.ofNull();
      }
      case BOOLEAN -> Value.ofBoolean(in.unpackBoolean());
      case INTEGER ->
          format == MessageFormat.UINT64
              ? Value.ofWhole(in.unpackBigInteger())
              : Value.ofWhole(in.unpackLong(), null);
      case FLOAT ->
          format == MessageFormat.FLOAT32
              ? Value.ofFloat(in.unpackFloat())
              : Value.ofDouble(in.unpackDouble(), null);
      case STRING -> Value.ofText(text(in), null);
      case BINARY -> bytes(in, in.unpackBinaryHeader());
      case ARRAY -> members(in, Value.Kind.ARRAY, in.unpackArrayHeader(), depth);
      case MAP ->
          RepeatedKeys.refuseIn(members(in, Value.Kind.OBJECT, in.unpackMapHeader(), depth));
      case EXTENSION -> {
        ExtensionTypeHeader header = in.unpackExtensionTypeHeader();
        yield header.isTimestampType()
            ? Value.ofTime(in.unpackTimestamp(header))
            : bytes(in, header.getLength());
      }
    };
  }

  private String text(MessageUnpacker in) throws IOException {
    return meter.count(in.unpackString());
  }

  private Value bytes(MessageUnpacker in, int claimed) throws IOException {
    if (claimed > length - in.getTotalReadBytes()) {
      throw new IOException("a value claims " + claimed + " bytes");
    }
    return Value.ofBytes(meter.count(in.readPayload(claimed)));
  }

  private Value members(MessageUnpacker in, Value.Kind kind, int count, int depth)
      throws IOException {
    limits.checkDepth(depth);
    Value.Members members = new Value.Members();
    for (int i = 0; i < count; i++) {
      members.add(kind == Value.Kind.OBJECT ? key(in, depth) : "", value(in, depth + 1));
    }
    return members.as(kind);
  }

  private String key(MessageUnpacker in, int depth) throws IOException {
    return switch (in.getNextFormat().getValueType()) {
      case STRING -> text(in);
      // As a name it would be JSON, whose escapes double with each key that is inside a key.
      case MAP, ARRAY -> throw new IOException("a key is a map or an array");
      default -> ValueText.of(value(in, depth + 1));
    };
  }
}
