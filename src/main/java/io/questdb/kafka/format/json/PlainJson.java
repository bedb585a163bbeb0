package io.questdb.kafka.format.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberInput;
import com.google.protobuf.UnsafeByteOperations;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.util.Arrays;

/**
 * A cursor over a message's bytes, for the direct path. It reads strict JSON's plainest names, text
 * and numbers where they lie, since Jackson's copying and decoding was most of a row's cost. Other
 * values are Jackson's to read, and anything wrong throws {@link Message.Unread}.
 */
public final class PlainJson {
  /** The start of a value. An object is yet to be read, and so is any other value. */
  public enum Token {
    TEXT,
    WHOLE,
    FRACTION,
    TRUE,
    FALSE,
    NULL,
    OBJECT,
    OTHER
  }

  private static final int LONG_DIGITS = 19;
  private static final int LONGEST_NUMBER = 40;

  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);
  private static final byte[] NULL = "null".getBytes(UTF_8);
  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";

  /** The last text, as valid UTF-8 without its escapes. */
  public byte[] text = {};

  public int textLength;
  public long whole;
  public double fraction;

  private final ParseLimits limits;
  private final JsonReader jackson;
  private byte[] json = {};
  private int start;
  private int at;

  public PlainJson(ParseLimits limits) {
    this.limits = limits;
    jackson = new JsonReader(limits);
  }

  public void open(byte[] message) {
    json = message;
    at = 0;
    text = text.length < message.length ? new byte[message.length] : text;
  }

  public void expectEnd() {
    skipSpace();
    require(at == json.length);
  }

  /** Enters an object. False if it is empty. */
  public boolean firstMember(int depth) {
    limits.countValue();
    limits.checkDepth(depth);
    require(take('{'));
    return !take('}');
  }

  /** False at the object's end. */
  public boolean nextMember() {
    boolean more = take(',');
    require(more || take('}'));
    return more;
  }

  /** Reads the name if it has this {@link #spelling}. */
  public boolean takeName(byte[] spelling) {
    skipSpace();
    return take(spelling);
  }

  public String name() {

    require(next() == Token.TEXT);
    return string();
  }

  /** The bytes of the last {@link #name}, with its quotes. */
  public byte[] spelling() {
    return Arrays.copyOfRange(json, start, at);
  }

  public Token valueOfMember() {
    require(take(':'));
    return next();
  }

  private Token next() {
    int first = skipSpace();
    start = at;
    return switch (first) {
      case '"' -> readText() ? Token.TEXT : Token.OTHER;
      case '{' -> Token.OBJECT;
      case 't' -> take(TRUE) ? Token.TRUE : Token.OTHER;
      case 'f' -> take(FALSE) ? Token.FALSE : Token.OTHER;
      case 'n' -> take(NULL) ? Token.NULL : Token.OTHER;
      default -> readNumber();
    };
  }

  /** The last token's whole value, as {@link JsonReader} gives it. */
  public Value value(Token token, int depth) {
    if (token == Token.OBJECT || token == Token.OTHER) {
      return readPart(depth);
    }
    limits.countValue();
    return switch (token) {
      case TEXT -> Value.ofText(string(), null);
      case WHOLE -> Value.ofWhole(whole, null);
      case FRACTION ->
          Value.ofDouble(fraction, JsonReader.isExact(fraction, at - start) ? null : literal());
      case NULL -> Value.ofNull();
      default -> Value.ofBoolean(token == Token.TRUE);
    };
  }

  private Value readPart(int depth) {
    JsonReader.Part part = jackson.readPart(json, start, depth);
    if (part == null) {
      throw new Message.Unread();
    }
    at = part.end();
    return part.value();
  }

  private String string() {
    return new String(text, 0, textLength, UTF_8);
  }

  private boolean readText() {
    byte[] from = json;
    byte[] to = text;
    int length = 0;
    boolean isAscii = true;
    for (int i = at + 1; i < from.length; i++) {
      int b = from[i];
      if (b == '"') {
        textLength = length;
        at = i + 1;
        return isAscii || UnsafeByteOperations.unsafeWrap(to, 0, length).isValidUtf8();
      } else if (b == '\\' && byteAt(i + 1) == 'u') {
        int unit = hexUnit(i + 2);
        if (unit < 0 || Character.isSurrogate((char) unit)) {
          return false;
        }
        length = putUtf8(unit, length);
        i += "u0000".length();
        continue;
      } else if (b == '\\') {
        int escape = ESCAPES.indexOf(byteAt(++i));
        if (escape < 0) {
          return false;
        }
        b = ESCAPED.charAt(escape);
      } else if (b < ' ') {
        require(b < 0);
        isAscii = false;
      }
      to[length++] = (byte) b;
    }
    return false;
  }

  /** Negative unless four hexadecimal digits start there. */
  private int hexUnit(int from) {
    int unit = 0;
    for (int i = from; i < from + 4; i++) {
      unit = (unit << 4) | Character.digit(byteAt(i), 16);
    }
    return unit;
  }

  /** Returns the text's new length. */
  private int putUtf8(int unit, int length) {
    int end = length;
    if (unit >= 0x800) {
      text[end++] = (byte) (0xe0 | (unit >> 12));
      text[end++] = (byte) (0x80 | ((unit >> 6) & 0x3f));
    } else if (unit >= 0x80) {
      text[end++] = (byte) (0xc0 | (unit >> 6));
    }
    text[end] = (byte) (unit < 0x80 ? unit : 0x80 | (unit & 0x3f));
    return end + 1;
  }

  private Token readNumber() {
    boolean negative = byteAt(at) == '-';
    int first = negative ? ++at : at;
    whole = 0;
    int digits = readDigits();
    if (digits == 0 || digits > LONG_DIGITS || (digits > 1 && json[first] == '0')) {
      return Token.OTHER;
    }
    int decimals = 0;
    if (byteAt(at) == '.') {
      at++;
      decimals = readDigits();
      require(decimals > 0);
    }
    boolean hasExponent = readExponent();
    if (decimals == 0 && !hasExponent) {
      // Nineteen digits that are too many for a long have wrapped to a negative one.
      boolean fits = whole >= 0;
      whole = negative ? -whole : whole;
      return fits ? Token.WHOLE : Token.OTHER;
    } else if (hasExponent || digits + decimals > Numbers.EXACT_DIGITS) {
      require(at - start <= LONGEST_NUMBER);
      fraction = NumberInput.parseDouble(literal(), true);
    } else {
      fraction = Numbers.shortDecimal(negative, whole, decimals);
    }
    return Token.FRACTION;
  }

  private boolean readExponent() {
    if (byteAt(at) != 'e' && byteAt(at) != 'E') {
      return false;
    }
    at += byteAt(at + 1) == '-' || byteAt(at + 1) == '+' ? 2 : 1;
    require(readDigits() > 0);
    return true;
  }

  /** Appends them to the whole number, and returns their count. */
  private int readDigits() {
    int first = at;
    int i = first;
    long number = whole;
    for (int b = byteAt(i); b >= '0' && b <= '9'; b = byteAt(++i)) {
      number = number * 10 + (b - '0');
    }
    whole = number;
    at = i;
    return i - first;
  }

  private String literal() {
    return new String(json, start, at - start, ISO_8859_1);
  }

  private boolean take(char wanted) {
    boolean found = skipSpace() == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private boolean take(byte[] wanted) {
    int end = at + wanted.length;
    boolean found = end <= json.length && Arrays.equals(json, at, end, wanted, 0, wanted.length);
    at = found ? end : at;
    return found;
  }

  /** Returns the byte that follows. */
  private int skipSpace() {
    int b = byteAt(at);
    while (b <= ' ' && (b == ' ' || b == '\n' || b == '\r' || b == '\t')) {
      b = byteAt(++at);
    }
    return b;
  }

  private int byteAt(int index) {
    return index < json.length ? json[index] : 0;
  }

  private static void require(boolean isPlain) {
    if (!isPlain) {
      throw new Message.Unread();
    }
  }
}
