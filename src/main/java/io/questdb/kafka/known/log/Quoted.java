package io.questdb.kafka.known.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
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
  static int end(String text, int from) {
    for (int at = from; at < text.length(); at += text.charAt(at) == '\\' ? 2 : 1) {
      if (text.charAt(at) == '"') {
        return at;
      }
    }
    return -1;
  }

  /** Text with any other escape, such as a Windows path, was not escaped and stays as it is. */
  static String unescapeGo(String text) {
    if (text.indexOf('\\') < 0) {
      return text;
    }
    StringBuilder plain = new StringBuilder(text.length());
    int done = 0;
    for (Matcher escape = ESCAPE.matcher(text); escape.find(); done = escape.end()) {
      plain.append(text, done, escape.start());
      if (escape.group("short") != null) {
        plain.append(MEANT.charAt(SHORT.indexOf(escape.group("short"))));
      } else if (escape.group("code") != null) {
        plain.appendCodePoint(Integer.parseInt(escape.group("code").substring(1), 16));
      } else if (escape.group("bytes") != null) {
        plain.append(decode(escape.group("bytes")));
      } else {
        return text;
      }
    }
    return plain.append(text, done, text.length()).toString();
  }

  /** Bytes that are no UTF-8 stay escaped, since a column holds only text. */
  private static String decode(String escapes) {
    boolean hex = escapes.charAt(1) == 'x';
    ByteBuffer bytes = ByteBuffer.allocate(escapes.length() / 4);
    for (int at = 0; at < escapes.length(); at += 4) {
      bytes.put((byte) Integer.parseInt(escapes, at + (hex ? 2 : 1), at + 4, hex ? 16 : 8));
    }
    try {
      return UTF_8.newDecoder().decode(bytes.flip()).toString();
    } catch (CharacterCodingException e) {
      return escapes;
    }
  }
}
