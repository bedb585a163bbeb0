package io.questdb.kafka.format.binary;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Guess;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.RepeatedKeys;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.io.IOException;
import java.nio.charset.CodingErrorAction;
import java.time.DateTimeException;
import java.util.List;
import java.util.Objects;
import org.msgpack.core.ExtensionTypeHeader;
import org.msgpack.core.MessageFormat;
import org.msgpack.core.MessagePack;
import org.msgpack.core.MessagePackException;
import org.msgpack.core.MessageUnpacker;
import org.msgpack.core.buffer.ArrayBufferInput;

/** MessagePack. An extension that is not its timestamp is bytes. */
public final class MessagePackFormat implements Format {
  private final MessageUnpacker in;
  private final Payloads payloads;
  private final ParseLimits limits;
  private final Documents documents;
  private int length;

  public MessagePackFormat(FieldConfig config, Payloads payloads, ParseLimits limits) {
    this.payloads = payloads;
    this.limits = limits;
    documents = new Documents(config);
    in =
        new MessagePack.UnpackerConfig()
            .withActionOnMalformedString(CodingErrorAction.REPORT)
            .withStringSizeLimit(limits.maxBytes())
            .newUnpacker(new byte[0]);
  }

  @Override
  public void read(Message blank, List<Message> messages) {
    byte[] bytes = payloads.require(blank.record());
    length = bytes.length;
    try {
      in.reset(new ArrayBufferInput(bytes));
      while (in.hasNext()) {
        documents.add(value(0), blank, messages);
      }
    } catch (IOException | MessagePackException | DateTimeException | ArithmeticException e) {
      throw FormatAdvice.malformed(
          "MessagePack", Objects.toString(e.getMessage(), "it is cut short"), bytes, Guess.MSGPACK);
    }
  }

  private Value value(int depth) throws IOException {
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
      case STRING -> Value.ofText(in.unpackString(), null);
      case BINARY -> bytes(in.unpackBinaryHeader());
      case ARRAY -> members(Value.Kind.ARRAY, in.unpackArrayHeader(), depth);
      case MAP -> RepeatedKeys.refuseIn(members(Value.Kind.OBJECT, in.unpackMapHeader(), depth));
      case EXTENSION -> {
        ExtensionTypeHeader header = in.unpackExtensionTypeHeader();
        yield header.isTimestampType()
            ? Value.ofTime(in.unpackTimestamp(header))
            : bytes(header.getLength());
      }
    };
  }

  private Value bytes(int claimed) throws IOException {
    if (claimed > length) {
      throw new IOException("a value claims " + claimed + " bytes");
    }
    return Value.ofBytes(in.readPayload(claimed));
  }

  private Value members(Value.Kind kind, int count, int depth) throws IOException {
    limits.checkDepth(depth);
    Value.Members members = new Value.Members();
    for (int i = 0; i < count; i++) {
      members.add(kind == Value.Kind.OBJECT ? key(depth) : "", value(depth + 1));
    }
    return members.as(kind);
  }

  private String key(int depth) throws IOException {
    return in.getNextFormat().getValueType().isStringType()
        ? in.unpackString()
        : ValueText.of(value(depth + 1));
  }
}
