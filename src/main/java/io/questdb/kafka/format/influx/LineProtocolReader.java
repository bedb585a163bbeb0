package io.questdb.kafka.format.influx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Guess;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Reads InfluxDB line protocol: {@code measurement,tag=value field=value time}. As in InfluxDB, a
 * backslash escapes only what needs it, so that {@code C:\Users} stays what it is.
 */
public final class LineProtocolReader {
  private static final boolean[] ENDS_MEASUREMENT = marks(", \r\n");
  private static final boolean[] ENDS_KEY = marks(",= \r\n");
  private static final boolean[] ENDS_STRING = marks("\"");
  private static final String ESCAPED_IN_MEASUREMENT = ", \r\n";
  private static final String ESCAPED_IN_NAME = ",= \r\n";
  private static final String ESCAPED_IN_STRING = "\"\\\r\n";
  private static final byte[] NO_BYTES = {};
  private static final int KNOWN_NAMES = 512;
  private static final int MAX_KNOWN_LENGTH = 64;

  /** A line's time is a number in units that the options decide. */
  public record Line(String measurement, Value tagsAndFields, @Nullable Value time) {}

  private final ParseLimits limits;

  /** Names repeat in every line. Finding their Strings again saves making and hashing new ones. */
  private final @Nullable String[] names = new String[KNOWN_NAMES];

  private byte[] bytes = NO_BYTES;
  private int at;
  private int lineStart;

  public LineProtocolReader(ParseLimits limits) {
    this.limits = limits;
  }

  public void read(byte[] message, Consumer<Line> lines) {
    bytes = message;
    try {
      readLines(lines);
    } finally {
      bytes = NO_BYTES;
    }
  }

  private void readLines(Consumer<Line> lines) {
    boolean bom =
        bytes.length >= 3
            && bytes[0] == (byte) 0xef
            && bytes[1] == (byte) 0xbb
            && bytes[2] == (byte) 0xbf;
    for (at = bom ? 3 : 0; at < bytes.length; ) {
      if (peek() == '#') {
        skipToLineEnd();
      } else if (atLineEnd() || peek() == ' ' || peek() == '\t') {
        at++;
      } else {
        lines.accept(line());
      }
    }
  }

  private Line line() {
    lineStart = at;
    limits.countValue();
    String measurement = text(ENDS_MEASUREMENT, ESCAPED_IN_MEASUREMENT, true);
    if (measurement.isEmpty()) {
      throw malformed("it has no measurement", "");
    }
    Value.Members members = new Value.Members();
    boolean hasTags = peek() == ',';
    while (skip(',')) {
      String tag = key();
      String value = text(ENDS_MEASUREMENT, ESCAPED_IN_NAME, false);
      members.add(tag, value.isEmpty() ? Value.ofNull() : Value.ofText(value, ColumnType.SYMBOL));
    }
    skipSpaces();
    if (!hasTags || !(atLineEnd() || atTime())) {
      do {
        String field = key();
        members.add(field, skip('"') ? string(field) : literal(field));
      } while (skip(','));
      skipSpaces();
    }
    Value time = atLineEnd() ? null : time();
    skipSpaces();
    if (!atLineEnd()) {
      throw malformed("more follows its time", "");
    }
    return new Line(measurement, members.as(Value.Kind.OBJECT), time);
  }

  private String key() {
    limits.countValue();
    String key = text(ENDS_KEY, ESCAPED_IN_NAME, true);
    if (key.isEmpty() || !skip('=')) {
      throw malformed("expected name=value at " + Rejection.content(Text.quote(key)), "");
    }
    return key;
  }

  private Value string(String field) {
    String text = text(ENDS_STRING, ESCAPED_IN_STRING, false);
    if (!skip('"') || !(atLineEnd() || peek() == ',' || peek() == ' ')) {
      throw malformed(
          "the quotes of field " + Text.quote(field) + " do not enclose its value", field);
    }
    return Value.ofText(text, null);
  }

