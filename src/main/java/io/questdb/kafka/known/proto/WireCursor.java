package io.questdb.kafka.known.proto;

import com.google.protobuf.WireFormat;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Steps through a message's fields. A CodedInputStream for each look would double a row's cost. */
final class WireCursor {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final byte[] bytes;
  private final int end;

  int number;
  int wireType;

  /** The bits of a numeric field, or the length of any other. */
  long bits;

  /** The end of the field that was read last. */
  int at;

  WireCursor(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    at = from;
    end = to;
  }

  boolean hasMore() {
    return at < end;
  }

  void next() {
    long tag = varint();
    if (tag >>> 3 == 0 || tag >>> Integer.SIZE != 0) {
      throw damaged();
    }
    number = (int) (tag >>> 3);
    wireType = (int) tag & 7;
    bits = read(wireType);
  }

  long read(int type) {
    return switch (type) {
      case WireFormat.WIRETYPE_VARINT -> varint();
      case WireFormat.WIRETYPE_FIXED64 -> (long) LONG.get(bytes, skip(Long.BYTES));
      case WireFormat.WIRETYPE_FIXED32 ->
          Integer.toUnsignedLong((int) INT.get(bytes, skip(Integer.BYTES)));
      case WireFormat.WIRETYPE_LENGTH_DELIMITED -> {
        long length = varint();
        skip(length);
        yield length;
      }
      default -> throw damaged();
    };
  }

  /** Where the content of a field that has a length starts. */
  int start() {
    return at - (int) bits;
  }

  private long varint() {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE && at < end; shift += 7) {
      byte next = bytes[at++];
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw damaged();
  }

  private int skip(long length) {
    if (length < 0 || length > end - at) {
      throw damaged();
    }
    at += (int) length;
    return at - (int) length;
  }

  private static IllegalArgumentException damaged() {
    return new IllegalArgumentException("it is cut short, damaged or no Protobuf");
  }
}
