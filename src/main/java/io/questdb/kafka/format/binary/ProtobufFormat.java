package io.questdb.kafka.format.binary;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.WireFormat;
import io.questdb.kafka.config.PayloadConfig;
import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Guess;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.format.TextMeter;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.ProtobufSchema;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.RepeatedKeys;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.io.IOException;
import java.math.BigInteger;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Protobuf by a descriptor set. A field with presence that is not set is left out. */
public final class ProtobufFormat implements Format {
  /** The library builds a whole message before its values can be counted. */
  private static final int COUNTED_FIRST = 4096;

  /** What the library keeps for a nested message, in values. */
  private static final int MESSAGE_WEIGHT = 3;

  private final Descriptor type;
  private final Payloads payloads;
  private final ParseLimits limits;
  private final TextMeter meter;

  public ProtobufFormat(PayloadConfig config, Payloads payloads, ParseLimits limits) {
    this.payloads = payloads;
    this.limits = limits;
    meter = new TextMeter(payloads);
    type = new ProtobufSchema(config.protobufDescriptor()).message(config.protobufMessage());
  }

  @Override
  public void read(Message blank, List<Message> messages) {
    byte[] bytes = payloads.require(blank.record());
    meter.reset();
    try {
      if (bytes.length > COUNTED_FIRST) {
        int before = limits.counted();
        count(CodedInputStream.newInstance(bytes), type, 0);
        limits.resetTo(before);
      }
      DynamicMessage message = DynamicMessage.parseFrom(type, bytes);
      if (bytes.length > 0
          && !message.getUnknownFields().isEmpty()
          && message.getAllFields().isEmpty()) {
        throw new IOException("it has none of that message's fields. Check protobuf.message");
      }
      messages.add(blank.with(message(message, 0)));
    } catch (IOException | RuntimeException e) {
      throw FormatAdvice.malformed("a Protobuf " + type.getFullName(), e, bytes, Guess.UNKNOWN);
    }
  }

  private void count(CodedInputStream in, @Nullable Descriptor of, int depth) throws IOException {
    limits.checkDepth(depth);
    count(MESSAGE_WEIGHT);
    for (int tag = in.readTag();
        tag != 0 && WireFormat.getTagWireType(tag) != WireFormat.WIRETYPE_END_GROUP;
        tag = in.readTag()) {
      FieldDescriptor field =
          of == null ? null : of.findFieldByNumber(WireFormat.getTagFieldNumber(tag));
      Descriptor nested =
          field != null && field.getJavaType() == FieldDescriptor.JavaType.MESSAGE
              ? field.getMessageType()
              : null;
      boolean delimited = WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_LENGTH_DELIMITED;
      int start = in.getTotalBytesRead();
      if (WireFormat.getTagWireType(tag) == WireFormat.WIRETYPE_START_GROUP) {
        count(in, nested, depth + 1);
      } else if (delimited && nested != null) {
        int outer = in.pushLimit(in.readRawVarint32());
        count(in, nested, depth + 1);
        in.popLimit(outer);
      } else {
        in.skipField(tag);
        count(
            field == null
                ? MESSAGE_WEIGHT
                : field.isPackable() ? (in.getTotalBytesRead() - start) / 2 + 1 : 1);
      }
    }
  }

  private void count(int values) {
    for (int i = 0; i < values; i++) {
      limits.countValue();
    }
  }

  private Value message(DynamicMessage message, int depth) {
    limits.checkDepth(depth);
    Descriptor of = message.getDescriptorForType();
    Value.Members members = new Value.Members();
    for (FieldDescriptor field : of.getFields()) {
      if (field.isRepeated()) {
        members.add(field.getName(), repeated(field, (List<?>) message.getField(field), depth + 1));
      } else if (!field.hasPresence() || message.hasField(field)) {
        members.add(field.getName(), single(field, message.getField(field), depth + 1));
      }
    }
    Value value = members.as(Value.Kind.OBJECT);
    return switch (of.getFile().getName()) {
      case "google/protobuf/timestamp.proto" ->
          Value.ofTime(
              Instant.ofEpochSecond(value.get("seconds").number, value.get("nanos").number));
      case "google/protobuf/wrappers.proto", "google/protobuf/struct.proto" -> {
        Value only = value.first();
        yield only == null || only.name.equals("null_value") ? Value.ofNull() : only.copy();
      }
      default -> value;
    };
  }

  private Value repeated(FieldDescriptor field, List<?> elements, int depth) {
    limits.countValue();
    Value.Members members = new Value.Members();
    for (Object element : elements) {

      if (field.isMapField() && element instanceof DynamicMessage entry) {
        FieldDescriptor key = entry.getDescriptorForType().findFieldByNumber(1);
        FieldDescriptor held = entry.getDescriptorForType().findFieldByNumber(2);
        members.add(
            ValueText.of(single(key, entry.getField(key), depth)),
            single(held, entry.getField(held), depth + 1));
      } else {
        members.add("", single(field, element, depth));
      }
    }
    return field.isMapField()
        ? RepeatedKeys.refuseIn(members.as(Value.Kind.OBJECT))
        : members.as(Value.Kind.ARRAY);
  }

  private Value single(FieldDescriptor field, Object value, int depth) {
    limits.countValue();
    return switch (field.getType()) {
      case DOUBLE -> Value.ofDouble((Double) value, null);
      case FLOAT -> Value.ofFloat((Float) value);
      case INT32, SINT32, SFIXED32, INT64, SINT64, SFIXED64 ->
          Value.ofWhole(((Number) value).longValue(), ColumnType.LONG);
      case UINT32, FIXED32 ->
          Value.ofWhole(Integer.toUnsignedLong((Integer) value), ColumnType.LONG);
      case UINT64, FIXED64 ->
          (Long) value >= 0
              ? Value.ofWhole((Long) value, ColumnType.LONG)
              : Value.ofWhole(new BigInteger(Long.toUnsignedString((Long) value)));
      case BOOL -> Value.ofBoolean((Boolean) value);
      case STRING -> Value.ofText(meter.count((String) value), null);
      case BYTES -> Value.ofBytes(((ByteString) value).toByteArray());
      case ENUM -> {
        EnumValueDescriptor constant = (EnumValueDescriptor) value;
        yield Value.ofText(
            constant.getIndex() < 0 ? Integer.toString(constant.getNumber()) : constant.getName(),
            ColumnType.SYMBOL);
      }
      case MESSAGE, GROUP -> message((DynamicMessage) value, depth);
    };
  }
}
