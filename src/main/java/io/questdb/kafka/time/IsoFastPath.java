package io.questdb.kafka.time;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * The short cut for {@code 2026-01-31T09:30:00.123Z} and its closest relatives. Nearly every
 * message has that form, and DateTimeFormatter would cost more than the rest of the row.
 */
final class IsoFastPath {
  private static final int CLOCK_END = "2026-01-31T09:30:00".length();

  private int lastDate = 19700101;
  private long lastEpochDay;

  /** Null for any other form. */
  @Nullable Instant parse(String text, Zones zones) {
    if (text.length() < CLOCK_END
        || text.charAt(4) != '-'
        || text.charAt(7) != '-'
        || (text.charAt(10) != 'T' && text.charAt(10) != ' ')
        || text.charAt(13) != ':'
        || text.charAt(16) != ':') {
      return null;
    }
    int century = pair(text, 0, 99);
    int year = pair(text, 2, 99);
    int month = pair(text, 5, 12);
    int day = pair(text, 8, 31);
    int hour = pair(text, 11, 23);
    int minute = pair(text, 14, 59);
    int second = pair(text, 17, 59);
    if ((century | year | month | day | hour | minute | second) < 0) {
      return null;
    }
    int at = CLOCK_END;
    int nanos = 0;
    if (at < text.length()
        && (text.charAt(at) == '.'
            || (text.charAt(at) == ','
                && at + 1 < text.length()
                && isDigit(text.charAt(at + 1))))) {
      int weight = 100_000_000;
      for (at++; at < text.length() && weight > 0 && isDigit(text.charAt(at)); at++, weight /= 10) {
        nanos += (text.charAt(at) - '0') * weight;
      }
    }
    long local =
        epochDay(century * 100 + year, month, day) * 86_400 + hour * 3600L + minute * 60L + second;
    if (at == text.length()) {
      return zones.resolve(LocalDateTime.ofEpochSecond(local, nanos, ZoneOffset.UTC), zones.home);
    }
    ZoneOffset offset =
        Zones.plainOffset(text, text.charAt(at) == ' ' && at + 1 < text.length() ? at + 1 : at);
    return offset == null ? null : Instant.ofEpochSecond(local - offset.getTotalSeconds(), nanos);
  }

  private long epochDay(int year, int month, int day) {
    int date = year * 10_000 + month * 100 + day;
    if (date != lastDate) {
      lastEpochDay = LocalDate.of(year, month, day).toEpochDay();
      lastDate = date;
    }
    return lastEpochDay;
  }

  /** Two digits, or -1. */
  private static int pair(String text, int at, int max) {
    char tens = text.charAt(at);
    char ones = text.charAt(at + 1);
    int value = (tens - '0') * 10 + ones - '0';
    return isDigit(tens) && isDigit(ones) && value <= max ? value : -1;
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
