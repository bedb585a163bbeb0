package io.questdb.kafka.jq.builtin;

import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.questdb.kafka.jq.node.Nodes;
import io.questdb.kafka.text.Text;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.SignStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import net.thisptr.jackson.jq.exception.JsonQueryException;

/**
 * jq's dates: seconds since 1970, C's broken-down times, and strftime's formats. All are in UTC.
 */
final class DateFunctions {
  private static final Pattern TOKEN = Pattern.compile("%-?.|\\s+|.", Pattern.DOTALL);
  private static final Map<String, String> COMPOSITES =
      Map.of(
          "%F",
          "%Y-%m-%d",
          "%T",
          "%H:%M:%S",
          "%X",
          "%H:%M:%S",
          "%R",
          "%H:%M",
          "%D",
          "%m/%d/%y",
          "%x",
          "%m/%d/%y",
          "%r",
          "%I:%M:%S %p",
          "%c",
          "%a %b %e %H:%M:%S %Y");

  private DateFunctions() {}

  static void add(Definitions define) {
    define.simple(
        "gmtime/0",
        (in, none) -> brokenDown(time(in), Definitions.number(in) - Math.floor(in.doubleValue())));
    define.simple(
        "mktime/0",
        (in, none) -> {
          if (!in.isArray()) {
            throw new JsonQueryException("mktime requires array inputs");
          }
          return LongNode.valueOf(time(in).toEpochSecond());
        });
    define.simple(
        "strftime/1",
        (in, args) -> {
          String format = Definitions.text(args.get(0), "strftime");
          define.meter.make((long) Nodes.VALUE * format.length());
          return TextNode.valueOf(formatter(format, false).format(time(in)));
        });
    define.ofText(
        "strptime/1",
        (in, args) -> {
          String format = Definitions.text(args.get(0), "strptime");
          define.meter.make((long) Nodes.VALUE * format.length());
          return brokenDown(parse(in, format), 0);
        });
  }

  private static ZonedDateTime time(JsonNode value) throws JsonQueryException {
    try {
      if (!value.isArray()) {
        return Instant.ofEpochSecond((long) Definitions.number(value)).atZone(ZoneOffset.UTC);
      }
      long[] parts = new long[6];
      for (int i = 0; i < parts.length; i++) {
        parts[i] = (long) Definitions.number(value.has(i) ? value.get(i) : NullNode.getInstance());
      }
      return LocalDate.of(Math.toIntExact(parts[0]), 1, 1)
          .atStartOfDay(ZoneOffset.UTC)
          .plusMonths(parts[1])
          .plusDays(parts[2] - 1)
          .plusHours(parts[3])
          .plusMinutes(parts[4])
          .plusSeconds(parts[5]);
    } catch (DateTimeException | ArithmeticException e) {
      throw Nodes.error("%s is out of the range of dates", value);
    }
  }

  private static JsonNode brokenDown(ZonedDateTime time, double fraction) {
    return Nodes.array(
        DoubleStream.of(
                time.getYear(),
                time.getMonthValue() - 1,
                time.getDayOfMonth(),
                time.getHour(),
                time.getMinute(),
                time.getSecond() + fraction,
                time.getDayOfWeek().getValue() % 7,
                time.getDayOfYear() - 1)
            .mapToObj(Nodes::number)
            .toList());
  }

  /**
   * As in C, a part that the format lacks is that of 1900, and an offset is read but not applied.
   */
  private static ZonedDateTime parse(String text, String format) throws JsonQueryException {
    ParsePosition position = new ParsePosition(0);
    TemporalAccessor parsed = formatter(format, true).parseUnresolved(text, position);
    try {
      if (parsed != null && text.substring(position.getIndex()).isBlank()) {
        if (parsed.isSupported(ChronoField.INSTANT_SECONDS)) {
          return Instant.ofEpochSecond(parsed.getLong(ChronoField.INSTANT_SECONDS))
              .atZone(ZoneOffset.UTC);
        }
        long hour =
            part(
                parsed,
                ChronoField.HOUR_OF_DAY,
                part(parsed, ChronoField.CLOCK_HOUR_OF_AMPM, 0) % 12
                    + 12 * part(parsed, ChronoField.AMPM_OF_DAY, 0));
        return LocalDate.of(
                (int) part(parsed, ChronoField.YEAR, 1900),
                (int) part(parsed, ChronoField.MONTH_OF_YEAR, 1),
                1)
            .atStartOfDay(ZoneOffset.UTC)
            .plusDays(
                part(parsed, ChronoField.DAY_OF_MONTH, part(parsed, ChronoField.DAY_OF_YEAR, 0))
                    - 1)
            .plusHours(hour)
            .plusMinutes(part(parsed, ChronoField.MINUTE_OF_HOUR, 0))
            .plusSeconds(part(parsed, ChronoField.SECOND_OF_MINUTE, 0));
      }
    } catch (DateTimeException outOfRange) {
      // Answered below, like any other text that does not fit.
    }
    throw new JsonQueryException(
        "date " + Text.quote(text) + " does not match format " + Text.quote(format));
  }

