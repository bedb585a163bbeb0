package io.questdb.kafka.row;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A growing buffer of line protocol. Rows are encoded here and not by the client's Sender, which
 * stores emoji as {@code ??}, checks and escapes each name again for each cell, and cannot drop one
 * row from a refused request.
 */
final class Lines {
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle DOUBLES =
      MethodHandles.byteArrayViewVarHandle(double[].class, ByteOrder.LITTLE_ENDIAN);
  private static final boolean[] ESCAPED_IN_WORD = escaped(" ,=\"\\\n\r\0");
  private static final boolean[] ESCAPED_IN_STRING = escaped("\"\\\n\r");
  private static final int LONGEST_NUMBER = 20;

  private byte[] bytes = new byte[256];
  private int size;

  byte[] bytes() {
    return bytes;
  }

  int size() {
    return size;
  }

  void clear() {
    size = 0;
  }

  byte[] copy() {
    return Arrays.copyOf(bytes, size);
  }

  /** A table's name, or with its separators a column's, ready to be copied into each row. */
  static byte[] encode(String before, String name, String after) {
    return new Lines().ascii(before).word(name).ascii(after).copy();
  }

  Lines put(int b) {
    reserve(1);
    bytes[size++] = (byte) b;
    return this;
  }

  Lines put(byte[] source, int from, int to) {
    reserve(to - from);
    System.arraycopy(source, from, bytes, size, to - from);
    size += to - from;
    return this;
  }

  Lines put(byte[] source) {
    return put(source, 0, source.length);
  }

  Lines ascii(String text) {
    return put(text.getBytes(StandardCharsets.US_ASCII));
  }

  Lines digits(long number) {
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
  Lines word(String text) {
    return text(text, ESCAPED_IN_WORD);
  }

  void string(String text) {
    put('"').text(text, ESCAPED_IN_STRING).put('"');
  }

  private Lines text(String text, boolean[] escaped) {
    int length = text.length();
    reserve(length);
    byte[] target = bytes;
    int start = size;
    for (int i = 0; i < length; i++) {
      char c = text.charAt(i);
      if (c >= escaped.length || escaped[c]) {
        return anyText(text, escaped);
      }
      target[start + i] = (byte) c;
    }
    size = start + length;
    return this;
  }

  private Lines anyText(String text, boolean[] escaped) {
    for (int i = 0; i < text.length(); i++) {
      // getBytes would write a question mark.
      if (Character.isSurrogate(text.charAt(i))
          && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
        throw new Misfit("the text holds half of a surrogate pair, which is no character");
      }
    }
    for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
      if (b >= 0 && escaped[b]) {
        put('\\');
      }
      put(b);
    }
    return this;
  }

  private void reserve(int more) {
    if (more > bytes.length - size) {
      bytes = Arrays.copyOf(bytes, Math.max(size + more, bytes.length + (bytes.length >> 1)));
    }
  }

  private static boolean[] escaped(String characters) {
    boolean[] table = new boolean[128];
    characters.chars().forEach(c -> table[c] = true);
    return table;
  }
}
