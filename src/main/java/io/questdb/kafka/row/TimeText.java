package io.questdb.kafka.row;

import io.questdb.kafka.config.TimeConfig;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads dates and times that are spelt out: by the user's pattern, or in a built-in form. */
final class TimeText {
  private static final Pattern COMMON_PATTERN =
      Pattern.compile("yyyy-MM-dd(T|'T'| )HH:mm:ss(\\.[SUN]+\\+?)?[zZxX]*");

  /** Every way to spell a time of day and its zone, after or inside a date. */
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?:(?<=\\d)[T:_]|,? (?:at )?)(?<hour>\\d\\d?):(?<minute>\\d\\d)"
              + "(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9})0*)?)?(?: ?(?<half>[AP]M))?",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern BASIC =
      Pattern.compile("(\\d{4})(\\d\\d)(\\d\\d)[Tt](\\d\\d)(\\d\\d)(\\d\\d)?(.*)");
  private static final Pattern ZONE =
      Pattern.compile(
          " ?(?:(?:UTC|GMT)?(?<offset>[+-]\\d\\d?(?::?\\d\\d){0,2})|(?<utc>Z|UTC?|GMT)\\b)?"
              + " ?(?:\\[(?<region>[^]]+)]|(?<name>[A-Z][\\w/+-]*)|\\([^)]*\\))?(?<year> \\d{4})?",
          Pattern.CASE_INSENSITIVE);

  /** The zone names that RFC 1123 defines. Any other abbreviation has several meanings. */
  private static final Map<String, Integer> RFC_ZONES =
      Map.of(
          "EST", -5, "EDT", -4, "CST", -6, "CDT", -5, "MST", -7, "MDT", -6, "PST", -8, "PDT", -7);

  private static final Pattern RFC_DATE = Pattern.compile("\\w{3}, \\d\\d? \\w{3} \\d{4}");

  /** Only forms in which day and month cannot be mistaken for each other. */
  private static final List<DateTimeFormatter> DATES =
      Stream.of(
              "uuuu-M-d",
              "uuuu/M/d",
              "uuuu.M.d",
              "uuuu年M月d日",
              "[EEEE[,] ][EEE[,] ]d[ ][-][/][MMMM][MMM][,][ ][-][/]uuuu",
              "[EEEE[,] ][EEE[,] ][MMMM][MMM] d[,] uuuu")
          .map(
              pattern ->
                  new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern))
          .map(builder -> builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT))
          .toList();

  private static final DateTimeFormatter ZONE_NAME = DateTimeFormatter.ofPattern("z", Locale.US);

  private final @Nullable DateTimeFormatter format;
  private final ZoneId zone;
  private final boolean commonFormFirst;
  private final CommonTime common = new CommonTime();

  TimeText(TimeConfig config) {
    format = config.format();
    zone = config.zone();
    commonFormFirst = format == null || COMMON_PATTERN.matcher(config.pattern()).matches();
  }

  /** Null if the text is in no known form. */
  @Nullable Instant parse(String text) {
    try {
      Instant time = commonFormFirst ? common.parse(text, zone) : null;
      if (time == null) {
        time = byPattern(text);
      }
      return time != null ? time : builtIn(text);
    } catch (DateTimeException e) {
      throw new Misfit("no such date, time or zone exists");
    }
  }

  /** Null without a pattern, or if it does not fit. */
  @Nullable Instant byPattern(String text) {
    TemporalAccessor parsed = format == null ? null : match(format, text);
    LocalDate date = parsed == null ? null : parsed.query(TemporalQueries.localDate());
    LocalTime clock = parsed == null ? null : parsed.query(TemporalQueries.localTime());
    if (parsed == null || date == null || clock == null) {
      return null;
    }
    ZoneId named = parsed.query(TemporalQueries.offset());
    named = named != null ? named : parsed.query(TemporalQueries.zoneId());
    return resolve(date.atTime(clock), named != null ? named : zone, text);
  }

  private @Nullable Instant builtIn(String original) {
    String text = original.replaceAll("[\\s\u00a0\u202f]+", " ").strip();
    Matcher basic = BASIC.matcher(text);
    if (basic.matches()) {
      text =
          basic.replaceFirst(basic.group(6) == null ? "$1-$2-$3T$4:$5$7" : "$1-$2-$3T$4:$5:$6$7");
    }
    Matcher clock = CLOCK.matcher(text);
    if (!clock.find()) {
      boolean utc = text.endsWith("Z");
      LocalDate date = date(utc ? text.substring(0, text.length() - 1) : text);
      return date == null ? null : date.atStartOfDay(utc ? ZoneOffset.UTC : zone).toInstant();
    }
    Matcher rest = ZONE.matcher(text.substring(clock.end()));
    if (!rest.matches()) {
      return null;
    }
    String dateText = text.substring(0, clock.start());
    LocalDate date = date(rest.group("year") == null ? dateText : dateText + rest.group("year"));
    return date == null ? null : resolve(date.atTime(clock(clock)), zone(rest, dateText), text);
  }

  private static @Nullable LocalDate date(String text) {
    for (DateTimeFormatter form : DATES) {
      if (fits(form, text)) {
        return LocalDate.parse(text, form);
      }
    }
    return null;
  }

  private static LocalTime clock(Matcher clock) {
    int hour = Integer.parseInt(clock.group("hour"));
    String half = clock.group("half");
    if (half != null && hour <= 12) {
      hour = hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
    }
    String second = clock.group("second");
    String fraction = clock.group("fraction");
    return LocalTime.of(
        hour,
        Integer.parseInt(clock.group("minute")),
        second == null ? 0 : Integer.parseInt(second),
        fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9)));
  }

  private ZoneId zone(Matcher rest, String dateText) {
    String offset = rest.group("offset");
    if (offset != null) {
      return ZoneOffset.of(offset.replaceFirst("^([+-])(\\d:)", "$10$2"));
    } else if (rest.group("utc") != null) {
      return ZoneOffset.UTC;
    }
    String name = rest.group("region") != null ? rest.group("region") : rest.group("name");
    if (name == null) {
      return zone;
    } else if (name.contains("/") || rest.group("region") != null) {
      return ZoneId.of(name);
    }
    Integer hours = RFC_ZONES.get(name.toUpperCase(Locale.ROOT));
    if (hours == null || !RFC_DATE.matcher(dateText).matches()) {
      throw new Misfit(
          "a zone's abbreviation can have several meanings. Send an offset, or set"
              + " timestamp.string.format with a z");
    }
    return ZoneOffset.ofHours(hours);
  }

  /** Around a change of the clocks, a local time stands for no instant or for two. */
  static Instant resolve(LocalDateTime local, ZoneId zone, String text) {
    if (zone instanceof ZoneOffset offset) {
      return local.toInstant(offset);
    }
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(local);
    for (ZoneOffset offset : offsets) {
      if (offsets.size() == 1
          || text.contains(ZONE_NAME.format(ZonedDateTime.ofLocal(local, zone, offset)))) {
        return local.toInstant(offset);
      }
    }
    throw new Misfit(
        "the clocks of "
            + zone
            + (offsets.isEmpty() ? " skip that time" : " show that time twice")
            + ". Send an offset, or set timestamp.zone to a fixed one");
  }

  private static @Nullable TemporalAccessor match(DateTimeFormatter format, String text) {
    try {
      return fits(format, text) ? format.parse(text) : null;
    } catch (DateTimeException impossibleDate) {
      return null;
    }
  }

  private static boolean fits(DateTimeFormatter format, String text) {
    ParsePosition position = new ParsePosition(0);
    return format.parseUnresolved(text, position) != null && position.getIndex() == text.length();
  }
}
