package io.questdb.kafka.time;

import static java.time.temporal.ChronoField.AMPM_OF_DAY;
import static java.time.temporal.ChronoField.CLOCK_HOUR_OF_AMPM;
import static java.time.temporal.ChronoField.CLOCK_HOUR_OF_DAY;
import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.DAY_OF_WEEK;
import static java.time.temporal.ChronoField.DAY_OF_YEAR;
import static java.time.temporal.ChronoField.ERA;
import static java.time.temporal.ChronoField.HOUR_OF_AMPM;
import static java.time.temporal.ChronoField.HOUR_OF_DAY;
import static java.time.temporal.ChronoField.MINUTE_OF_HOUR;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.time.temporal.ChronoField.SECOND_OF_MINUTE;
import static java.time.temporal.ChronoField.YEAR;

import io.questdb.kafka.text.Text;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.format.TextStyle;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A timestamp pattern in QuestDB's syntax, translated into a {@link DateTimeFormatter}. */
public final class TimePattern {
  private static final Pattern ISO =
      Pattern.compile("yyyy-MM-dd(T|'T'| )HH:mm:ss(\\.[SUN]+\\+?)?[zZxX]*");
  private static final Pattern ABBREVIATION =
      Pattern.compile("(?<![A-Za-z/_])[A-Za-z]{2,5}(?![A-Za-z/_])");

  /** Stands in for an abbreviation, which java.time would read as a region with summer time. */
  private static final String ABBREVIATION_MARK = "\u0001";

  private static final Pattern TOKEN =
      Pattern.compile("'[^']+'|[SUN]+\\+?|([GyYMwDdEuaHkKhmszZxX])\\1*|.", Pattern.DOTALL);

  private final DateTimeFormatterBuilder builder =
      new DateTimeFormatterBuilder().parseCaseInsensitive();
  private final String unquoted;
  private final boolean iso;
  private final DateTimeFormatter format;

  /** For a pattern with no year: the same format, with each year that has been tried. */
  private final Map<Integer, DateTimeFormatter> byYear = new ConcurrentHashMap<>();

  private final @Nullable FixedWidthPattern fixedWidth;

  public TimePattern(String pattern) {
    unquoted = pattern.replaceAll("'[^']+'", "");
    iso = ISO.matcher(pattern).matches();
    if (pattern.contains("%") || !has("yYMDdHkKh")) {
      throw new IllegalArgumentException(
          Text.quote(pattern) + " is not in QuestDB's syntax, such as: dd/MM/yyyy HH:mm:ss.SSS z");
    }
    List<String> tokens = TOKEN.matcher(pattern).results().map(MatchResult::group).toList();
    tokens.forEach(this::add);
    fixedWidth = FixedWidthPattern.of(tokens);
    addDefaults();
    format = builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }

  /** Whether the pattern only spells out ISO 8601, which has a faster parser. */
  boolean isIso() {
    return iso;
  }

  /** Null if the text does not fit the pattern. */
  @Nullable Instant parse(String text, Zones zones) {
    Instant time = fixedWidth == null ? null : fixedWidth.parse(text, zones);
    return time != null ? time : parseByFormatter(text, zones);
  }

  @Nullable Instant parseByFormatter(String text, Zones zones) {
    Reading reading = read(has("yY") ? format : inYear(hasDate() ? 2000 : 1970), text);
    if (!has("yY") && hasDate() && (reading != null || has("Eu"))) {
      LocalDateTime near =
          LocalDateTime.ofInstant(
              zones.recordTime("timestamp.string.format has no year"), ZoneOffset.UTC);
      reading = null;
      // Only the 29th of February, or a weekday, needs more than the neighbouring years.
      for (int reach = 1; reading == null && reach <= 4; reach += 3) {
        reading =
            IntStream.rangeClosed(near.getYear() - reach, near.getYear() + reach)
                .mapToObj(year -> read(inYear(year), text))
                .filter(Objects::nonNull)
                .min(Comparator.comparing(found -> Duration.between(near, found.local).abs()))
                .orElse(null);
      }
    }
    if (reading == null) {
      return null;
    }
    ZoneId zone =
        reading.abbreviation != null
            ? zones.abbreviation(reading.abbreviation, reading.local)
            : reading.zone;
    return zones.resolve(reading.local, zone != null ? zone : zones.home);
  }

  private record Reading(
      LocalDateTime local, @Nullable ZoneId zone, @Nullable String abbreviation) {}

  /** Whether it names a month or a day of the year, or else the start of a year. */
  boolean hasDate() {
    return has("MDw") || (has("yY") && !has("d"));
  }

  private DateTimeFormatter inYear(int year) {
    return byYear.computeIfAbsent(
        Math.max(0, Math.min(year, 9999)),
        y ->
            new DateTimeFormatterBuilder()
                .append(format)
                .parseDefaulting(has("w") ? IsoFields.WEEK_BASED_YEAR : YEAR, y)
                .toFormatter(Locale.US)
                .withResolverStyle(ResolverStyle.STRICT));
  }

