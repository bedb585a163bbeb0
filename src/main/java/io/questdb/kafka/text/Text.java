package io.questdb.kafka.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Users' text in messages: short, on one line, and with a suggestion where it is misspelt. */
public final class Text {
  private static final int MAX_QUOTED = 100;

  private Text() {}

  public static String quote(String text) {
    return '"' + oneLine(text, MAX_QUOTED) + '"';
  }

  public static String oneLine(String text, int maxLength) {
    StringBuilder line = new StringBuilder();
    text.codePoints()
        .limit(maxLength)
        .forEach(c -> line.append(isPrintable(c) ? Character.toString(c) : escape(c)));
    return text.codePointCount(0, text.length()) > maxLength ? line + "..." : line.toString();
  }

  /** The closest of the candidates that is at most two edits away, whatever the letter case. */
  public static Optional<String> nearest(String word, Collection<String> candidates) {
    String lower = word.toLowerCase(Locale.ROOT);
    return candidates.stream()
        .filter(c -> Math.abs(c.length() - lower.length()) <= 2 && edits(lower, c) <= 2)
        .min(Comparator.comparingInt(c -> edits(lower, c)));
  }

  private static int edits(String a, String b) {
    int[][] d = new int[a.length() + 1][b.length() + 1];
    for (int i = 0; i <= a.length(); i++) {
      for (int j = 0; j <= b.length(); j++) {
        if (i == 0 || j == 0) {
          d[i][j] = i + j;
        } else {
          int replaced = d[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
          d[i][j] = Math.min(replaced, Math.min(d[i - 1][j], d[i][j - 1]) + 1);
        }
      }
    }
    return d[a.length()][b.length()];
  }

  private static boolean isPrintable(int c) {
    int type = Character.getType(c);
    return type != Character.CONTROL
        && type != Character.SURROGATE
        && type != Character.LINE_SEPARATOR
        && type != Character.PARAGRAPH_SEPARATOR;
  }

  private static String escape(int c) {
    return String.format(Locale.ROOT, "\\u%04x", c);
  }

  /** For a command that is to be pasted. */
  public static String shellWord(String text) {
    return text.matches("[\\w./:@=,+-]+")
        ? text
        : "'" + oneLine(text, 1000).replace("'", "'\\''") + "'";
  }
}
