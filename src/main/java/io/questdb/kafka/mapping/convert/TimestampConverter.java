package io.questdb.kafka.mapping.convert;

import io.questdb.kafka.config.TimeConfig;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.time.EpochUnit;
import io.questdb.kafka.time.InvalidTimeException;
import io.questdb.kafka.time.TimestampParser;
import io.questdb.kafka.time.Zones;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Values as instants: epochs, text, and times with a schema. Throws {@link InvalidTimeException}.
 */
public final class TimestampConverter {
  private static final long YEAR_1980 = 315_532_800;
  private static final long YEAR_10000 = 253_402_300_800L;
  private static final int MAX_TEXT = 200;
  private static final Pattern NUMERIC = Pattern.compile("[+-]?\\d+(\\.\\d+)?([eE][+-]?\\d+)?");
  private static final String UNKNOWN_FORM =
      "expected ISO 8601, RFC 1123 or an epoch. For any other form, set timestamp.string.format";
  private static final String IN_PARTS =
      "expected ISO 8601, RFC 1123 or an epoch. Use value.jq to build one from its parts";

  private final TimestampParser parser;
  private final Zones zones;
  private final EpochUnit rowUnit;
  private final boolean hasPattern;
  private final boolean doubtsEarlyEpochs;

  public TimestampConverter(TimeConfig config) {
    zones = new Zones(config.zone(), config.ambiguous());
    parser = new TimestampParser(config.pattern(), zones);
    rowUnit = config.unit();
    doubtsEarlyEpochs = config.doubtsEarlyEpochs();
    hasPattern = config.pattern() != null;
  }

  public static EpochUnit unitOf(ColumnType type) {
    return type.kind() == ColumnType.Kind.TIMESTAMP_NS ? EpochUnit.NANOS : EpochUnit.MICROS;
  }

  /** Whether a TIMESTAMP would drop a part of the time that a TIMESTAMP_NS keeps. */
  public static boolean needsNanos(Instant time) {
    return time.getNano() % 1000 != 0
        && Math.abs(time.getEpochSecond()) < Long.MAX_VALUE / 1_000_000_000;
  }

  /** Whether its schema says that later values may need nanoseconds, even if this one does not. */
  public static boolean isCountedInNanos(@Nullable Value value) {
    return value != null && ColumnType.TIMESTAMP_NS.equals(value.schemaType);
  }

  /** Whether the text is read as an epoch, unless the pattern fits it. */
  public static boolean isNumeric(String text) {
    return text.indexOf(':') < 0 && NUMERIC.matcher(text).matches();
  }

  public void startRecord(@Nullable Long timestamp) {
    zones.startRecord(timestamp);
  }

  private void requireDate(String text) {
    if (parser.lacksDate(text)) {
      throw new InvalidTimeException(
          "timestamp.string.format has no date. Add the date's field to timestamp.field.name, or"
              + " set timestamp.kafka.native=true in its place");
    }
  }

  public Instant ofRow(Value value) {
    return of(value, true);
  }

  public Instant ofColumn(Value value) {
    return of(value, false);
  }

  /** The row's time from several fields, joined as they are or with a space between them. */
  public Instant ofParts(List<Value> parts) {
    List<String> texts = parts.stream().map(ValueText::of).toList();
    String spaced = String.join(" ", texts);
    String joined = String.join("", texts);
    if (spaced.length() > MAX_TEXT) {
      throw new InvalidTimeException(UNKNOWN_FORM);
    }
    requireDate(joined);
    requireDate(spaced);
    Instant time = parser.byPattern(joined);
    time = time != null ? time : parser.parse(spaced);
    if (time == null
        && isNumeric(joined)
        && parts.stream().anyMatch(part -> part.kind != Value.Kind.TEXT)) {
      throw new InvalidTimeException(
          "numbers have lost their leading zeros, so they are not joined into an epoch. For"
              + " {seconds, nanos} name the object itself, and for other parts set"
              + " timestamp.string.format or value.jq");
    }
    return time != null ? time : ofText(Value.ofText(joined, null), true);
  }

  /** Checks that a designated timestamp can hold the time. */
  public static Instant designated(Instant time, EpochUnit unit) {
    boolean nanos = unit == EpochUnit.NANOS;
    long end = nanos ? Long.MAX_VALUE / 1_000_000_000 : YEAR_10000;
    if (time.getEpochSecond() < 0 || time.getEpochSecond() >= end) {
      throw new InvalidTimeException(
          ("it means %s, and the table's time column holds the years 1970 to %s. Check"
                  + " timestamp.units and timestamp.field.name")
              .formatted(time, nanos ? 2262 : 9999));
    }
    return time;
  }

  private Instant of(Value value, boolean ofRow) {
    return switch (value.kind) {
      case TEXT -> ofText(value, ofRow);
      case TIME -> value.time();
      case WHOLE -> {
        boolean mayBeCompact = ofRow && hasPattern && rowUnit == EpochUnit.AUTO;
        Instant compact = mayBeCompact ? parser.byPattern(Long.toString(value.number)) : null;
        if (compact != null) {
          requireDate(Long.toString(value.number));
        }
        yield compact != null ? compact : epoch(value.number, null, ofRow);
      }
      case DOUBLE, DECIMAL -> epoch(value, ofRow);
      default -> {
        if (!TimeObjects.isTime(value)) {
          throw new InvalidTimeException(value.hasMembers() ? IN_PARTS : UNKNOWN_FORM);
        }
        yield of(TimeObjects.unwrap(value), ofRow);
      }
    };
  }

  private Instant ofText(Value value, boolean ofRow) {
    String spelt = value.text().strip();
    if (spelt.length() > MAX_TEXT) {
      throw new InvalidTimeException(UNKNOWN_FORM);
    }
    if (ofRow) {
      requireDate(spelt);
    }
    boolean numeric = isNumeric(spelt);
    Instant time = numeric ? parser.byPattern(spelt) : parser.parse(spelt);
    if (time == null && !numeric) {
      throw new InvalidTimeException(
          hasPattern ? "it does not match timestamp.string.format" : UNKNOWN_FORM);
    }
    return time != null ? time : epoch(value, ofRow);
  }

  private Instant epoch(Value value, boolean ofRow) {
    try {
      BigDecimal number = Numbers.exact(value);
      BigDecimal whole = number.setScale(0, RoundingMode.FLOOR);
      return epoch(whole.longValueExact(), number.subtract(whole), ofRow);
    } catch (ArithmeticException e) {
      throw new InvalidTimeException("the number is too large for an epoch");
    } catch (TypeMismatchException e) {
      throw new InvalidTimeException(String.valueOf(e.getMessage()));
    }
  }

  private Instant epoch(long whole, @Nullable BigDecimal fraction, boolean ofRow) {
    EpochUnit unit = ofRow ? rowUnit : EpochUnit.AUTO;
    Instant time = unit.orGuess(whole).toInstant(whole, fraction);
    // Zero is the same in every unit. As a row's time it is a clock that was never set.
    if (unit == EpochUnit.AUTO
        && time.getEpochSecond() < YEAR_1980
        && (doubtsEarlyEpochs || !ofRow)
        && (ofRow || !time.equals(Instant.EPOCH))) {
      throw new InvalidTimeException(
          "as an epoch it would be before 1980, so its unit is in doubt. "
              + (ofRow ? "Set timestamp.units, or for" : "Send such times as text, and for")
              + " digits that spell a date set timestamp.string.format");
    }
    return time;
  }
}
