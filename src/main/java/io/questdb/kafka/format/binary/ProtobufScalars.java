package io.questdb.kafka.format.binary;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import io.questdb.kafka.format.TextMeter;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Value;
import java.io.IOException;
import java.util.Locale;

/** The values of Protobuf's fields that are not messages. */
final class ProtobufScalars {
  private ProtobufScalars() {}

  static Value read(CodedInputStream in, FieldDescriptor field, TextMeter meter)
      throws IOException {
    return switch (field.getType()) {
      case DOUBLE -> Value.ofDouble(in.readDouble(), null);
      case FLOAT -> Value.ofFloat(in.readFloat());
      case INT32 -> signed(varint32(in, field));
      case SINT32 -> signed(CodedInputStream.decodeZigZag32(varint32(in, field)));
      case SFIXED32 -> signed(in.readSFixed32());
      case INT64 -> signed(in.readInt64());
      case SINT64 -> signed(in.readSInt64());
      case SFIXED64 -> signed(in.readSFixed64());
      case UINT32 -> signed(Integer.toUnsignedLong(varint32(in, field)));
      case FIXED32 -> signed(Integer.toUnsignedLong(in.readFixed32()));
      case UINT64 -> Value.ofUnsigned(in.readUInt64(), ColumnType.LONG);
      case FIXED64 -> Value.ofUnsigned(in.readFixed64(), ColumnType.LONG);
      case BOOL -> Value.ofBoolean(in.readBool());
      case STRING -> Value.ofText(meter.count(in.readStringRequireUtf8()), null);
      case BYTES -> Value.ofBytes(meter.count(in.readByteArray()));
      case ENUM -> constant(field, varint32(in, field));
      case MESSAGE, GROUP -> throw new IllegalArgumentException(field.getName());
    };
  }

  /** What a producer means by leaving out a field that has no presence. */
  static Value zero(FieldDescriptor field) {
    return switch (field.getJavaType()) {
      case INT, LONG -> signed(0);
      case FLOAT, DOUBLE -> Value.ofDouble(0, null);
      case BOOLEAN -> Value.ofBoolean(false);
      case STRING -> Value.ofText("", null);
      case BYTE_STRING -> Value.ofBytes(new byte[0]);
      case ENUM -> constant(field, 0);
      case MESSAGE -> throw new IllegalArgumentException(field.getName());
    };
  }

  static IOException mismatch(FieldDescriptor field, String problem) {
    return new IOException(
        "field %s %s, which no %s has. Check protobuf.descriptor"
            .formatted(
                Text.quote(field.getName()),
                problem,
                field.getType().name().toLowerCase(Locale.ROOT)));
  }

  /** The library would cut a wider number down. Encoders write a negative one in 32 bits or 64. */
  private static int varint32(CodedInputStream in, FieldDescriptor field) throws IOException {
    long number = in.readRawVarint64();
    if (number < Integer.MIN_VALUE || number >= 1L << Integer.SIZE) {
      throw mismatch(field, "has a number of over 32 bits");
    }
    return (int) number;
  }

  private static Value signed(long number) {
    return Value.ofWhole(number, ColumnType.LONG);
  }

  private static Value constant(FieldDescriptor field, int number) {
    EnumValueDescriptor constant = field.getEnumType().findValueByNumber(number);
    return Value.ofText(
        constant == null ? Integer.toString(number) : constant.getName(), ColumnType.SYMBOL);
  }
}
