package io.questdb.kafka.known.proto;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.WireFormat;
import io.questdb.kafka.value.ParseLimits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.LongStream;

/** Looks each field up in the bytes, so that a batch takes no heap but that of its rows. */
final class WireProto implements Proto {
  /** This many numbers take the heap of one value while their array is built. */
  private static final int NUMBERS_PER_VALUE = 4;

  private final byte[] bytes;
  private final int from;
  private final int to;
  private final WireStrings strings;
  private final ParseLimits limits;

  /** A bit for each field number that occurs. Those past 63 share one. */
  private final long present;

  private final long repeated;

  WireProto(byte[] bytes, int from, int to, WireStrings strings, ParseLimits limits) {
    this.bytes = bytes;
    this.from = from;
    this.to = to;
    this.strings = strings;
    this.limits = limits;
    long once = 0;
    long twice = 0;
    for (WireCursor in = new WireCursor(bytes, from, to); in.hasMore(); ) {
      in.next();
      twice |= once & bit(in.number);
      once |= bit(in.number);
    }
    present = once;
    repeated = twice;
  }

  boolean hasFieldAfter(int number) {
    return present >>> (number + 1) != 0;
  }

  private static long bit(int number) {
    return 1L << Math.min(number, Long.SIZE - 1);
  }

  @Override
  public boolean has(ProtoField field) {
    return (present & bit(field.number())) != 0;
  }

  @Override
  public boolean hasOtherThan(ProtoField... known) {
    long others = present;
    for (ProtoField field : known) {
      others &= ~bit(field.number());
    }
    return others != 0;
  }

  @Override
  public long whole(ProtoField field) {
    return has(field) ? decode(field, only(field).bits) : 0;
  }

  @Override
  public double real(ProtoField field) {
    long bits = whole(field);
    return field.type() == WireFormat.FieldType.FLOAT
        ? Float.intBitsToFloat((int) bits)
        : Double.longBitsToDouble(bits);
  }

  @Override
  public String text(ProtoField field) {
    return has(field) ? text(field, only(field)) : "";
  }

  private String text(ProtoField field, WireCursor in) {
    return strings.read(field, bytes, in.start(), in.at);
  }

  @Override
  public byte[] bytes(ProtoField field) {
    if (!has(field)) {
      return new byte[0];
    }
    WireCursor in = only(field);
    return Arrays.copyOfRange(bytes, in.start(), in.at);
  }

  @Override
  public Proto message(ProtoField field) {
    return has(field) ? message(only(field)) : new WireProto(bytes, 0, 0, strings, limits);
  }

  private Proto message(WireCursor in) {
    return new WireProto(bytes, in.start(), in.at, strings, limits);
  }

  @Override
  public void forEach(ProtoField field, Consumer<Proto> action) {
    for (WireCursor in = cursor(field); find(in, field); ) {
      action.accept(message(checked(in, field)));
    }
  }

  @Override
  public long[] wholes(ProtoField field) {
    LongStream.Builder numbers = LongStream.builder();
    int count = 0;
    for (WireCursor in = cursor(field); find(in, field); ) {
      if (in.wireType != WireFormat.WIRETYPE_LENGTH_DELIMITED) {
        add(numbers, ++count, decode(field, checked(in, field).bits));
        continue;
      }
      for (WireCursor packed = new WireCursor(bytes, in.start(), in.at); packed.hasMore(); ) {
        add(numbers, ++count, decode(field, packed.read(field.type().getWireType())));
      }
    }
    return numbers.build().toArray();
  }

  private void add(LongStream.Builder numbers, int count, long number) {
    if (count % NUMBERS_PER_VALUE == 0) {
      limits.countValue();
    }
    numbers.add(number);
  }

  @Override
  public double[] reals(ProtoField field) {
    return LongStream.of(wholes(field)).mapToDouble(Double::longBitsToDouble).toArray();
  }

  @Override
  public List<String> texts(ProtoField field) {
    List<String> texts = new ArrayList<>();
    for (WireCursor in = cursor(field); find(in, field); ) {
      limits.countValue();
      texts.add(text(field, checked(in, field)));
    }
    return texts;
  }

  private WireCursor cursor(ProtoField field) {
    return new WireCursor(bytes, has(field) ? from : to, to);
  }

  /** No producer sends a single field twice, so that shows a message of another schema. */
  private WireCursor only(ProtoField field) {
    if ((repeated & bit(field.number())) != 0) {
      throw field.misfit("comes twice");
    }
    WireCursor in = cursor(field);
    find(in, field);
    return checked(in, field);
  }

  private static boolean find(WireCursor in, ProtoField field) {
    while (in.hasMore()) {
      in.next();
      if (in.number == field.number()) {
        return true;
      }
    }
    return false;
  }

  private static WireCursor checked(WireCursor in, ProtoField field) {
    if (in.wireType != field.type().getWireType()) {
      throw field.misfit("has the wire type " + in.wireType);
    }
    return in;
  }

  private static long decode(ProtoField field, long bits) {
    return switch (field.type()) {
      case SINT32 -> CodedInputStream.decodeZigZag32((int) bits);
      case SINT64 -> CodedInputStream.decodeZigZag64(bits);
      default -> bits;
    };
  }
}
