package io.questdb.kafka.format.binary;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.WireFormat;
import io.questdb.kafka.format.TextMeter;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.RepeatedKeys;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Reads Protobuf's wire format straight into values. DynamicMessage would build a whole message
 * before it could be counted, and take a field of the wrong wire type for an unknown one.
 */
public final class ProtobufReader {
  /** This many references take the heap of one value. */
  private static final int SLOTS_PER_VALUE = 12;

  private final ParseLimits limits;
  private final Warnings warnings;
  private final TextMeter meter;
  private boolean hasWarned;

  /** A message that is still open, since a later part of the bytes may be merged into it. */
  private static final class Draft {
    final Descriptor type;

    /** By the field's index: a Value, a Draft, or the Members of a repeated field. */
    final @Nullable Object[] slots;

    boolean hasKnownField;
    boolean hasUnknownField;

    Draft(Descriptor type) {
      this.type = type;
      slots = new Object[type.getFieldCount()];
    }
  }

  public ProtobufReader(ParseLimits limits, Warnings warnings) {
    this.limits = limits;
    this.warnings = warnings;
    meter = new TextMeter(limits);
  }

  /** A field with presence that is not set is left out. */
  public Value read(Descriptor type, byte[] bytes) throws IOException {
    meter.reset();
    CodedInputStream in = CodedInputStream.newInstance(bytes);
    Draft message = draft(type);
    merge(in, message, 0);
    in.checkLastTagWas(0);
    if (message.hasUnknownField && !message.hasKnownField) {
      throw new IOException("it has none of that message's fields. Check protobuf.message");
    }
    return value(message);
  }

  private Draft draft(Descriptor type) {
    for (int i = 0; i <= type.getFieldCount() / SLOTS_PER_VALUE; i++) {
      limits.countValue();
    }
    return new Draft(type);
  }

  private void merge(CodedInputStream in, Draft message, int depth) throws IOException {
    limits.checkDepth(depth);
    for (int tag = in.readTag();
        tag != 0 && WireFormat.getTagWireType(tag) != WireFormat.WIRETYPE_END_GROUP;
        tag = in.readTag()) {
      int number = WireFormat.getTagFieldNumber(tag);
      FieldDescriptor field = message.type.findFieldByNumber(number);
      if (field != null) {
        message.hasKnownField = true;
        field(in, WireFormat.getTagWireType(tag), field, message, depth);
      } else {
        in.skipField(tag);
        if (!message.type.isReservedNumber(number)) {
          message.hasUnknownField = true;
          warnOfUnknown(number, message.type);
        }
      }
    }
  }

  private void warnOfUnknown(int number, Descriptor type) {
    if (!hasWarned) {
      hasWarned = true;
      warnings.once(
          "A Protobuf %s has the field number %d, which its descriptor lacks. Unknown fields are not stored. To store them, give the producer's protobuf.descriptor."
              .formatted(Text.quote(type.getFullName()), number));
    }
  }

  private void field(
      CodedInputStream in, int wireType, FieldDescriptor field, Draft message, int depth)
      throws IOException {
    if (wireType == WireFormat.WIRETYPE_LENGTH_DELIMITED && field.isPackable()) {
      int outer = in.pushLimit(in.readRawVarint32());
      while (in.getBytesUntilLimit() > 0) {
        elements(message, field).add("", scalar(in, field));
      }
      in.popLimit(outer);
    } else if (wireType != field.getLiteType().getWireType()) {
      throw ProtobufScalars.mismatch(field, "has the wire type " + wireType);
    } else if (field.getJavaType() != FieldDescriptor.JavaType.MESSAGE) {
      if (field.isRepeated()) {
        elements(message, field).add("", scalar(in, field));
      } else {
        set(message, field, scalar(in, field));
      }
    } else if (!field.isRepeated()) {
      Draft nested =
          message.slots[field.getIndex()] instanceof Draft earlier
              ? earlier
              : draft(field.getMessageType());
      set(message, field, nested(in, field, nested, depth));
    } else {
      Draft element = nested(in, field, draft(field.getMessageType()), depth);
      if (field.isMapField()) {
        elements(message, field).add(ValueText.of(ofEntry(element, 0)), ofEntry(element, 1));
      } else {
        elements(message, field).add("", value(element));
      }
    }
  }

