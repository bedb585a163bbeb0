package io.questdb.kafka.time;

import io.questdb.kafka.text.Text;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads dates and times that are spelt out: by the user's pattern, or in a built-in form. */
public final class TimestampParser {
  /** Every way to spell a time of day and its zone, after or inside a date. */
  private static final Pattern CLOCK =
      Pattern.compile(
          "(?:(?<=\\d)[T:_]|,? (?:at )?)(?<hour>\\d\\d?):(?<minute>\\d\\d)"
              + "(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9})0*)?)?(?: ?(?<half>[AP]M))?",
          Pattern.CASE_INSENSITIVE);

  private static final Pattern END_OF_DAY = Pattern.compile("\\D+24:00(:00([.,]0+)?)?");

  /** After a space or a dash, bare digits could be a number that lost its zeros, or an offset. */
  private static final Pattern BASIC =
      Pattern.compile(
          "(\\d{4})(\\d\\d)(\\d\\d)(?:[Tt_]| (?=\\d\\d:)|-(?=\\d\\d:\\d\\d:))"
              + "(\\d\\d):?(\\d\\d)(?::?(\\d\\d))?(.*)");

  /** The milliseconds are since the epoch, whatever offset follows them. */
  private static final Pattern DOT_NET = Pattern.compile("/Date\\((-?\\d{1,15})([+-]\\d{4})?\\)/");

  /** Go follows the offset with the zone's name, which may be a number, and its monotonic clock. */
  private static final Pattern GO_TAIL =
      Pattern.compile("(?<= [+-]\\d{4}) (?![AP]M$)([A-Z]+|[+-]\\d+)( m=[+-][\\d.]+)?$");

  private static final Pattern ZONE =
      Pattern.compile(
          " ?(?:(?:UTC|GMT)?(?<offset>[+-]\\d\\d?(?::?\\d\\d){0,2})|(?<utc>Z|UTC?|GMT)\\b)?"
              + " ?(?:\\[(?<region>[^]]+)]|(?<name>[A-Z][\\w/+-]*)|\\((?<remark>[^)]*)\\))?(?<year>"
              + " \\d{4})?",
          Pattern.CASE_INSENSITIVE);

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

  private final @Nullable TimePattern pattern;
  private final Zones zones;
  private final IsoFastPath iso = new IsoFastPath();

  public TimestampParser(@Nullable TimePattern pattern, Zones zones) {
    this.pattern = pattern;
    this.zones = zones;
  }

  /** For an option or an argument. Throws IllegalArgumentException. */
  public static Instant argument(String text, ZoneId zone) {
    try {
      return Optional.ofNullable(new TimestampParser(null, new Zones(zone)).parse(text))
          .orElseThrow(
              () -> new InvalidTimeException("write it as 2026-01-31 or 2026-01-31T09:30:00Z"));
    } catch (InvalidTimeException e) {
      throw new IllegalArgumentException(Text.quote(text) + " is no time: " + e.getMessage(), e);
    }
  }

  /** Null if the text is in no known form. */
  public @Nullable Instant parse(String text) {
    try {
      Instant time = pattern == null || pattern.isIso() ? iso.parse(text, zones) : null;
      if (time == null) {
        time = byPattern(zones.withCstAsOffset(text));
      }
      return time != null ? time : builtIn(text);
    } catch (DateTimeException e) {
      throw new InvalidTimeException("no such date, time or zone exists");
    }
  }

  /** Null without a pattern, or if it does not fit. */
  public @Nullable Instant byPattern(String text) {
    return pattern == null ? null : pattern.parse(text, zones);
  }

  /** Whether the text is read by a pattern that would make up its date. */
  public boolean lacksDate(String text) {
    return pattern != null && !pattern.hasDate() && pattern.parse(text, zones) != null;
  }

  private @Nullable Instant builtIn(String original) {
    String text = zones.withCstAsOffset(original.replaceAll("[\\s\u00a0\u202f]+", " ").strip());
    Matcher dotNet = DOT_NET.matcher(text);
    if (dotNet.matches()) {
      return Instant.ofEpochMilli(Long.parseLong(dotNet.group(1)));
    }
    text = GO_TAIL.matcher(text).replaceFirst("");
    Matcher basic = BASIC.matcher(text);
    if (basic.matches()) {
      text =
          basic.replaceFirst(basic.group(6) == null ? "$1-$2-$3T$4:$5$7" : "$1-$2-$3T$4:$5:$6$7");
    }
    Matcher clock = CLOCK.matcher(text);
    if (!clock.find()) {
      boolean utc = text.endsWith("Z");
      LocalDate date = date(utc ? text.substring(0, text.length() - 1) : text);
      return date == null ? null : date.atStartOfDay(utc ? ZoneOffset.UTC : zones.home).toInstant();
    }
    Matcher rest = ZONE.matcher(text.substring(clock.end()));
    if (!rest.matches()) {
      return null;
    }
    String dateText = text.substring(0, clock.start());
    LocalDate date = date(rest.group("year") == null ? dateText : dateText + rest.group("year"));
    if (date == null) {
      return null;
    }
    LocalDateTime local = at(date, clock);
    return zones.resolve(local, zone(rest, local));
  }

  private static @Nullable LocalDate date(String text) {
    for (DateTimeFormatter form : DATES) {
      if (TimePattern.fits(form, text)) {
        return LocalDate.parse(text, form);
      }
    }
    return null;
  }

  private static LocalDateTime at(LocalDate date, Matcher clock) {
    if (END_OF_DAY.matcher(clock.group()).matches()) {
      return date.plusDays(1).atStartOfDay();
    }
    int hour = Integer.parseInt(clock.group("hour"));
    String half = clock.group("half");
    if (half != null && hour > 12 && half.equalsIgnoreCase("AM")) {
      throw new DateTimeException("the morning has no such hour");
    } else if (half != null && hour <= 12) {
      hour = hour % 12 + (half.equalsIgnoreCase("PM") ? 12 : 0);
    }
    String second = clock.group("second");
    String fraction = clock.group("fraction");
    return date.atTime(
        hour,
        Integer.parseInt(clock.group("minute")),
        second == null ? 0 : Integer.parseInt(second),
        fraction == null ? 0 : Integer.parseInt((fraction + "00000000").substring(0, 9)));
  }

  private ZoneId zone(Matcher rest, LocalDateTime local) {
    String name = rest.group("name");
    if (rest.group("offset") != null || rest.group("utc") != null) {
      // Brackets after an offset are a comment, as in JavaScript's dates. A bare word may not be.
      if (name != null
          && !(Zones.isName(name, local.getYear())
              && (rest.group("offset") != null
                  || zones.named(name, local).equals(ZoneOffset.UTC)))) {
        throw new InvalidTimeException(
            Text.quote(name)
                + " follows its zone, and could change the time. Set timestamp.string.format");
      }
      return rest.group("offset") != null ? Zones.offset(rest.group("offset")) : ZoneOffset.UTC;
    }
    return Stream.of(name, rest.group("region"), rest.group("remark"))
        .filter(Objects::nonNull)
        .findAny()
        .map(text -> zones.named(text.strip(), local))
        .orElse(zones.home);
  }
}
