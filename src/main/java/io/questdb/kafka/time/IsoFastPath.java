package io.questdb.kafka.time;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The short cut for {@code 2026-01-31T09:30:00.123Z} and its closest relatives. Nearly every
 * message has that form, and DateTimeFormatter would cost more than the rest of the row.
 */
final class IsoFastPath {
  private static final int MINUTE_END = "2026-01-31T09:30:".length();
  private static final int CLOCK_END = MINUTE_END + 2;
  private static final int FRACTION_END = CLOCK_END + ".123456789".length();

  /** The start of the text in hand. An array is much quicker to read than a string. */
  private final char[] chars = new char[FRACTION_END];

  /** A time most likely has the minute of the one before. */
  private final char[] lastMinute = "1970-01-01T00:00:".toCharArray();

  private long lastMinuteInSeconds;

  /** Null for any other form. */
  @Nullable Instant parse(String text, Zones zones) {
    int end = Math.min(text.length(), FRACTION_END);
    if (end < CLOCK_END) {
      return null;
    }
    text.getChars(0, end, chars, 0);
    int second = pair(MINUTE_END, 59);
    if (second < 0
        || (!Arrays.equals(chars, 0, MINUTE_END, lastMinute, 0, MINUTE_END) && !readMinute())) {
      return null;
    }
    int at = CLOCK_END;
    int nanos = 0;
    if (at < end
        && (chars[at] == '.' || (chars[at] == ',' && at + 1 < end && isDigit(chars[at + 1])))) {
      int weight = 100_000_000;
      for (at++; at < end && isDigit(chars[at]); at++, weight /= 10) {
        nanos += (chars[at] - '0') * weight;
      }
    }
    long local = lastMinuteInSeconds + second;
    if (at == text.length()) {
      return zones.resolve(LocalDateTime.ofEpochSecond(local, nanos, ZoneOffset.UTC), zones.home);
    }
    ZoneOffset offset =
        Zones.plainOffset(text, text.charAt(at) == ' ' && at + 1 < text.length() ? at + 1 : at);
    return offset == null ? null : Instant.ofEpochSecond(local - offset.getTotalSeconds(), nanos);
  }

  private boolean readMinute() {
    int century = pair(0, 99);
    int year = pair(2, 99);
    int month = pair(5, 12);
    int day = pair(8, 31);
    int hour = pair(11, 23);
    int minute = pair(14, 59);
    if ((century | year | month | day | hour | minute) < 0
        || chars[4] != '-'
        || chars[7] != '-'
        || (chars[10] != 'T' && chars[10] != ' ')
        || chars[13] != ':'
        || chars[16] != ':') {
      return false;
    }
    long days = LocalDate.of(century * 100 + year, month, day).toEpochDay();
    lastMinuteInSeconds = days * 86_400 + hour * 3600L + minute * 60L;
    System.arraycopy(chars, 0, lastMinute, 0, MINUTE_END);
    return true;
  }

  /** Two digits, or -1. */
  private int pair(int at, int max) {
    int value = (chars[at] - '0') * 10 + chars[at + 1] - '0';
    return isDigit(chars[at]) && isDigit(chars[at + 1]) && value <= max ? value : -1;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
