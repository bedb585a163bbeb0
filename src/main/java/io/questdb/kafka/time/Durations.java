package io.questdb.kafka.time;

import io.questdb.kafka.text.Text;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as options and arguments spell them. */
public final class Durations {
  private static final Pattern FORM =
      Pattern.compile("(\\d{1,6}) *([smhd])", Pattern.CASE_INSENSITIVE);

  private Durations() {}

  public static boolean isDuration(String text) {
    return FORM.matcher(text).matches();
  }

  public static Duration parse(String text) {
    Matcher parts = FORM.matcher(text);
    if (!parts.matches() || parts.group(2).equals("M")) {
      throw new IllegalArgumentException(
          Text.quote(text) + " is not a duration such as 90s, 15m, 6h or 30d");
    }
    return Duration.parse(
        (parts.group(2).equalsIgnoreCase("d") ? "P" : "PT") + parts.group(1) + parts.group(2));
  }

  /** In the largest unit that keeps it whole. */
  public static String format(Duration duration) {
    long seconds = duration.toSeconds();
    if (seconds % 3600 == 0) {
      return seconds % 86_400 == 0 ? seconds / 86_400 + "d" : seconds / 3600 + "h";
    }
    return seconds % 60 == 0 ? seconds / 60 + "m" : seconds + "s";
  }
}