  private static long part(TemporalAccessor parsed, ChronoField field, long absent) {
    if (!parsed.isSupported(field)) {
      return absent;
    }
    long value = parsed.getLong(field);
    return field == ChronoField.SECOND_OF_MINUTE && value == 60
        ? value
        : field.checkValidValue(value);
  }

  private static DateTimeFormatter formatter(String format, boolean parses)
      throws JsonQueryException {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    append(builder, format, parses);
    return builder.toFormatter(Locale.US);
  }

  private static void append(DateTimeFormatterBuilder builder, String format, boolean parses)
      throws JsonQueryException {
    List<String> tokens = TOKEN.matcher(format).results().map(MatchResult::group).toList();
    for (int i = 0; i < tokens.size(); i++) {
      String token = tokens.get(i);
      if (COMPOSITES.containsKey(token)) {
        append(builder, COMPOSITES.get(token), parses);
      } else if (token.isBlank() && parses) {
        builder.appendPattern("[ ][ ][ ][\t]");
      } else if (token.length() < 2 || token.charAt(0) != '%') {
        builder.appendLiteral(token);
      } else {
        boolean adjoins =
            (i > 0 && tokens.get(i - 1).matches("%[YymdHMS]"))
                || (i + 1 < tokens.size() && tokens.get(i + 1).startsWith("%"));
        appendField(
            builder,
            token.charAt(token.length() - 1),
            parses ? adjoins : token.length() == 2,
            parses);
      }
    }
  }

  private static void appendField(
      DateTimeFormatterBuilder builder, char letter, boolean padded, boolean parses)
      throws JsonQueryException {
    int numeric = "YmdHIMSjuVG".indexOf(letter);
    if (numeric >= 0) {
      TemporalField field =
          List.of(
                  ChronoField.YEAR,
                  ChronoField.MONTH_OF_YEAR,
                  ChronoField.DAY_OF_MONTH,
                  ChronoField.HOUR_OF_DAY,
                  ChronoField.CLOCK_HOUR_OF_AMPM,
                  ChronoField.MINUTE_OF_HOUR,
                  ChronoField.SECOND_OF_MINUTE,
                  ChronoField.DAY_OF_YEAR,
                  ChronoField.DAY_OF_WEEK,
                  IsoFields.WEEK_OF_WEEK_BASED_YEAR,
                  IsoFields.WEEK_BASED_YEAR)
              .get(numeric);
      int width = "42222223124".charAt(numeric) - '0';
      builder.appendValue(
          field,
          padded ? width : 1,
          parses ? width : 9,
          parses ? SignStyle.NOT_NEGATIVE : SignStyle.NORMAL);
      return;
    }
    switch (letter) {
      case 'y' -> builder.appendValueReduced(ChronoField.YEAR, 2, 2, 1969);
      case 'e' -> builder.appendPattern(parses ? "[ ]d" : "ppd");
      case 'k' -> builder.appendPattern(parses ? "[ ]H" : "ppH");
      case 'l' -> builder.appendPattern(parses ? "[ ]h" : "pph");
      case 'a', 'A' ->
          builder.appendPattern(parses ? "[EEEE][EEE]" : letter == 'a' ? "EEE" : "EEEE");
      case 'b', 'h', 'B' ->
          builder.appendPattern(parses ? "[MMMM][MMM]" : letter == 'B' ? "MMMM" : "MMM");
      case 'p' -> builder.appendPattern("a");
      case 's' -> builder.appendValue(ChronoField.INSTANT_SECONDS);
      case 'w' ->
          builder.appendText(
              ChronoField.DAY_OF_WEEK,
              LongStream.rangeClosed(1, 7)
                  .boxed()
                  .collect(toMap(day -> day, day -> Long.toString(day % 7))));
      case 'z' -> builder.appendPattern(parses ? "[XXX][XX][X]" : "xx");
      case 'Z' -> builder.appendPattern(parses ? "z" : "'UTC'");
      case 'n' -> builder.appendLiteral('\n');
      case 't' -> builder.appendLiteral('\t');
      case '%' -> builder.appendLiteral('%');
      default ->
          throw new JsonQueryException(
              "%" + letter + " is not among the known parts of a date's format");
    }
  }
}
