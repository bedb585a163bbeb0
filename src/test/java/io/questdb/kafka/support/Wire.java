package io.questdb.kafka.support;

import com.google.protobuf.ByteString;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnknownFieldSet.Field;

/** Protobuf by its field numbers, for messages that no library here writes. */
public final class Wire {
  private Wire() {}

  /** Numbers and values in turn: an integer as a varint, a double, text, or a message's bytes. */
  public static byte[] of(Object... fields) {
    UnknownFieldSet.Builder message = UnknownFieldSet.newBuilder();
    for (int i = 0; i < fields.length; i += 2) {
      Object value = fields[i + 1];
      Field.Builder field = Field.newBuilder();
      if (value instanceof Double real) {
        field.addFixed64(Double.doubleToRawLongBits(real));
      } else if (value instanceof Number whole) {
        field.addVarint(whole.longValue());
      } else {
        field.addLengthDelimited(
            value instanceof String text
                ? ByteString.copyFromUtf8(text)
                : ByteString.copyFrom((byte[]) value));
      }
      message.mergeField((Integer) fields[i], field.build());
    }
    return message.build().toByteArray();
  }

  /** For a field of the type sint32 or sint64. */
  public static long signed(long number) {
    return CodedOutputStream.encodeZigZag64(number);
  }
}
