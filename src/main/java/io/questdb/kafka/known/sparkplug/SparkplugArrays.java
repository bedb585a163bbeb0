package io.questdb.kafka.known.sparkplug;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.format.TextMeter;
import io.questdb.kafka.known.row.Row;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;

/** Unpacks the bytes of a Sparkplug array. */
final class SparkplugArrays {
  private SparkplugArrays() {}

  static Value of(SparkplugType element, byte[] bytes, ParseLimits limits) {
    ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    Row array = new Row(limits);
    if (element == SparkplugType.Boolean) {
      booleans(in, array);
    } else if (element == SparkplugType.String) {
      strings(in, array, new TextMeter(limits));
    } else if (bytes.length % element.width != 0) {
      throw cutShort();
    } else {
      while (in.hasRemaining()) {
        array.add(number(element, in));
      }
    }
    return array.array();
  }

  private static Value number(SparkplugType type, ByteBuffer in) {
    return switch (type) {
      case Float -> Value.ofFloat(in.getFloat());
      case Double -> Value.ofDouble(in.getDouble(), null);
      case Int8, UInt8 -> type.integer(Byte.toUnsignedLong(in.get()));
      case Int16, UInt16 -> type.integer(Short.toUnsignedLong(in.getShort()));
      case Int32, UInt32 -> type.integer(Integer.toUnsignedLong(in.getInt()));
      default -> type.integer(in.getLong());
    };
  }

  /** Their number, and then a bit for each, from the top of each byte. */
  private static void booleans(ByteBuffer in, Row array) {
    int count = in.remaining() < Integer.BYTES ? -1 : in.getInt();
    if (count < 0 || count > (long) Byte.SIZE * in.remaining()) {
      throw cutShort();
    }
    for (int i = 0; i < count; i++) {
      array.add(
          Value.ofBoolean(
              (in.get(Integer.BYTES + i / Byte.SIZE) & (0x80 >> (i % Byte.SIZE))) != 0));
    }
  }

  /** A zero ends each. */
  private static void strings(ByteBuffer in, Row array, TextMeter meter) {
    String all;
    try {
      all = UTF_8.newDecoder().decode(in).toString();
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("an array of strings is not UTF-8", e);
    }
    for (int start = 0, end; start < all.length(); start = end + 1) {
      end = all.indexOf(0, start);
      if (end < 0) {
        throw cutShort();
      }
      array.add(Value.ofText(meter.count(all.substring(start, end)), null));
    }
  }

  private static IllegalArgumentException cutShort() {
    return new IllegalArgumentException("an array is cut short");
  }
}