  private Draft nested(CodedInputStream in, FieldDescriptor field, Draft message, int depth)
      throws IOException {
    if (field.getType() == FieldDescriptor.Type.GROUP) {
      merge(in, message, depth + 1);
      in.checkLastTagWas(field.getNumber() << 3 | WireFormat.WIRETYPE_END_GROUP);
    } else {
      int outer = in.pushLimit(in.readRawVarint32());
      merge(in, message, depth + 1);
      in.checkLastTagWas(0);
      in.popLimit(outer);
    }
    return message;
  }

  private Value scalar(CodedInputStream in, FieldDescriptor field) throws IOException {
    limits.countValue();
    return ProtobufScalars.read(in, field, meter);
  }

  private static Value.Members elements(Draft message, FieldDescriptor field) {
    if (message.slots[field.getIndex()] instanceof Value.Members elements) {
      return elements;
    }
    Value.Members elements = new Value.Members();
    message.slots[field.getIndex()] = elements;
    return elements;
  }

  private static void set(Draft message, FieldDescriptor field, Object content) {
    OneofDescriptor oneof = field.getContainingOneof();
    for (int i = 0; oneof != null && i < oneof.getFieldCount(); i++) {
      message.slots[oneof.getField(i).getIndex()] = null;
    }
    message.slots[field.getIndex()] = content;
  }

  private Value value(Draft message) throws IOException {
    Value.Members members = new Value.Members();
    for (int i = 0; i < message.slots.length; i++) {
      FieldDescriptor field = message.type.getField(i);
      if (message.slots[i] != null || !field.hasPresence()) {
        members.add(field.getName(), content(field, message.slots[i]));
      } else if (field.isRequired()) {
        throw new IOException("the required field " + Text.quote(field.getName()) + " is missing");
      }
    }
    Value value = members.as(Value.Kind.OBJECT);
    return switch (message.type.getFile().getName()) {
      case "google/protobuf/timestamp.proto" ->
          Value.ofTime(
              Instant.ofEpochSecond(value.get("seconds").number, value.get("nanos").number));
      case "google/protobuf/wrappers.proto", "google/protobuf/struct.proto" -> {
        Value only = value.first();
        yield only == null || only.name.equals("null_value") ? Value.ofNull() : only.copy();
      }
      case "confluent/type/decimal.proto" -> {
        byte[] unscaled = value.get("value").bytes();
        yield Value.ofDecimal(
            unscaled.length == 0
                ? BigDecimal.ZERO
                : Numbers.decimal(unscaled, (int) value.get("scale").number),
            ColumnType.WIDE_DECIMAL);
      }
      default -> value;
    };
  }

  private Value ofEntry(Draft entry, int index) throws IOException {
    return content(entry.type.getField(index), entry.slots[index]);
  }

  private Value content(FieldDescriptor field, @Nullable Object slot) throws IOException {
    if (slot instanceof Value scalar) {
      return scalar;
    } else if (slot instanceof Draft message) {
      return value(message);
    }
    limits.countValue();
    if (field.isRepeated()) {
      Value.Members elements = slot == null ? new Value.Members() : (Value.Members) slot;
      return field.isMapField()
          ? RepeatedKeys.refuseIn(elements.as(Value.Kind.OBJECT))
          : elements.as(Value.Kind.ARRAY);
    }
    return field.getJavaType() == FieldDescriptor.JavaType.MESSAGE
        ? value(draft(field.getMessageType()))
        : ProtobufScalars.zero(field);
  }
}
