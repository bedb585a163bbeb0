package io.questdb.kafka.known.log;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Checks a syslog line's time. It stays text, so that {@code timestamp.zone} applies to it. */
final class SyslogTime {
  private static final DateTimeFormatter ISO =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .appendPattern("[XXX][XX][X]")
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);
  private static final DateTimeFormatter DAY =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .appendPattern("MMM d")
          .toFormatter(Locale.US);

  private SyslogTime() {}

  /** No table holds a time before 1970, which a device without a clock may send. */
  static boolean isIso(String text) {
    try {
      TemporalAccessor time = ISO.parse(text);
      return time.isSupported(ChronoField.OFFSET_SECONDS)
          ? !Instant.from(time).isBefore(Instant.EPOCH)
          : time.get(ChronoField.YEAR) >= 1970;
    } catch (DateTimeException e) {
      return false;
    }
  }

  /** RFC 3164's time gets the year that puts it nearest to Kafka's. Null if it is no time. */
  static @Nullable String withYear(String text, @Nullable Long kafkaTime) {
    int space = text.lastIndexOf(' ');
    if (space < 0 || kafkaTime == null) {
      return isIso(text) ? text : null;
    }
    try {
      MonthDay day = MonthDay.parse(text.substring(0, 4) + text.substring(4, space).strip(), DAY);
      LocalTime time = LocalTime.parse(text.substring(space + 1));
      LocalDateTime now = LocalDateTime.ofInstant(Instant.ofEpochMilli(kafkaTime), ZoneOffset.UTC);
      return IntStream.rangeClosed(now.getYear() - 1, now.getYear() + 1)
          .filter(day::isValidYear)
          .mapToObj(day::atYear)
          .min(Comparator.comparing(date -> Duration.between(now, date.atTime(time)).abs()))
          .map(date -> date + text.substring(space))
          .orElse(null);
    } catch (DateTimeException e) {
      return null;
    }
  }
}
