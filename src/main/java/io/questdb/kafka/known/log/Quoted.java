package io.questdb.kafka.known.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Text between double quotes, in which a backslash escapes. */
final class Quoted {
  private static final String SHORT = "abfnrtv\\\"'/";
  private static final String MEANT = "\7\b\f\n\r\t\13\\\"'/";

  /** An escape of Go's or JSON's, or a backslash that starts none. Bytes come in runs. */
  private static final Pattern ESCAPE =
      Pattern.compile(
          """
          (?<bytes> (?: \\\\x\\p{XDigit}{2} )++ | (?: \\\\[0-3][0-7]{2} )++ )
          | \\\\ (?: (?<code> u\\p{XDigit}{4} | U00(?:0\\p{XDigit}|10)\\p{XDigit}{4} ) | (?<short> [abfnrtv\\\\"'/] ) )?
          """,
          Pattern.COMMENTS);

  private Quoted() {}

  /** The index of the closing quote, or -1. */
  static int end(String text, int from, int to) {
    for (int at = from; at < to; at += text.charAt(at) == '\\' ? 2 : 1) {
      if (text.charAt(at) == '"') {
        return at;
      }
    }
    return -1;
  }

  /** Text with any other escape, such as a Windows path, was not escaped and stays as it is. */
  static String unescapeGo(String text, int from, int to) {
    CharBuffer plain = CharBuffer.allocate(to - from);
    int done = from;
    for (Matcher escape = ESCAPE.matcher(text).region(from, to);
        escape.find();
        done = escape.end()) {
      plain.put(text, done, escape.start());
      if (escape.start("short") >= 0) {
        plain.put(MEANT.charAt(SHORT.indexOf(escape.group("short"))));
      } else if (escape.start("code") >= 0) {
        plain.put(Character.toChars(Integer.parseInt(escape.group("code").substring(1), 16)));
      } else if (escape.start("bytes") >= 0) {
        decode(text, escape.start(), escape.end(), plain);
      } else {
        return text.substring(from, to);
      }
    }
    return plain.put(text, done, to).flip().toString();
  }

  /** RFC 5424 escapes three characters. Any other backslash is itself. */
  static String unescapeSyslog(String text, int from, int to) {
    CharBuffer plain = CharBuffer.allocate(to - from);
    for (int at = from; at < to; at++) {
      if (text.charAt(at) == '\\' && "\"\\]".indexOf(text.charAt(at + 1)) >= 0) {
        at++;
      }
      plain.put(text.charAt(at));
    }
    return plain.flip().toString();
  }

  /** Bytes that are no UTF-8 stay escaped, since a column holds only text. */
  private static void decode(String text, int from, int to, CharBuffer plain) {
    boolean hex = text.charAt(from + 1) == 'x';
    ByteBuffer bytes = ByteBuffer.allocate((to - from) / 4);
    for (int at = from; at < to; at += 4) {
      bytes.put((byte) Integer.parseInt(text, at + (hex ? 2 : 1), at + 4, hex ? 16 : 8));
    }
    if (UTF_8.newDecoder().decode(bytes.flip(), plain, true).isError()) {
      plain.put(text, from + 4 * bytes.position(), to);
    }
  }
}
