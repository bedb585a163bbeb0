package io.questdb.kafka.ilp;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing buffer of line protocol. */
final class IlpBuffer {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle DOUBLES =
      MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);
  private static final boolean[] ESCAPED_IN_WORD = escaped(" ,=\"\\\n\r\0");
  private static final boolean[] ESCAPED_IN_STRING = escaped("\"\\\n\r");
  private static final int LONGEST_NUMBER = 20;

  /** Up to this length, copying ASCII by hand is quicker than having the JDK encode it. */
  private static final int SHORT_TEXT = 32;

  private static final int INITIAL_BYTES = 256;
  private static final int MAX_KEPT_BYTES = 256 << 10;

  private byte[] bytes = new byte[INITIAL_BYTES];
  private int size;

  byte[] bytes() {
    return bytes;
  }

  int size() {
    return size;
  }

  void clear() {
    size = 0;
    if (bytes.length > MAX_KEPT_BYTES) {
      bytes = new byte[INITIAL_BYTES];
    }
  }

  void truncate(int length) {
    size = length;
  }

  byte[] copy() {
    return Arrays.copyOf(bytes, size);
  }

  /** A table's name, or with its separators a column's, ready to be copied into each row. */
  static byte[] encode(String before, String name, String after) {
    return new IlpBuffer().ascii(before).word(name).ascii(after).copy();
  }

  IlpBuffer put(int b) {
    reserve(1);
    bytes[size++] = (byte) b;
    return this;
  }

  IlpBuffer put(byte[] source, int from, int to) {
    reserve(to - from);
    System.arraycopy(source, from, bytes, size, to - from);
    size += to - from;
    return this;
  }

  IlpBuffer put(byte[] source) {
    return put(source, 0, source.length);
  }

  IlpBuffer ascii(String text) {
    return put(text.getBytes(StandardCharsets.US_ASCII));
  }

  IlpBuffer digits(long number) {
    reserve(LONGEST_NUMBER);
    size = NumberOutput.outputLong(number, bytes, size);
    return this;
  }

  void binaryInt(int number) {
    reserve(Integer.BYTES);
    INTS.set(bytes, size, number);
    size += Integer.BYTES;
  }

  void binaryDouble(double number) {
    reserve(Double.BYTES);
    DOUBLES.set(bytes, size, number);
    size += Double.BYTES;
  }

  /** A name or a symbol. */
  IlpBuffer word(String text) {
    return text(text, ESCAPED_IN_WORD);
  }

  void word(byte[] utf8, int length) {
    text(utf8, length, ESCAPED_IN_WORD);
  }

  void string(byte[] utf8, int length) {
    put('"').text(utf8, length, ESCAPED_IN_STRING).put('"');
  }

  void string(String text) {
    put('"').text(text, ESCAPED_IN_STRING).put('"');
  }

  private IlpBuffer text(String text, boolean[] escaped) {
    int length = text.length();
    if (length > SHORT_TEXT) {
      return anyText(text, escaped);
    }
    reserve(length);
    byte[] target = bytes;
    int start = size;
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      if (c > 0x7f || escaped[c]) {
        return anyText(text, escaped);
      }
      target[start + i] = (byte) c;
    }
    size = start + length;
    return this;
  }

  private IlpBuffer anyText(String text, boolean[] escaped) {
    byte[] utf8 = text.getBytes(StandardCharsets.UTF_8);
    return text(utf8, utf8.length, escaped);
  }

  private IlpBuffer text(byte[] utf8, int length, boolean[] escaped) {
    int copied = 0;
    for (int i = 0; i < length; i++) {
      if (escaped[utf8[i] & 0xff]) {
        put(utf8, copied, i).put('\\');
        copied = i;
      }
    }
    return put(utf8, copied, length);
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, bytes.length + (bytes.length >> 1)));
    }
  }

  private static boolean[] escaped(String characters) {
    boolean[] table = new boolean[256];
    characters.chars().forEach(c -> table[c] = true);
    return table;
  }
}