  private @Nullable Reading read(DateTimeFormatter form, String text) {
    for (Matcher word = ABBREVIATION.matcher(has("zZxX") ? text : ""); word.find(); ) {
      TemporalAccessor parsed =
          match(
              form,
              text.substring(0, word.start()) + ABBREVIATION_MARK + text.substring(word.end()));
      if (parsed != null) {
        return new Reading(
            LocalDateTime.from(parsed),
            parsed.query(TemporalQueries.offset()),
            parsed.query(TemporalQueries.offset()) == null ? word.group() : null);
      }
    }
    TemporalAccessor parsed = text.contains(ABBREVIATION_MARK) ? null : match(form, text);
    if (parsed == null) {
      return null;
    }
    ZoneId offset = parsed.query(TemporalQueries.offset());
    return new Reading(
        LocalDateTime.from(parsed),
        offset != null ? offset : parsed.query(TemporalQueries.zoneId()),
        null);
  }

  static boolean fits(DateTimeFormatter format, String text) {
    ParsePosition position = new ParsePosition(0);
    return format.parseUnresolved(text, position) != null && position.getIndex() == text.length();
  }

  private static @Nullable TemporalAccessor match(DateTimeFormatter format, String text) {
    try {
      TemporalAccessor parsed = fits(format, text) ? format.parse(text) : null;
      return parsed != null
              && parsed.query(TemporalQueries.localDate()) != null
              && parsed.query(TemporalQueries.localTime()) != null
          ? parsed
          : null;
    } catch (DateTimeException impossibleDate) {
      return null;
    }
  }

  private void add(String token) {
    int width = token.length();
    switch (token.charAt(0)) {
      case '\'' -> builder.appendLiteral(width == 1 ? token : token.substring(1, width - 1));
      case 'G' -> word(ERA);
      case 'y', 'Y' -> year(width);
      case 'M' -> {
        if (width > 2) {
          word(MONTH_OF_YEAR);
        } else {
          number(MONTH_OF_YEAR, width, 2);
        }
      }
      case 'w' -> number(IsoFields.WEEK_OF_WEEK_BASED_YEAR, width, 2);
      case 'D' -> number(has("M") ? DAY_OF_MONTH : DAY_OF_YEAR, width, 3);
      case 'd' -> number(DAY_OF_MONTH, width, 2);
      case 'E' -> word(DAY_OF_WEEK);
      case 'u' -> number(DAY_OF_WEEK, width, 1);
      case 'a' -> builder.appendText(AMPM_OF_DAY, TextStyle.SHORT);
      case 'H' -> number(HOUR_OF_DAY, width, 2);
      case 'k' -> number(CLOCK_HOUR_OF_DAY, width, 2);
      case 'K' -> number(has("a") ? HOUR_OF_AMPM : HOUR_OF_DAY, width, 2);
      case 'h' -> number(has("a") ? CLOCK_HOUR_OF_AMPM : HOUR_OF_DAY, width, 2);
      case 'm' -> number(MINUTE_OF_HOUR, width, 2);
      case 's' -> number(SECOND_OF_MINUTE, width, 2);
      case 'S', 'U', 'N' -> fraction(token);
      case 'z', 'Z', 'x', 'X' -> {
        builder.optionalStart().parseLenient().appendOffset("+HH", "Z").parseStrict().optionalEnd();
        builder.optionalStart().appendZoneOrOffsetId().optionalEnd();
        builder.optionalStart().appendLiteral(ABBREVIATION_MARK).optionalEnd();
      }
      default -> builder.appendLiteral(token);
    }
  }

  private void year(int width) {
    TemporalField field = has("w") ? IsoFields.WEEK_BASED_YEAR : YEAR;
    if (width > 2) {
      builder.appendValue(field, width);
    } else {
      builder.appendValueReduced(field, 2, width == 1 ? 4 : 2, 2000);
    }
  }

  private void number(TemporalField field, int width, int maxWidth) {
    if (width == 1) {
      builder.appendValue(field, 1, maxWidth, SignStyle.NOT_NEGATIVE);
    } else {
      builder.appendValue(field, width);
    }
  }

  private void word(TemporalField field) {
    builder.optionalStart().appendText(field, TextStyle.FULL).optionalEnd();
    builder.optionalStart().appendText(field, TextStyle.SHORT).optionalEnd();
  }

  /** QuestDB reads a fraction in groups of three digits, which are one field to java.time. */
  private void fraction(String token) {
    if (token.endsWith("+") || token.matches("S|SU|SUN|SSSU|SSSUUUN")) {
      builder.appendFraction(NANO_OF_SECOND, 1, 9, false);
    } else if (token.startsWith("S") && token.length() <= 9) {
      builder.appendFraction(NANO_OF_SECOND, token.length(), token.length(), false);
    } else {
      throw new IllegalArgumentException(
          Text.quote(token) + " is not a fraction: write SSS, SSSUUU, SSSUUUNNN, U+ or N+");
    }
  }

  private void addDefaults() {

    if (has("w")) {
      builder.parseDefaulting(DAY_OF_WEEK, 1);
    } else if (!has("D")) {
      builder.parseDefaulting(DAY_OF_MONTH, 1);
      if (!has("M")) {
        builder.parseDefaulting(MONTH_OF_YEAR, 1);
      }
    }
    if (!has("HkKh")) {
      builder.parseDefaulting(HOUR_OF_DAY, 0);
    }
  }

  private boolean has(String letters) {
    return letters.chars().anyMatch(letter -> unquoted.indexOf(letter) >= 0);
  }
}