  private Value literal(String field) {
    int start = skipToken();
    Value value = LineProtocolLiterals.field(bytes, start, at);
    if (value == null) {
      throw malformed(
          "field %s has the value %s, which is no number, boolean or quoted text"
              .formatted(Text.quote(field), quote(start, at)),
          field);
    }
    return value;
  }

  private Value time() {
    int start = skipToken();
    Value time = LineProtocolLiterals.time(bytes, start, at);
    if (time == null) {
      throw malformed("its time " + quote(start, at) + " is no whole number", "");
    }
    return time;
  }

  /** QuestDB's clients write lines with tags alone. */
  private boolean atTime() {
    int end = at;
    while (end < bytes.length && bytes[end] >= '0' && bytes[end] <= '9') {
      end++;
    }
    return end > at && (end == bytes.length || bytes[end] <= ' ');
  }

  private String text(boolean[] ends, String escaped, boolean isName) {
    int start = at;
    int hash = 0;
    int end = start;
    for (; end < bytes.length; end++) {
      byte b = bytes[end];
      if (b < 0 || b == '\\') {
        return anyText(ends, escaped);
      } else if (ends[b]) {
        break;
      }
      hash = 31 * hash + b;
    }
    at = end;
    if (!isName || end - start > MAX_KNOWN_LENGTH) {
      return new String(bytes, start, end - start, ISO_8859_1);
    }
    String known = names[hash & (KNOWN_NAMES - 1)];
    if (known == null || !spells(known, start, end)) {
      known = new String(bytes, start, end - start, ISO_8859_1);
      names[hash & (KNOWN_NAMES - 1)] = known;
    }
    return known;
  }

  private boolean spells(String name, int start, int end) {
    int matched = 0;
    while (name.length() == end - start
        && matched < name.length()
        && name.charAt(matched) == bytes[start + matched]) {
      matched++;
    }
    return matched == name.length() && matched == end - start;
  }

  private String anyText(boolean[] ends, String escaped) {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    for (; at < bytes.length && (bytes[at] < 0 || !ends[bytes[at]]); at++) {
      if (bytes[at] == '\\' && at + 1 < bytes.length && escaped.indexOf(bytes[at + 1]) >= 0) {
        at++;
      }
      text.write(bytes[at]);
    }
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(text.toByteArray())).toString();
    } catch (CharacterCodingException e) {
      throw malformed("it is not UTF-8", "");
    }
  }

  /** Returns where the token starts. */
  private int skipToken() {
    int start = at;
    while (at < bytes.length && (bytes[at] < 0 || !ENDS_MEASUREMENT[bytes[at]])) {
      at++;
    }
    return start;
  }

  private int peek() {
    return at < bytes.length ? bytes[at] : '\n';
  }

  private boolean skip(char wanted) {
    boolean found = peek() == wanted;
    at += found ? 1 : 0;
    return found;
  }

  private void skipSpaces() {
    while (peek() == ' ') {
      at++;
    }
  }

  private void skipToLineEnd() {
    while (!atLineEnd()) {
      at++;
    }
  }

  private boolean atLineEnd() {
    return peek() == '\n' || peek() == '\r';
  }

  private String quote(int start, int end) {
    return Rejection.content(
        Text.quote(new String(bytes, start, Math.min(end - start, 500), UTF_8)));
  }

  private Rejection malformed(String problem, String field) {
    skipToLineEnd();
    boolean json = bytes[lineStart] == '{' || bytes[lineStart] == '[';
    String advice =
        json ? " For JSON, set value.format=json." : FormatAdvice.forBytes(bytes, Guess.INFLUX);
    return Rejection.Cause.MALFORMED
        .because(
            "The line " + quote(lineStart, at) + " is not line protocol: " + problem + "." + advice)
        .ofField(field);
  }

  private static boolean[] marks(String characters) {
    boolean[] table = new boolean[128];
    characters.chars().forEach(c -> table[c] = true);
    return table;
  }
}
