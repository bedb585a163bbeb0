package io.questdb.kafka.row;

import io.questdb.kafka.config.TimeConfig;
import io.questdb.kafka.config.TimeConfig.Units;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Values as instants: epochs, text, and times with a schema. */
final class Times {
  private static final long YEAR_1980 = 315_532_800;
  private static final long YEAR_10000 = 253_402_300_800L;
  private static final int MAX_TEXT = 200;
  private static final Pattern NUMERIC = Pattern.compile("[+-]?\\d+(\\.\\d+)?([eE][+-]?\\d+)?");
  private static final String UNKNOWN_FORM =
      "expected ISO 8601, RFC 1123 or an epoch. For any other form, set timestamp.string.format";

  private final TimeText text;
  private final Units rowUnits;
  private final boolean hasPattern;

  Times(TimeConfig config) {
    text = new TimeText(config);
    rowUnits = config.units();
    hasPattern = config.format() != null;
  }

  Instant ofRow(Value value) {
    return of(value, true);
  }

  Instant ofColumn(Value value) {
    return of(value, false);
  }

  /** The row's time from several fields, joined as they are or with a space between them. */
  Instant ofParts(List<String> parts) {
    String spaced = String.join(" ", parts);
    String joined = String.join("", parts);
    if (spaced.length() > MAX_TEXT) {
      throw new Misfit(UNKNOWN_FORM);
    }
    Instant time = text.byPattern(joined);
    time = time != null ? time : text.parse(spaced);
    return time != null ? time : ofText(Value.ofText(joined, null), true);
  }

  /** Checks that a designated timestamp can hold the time. */
  static Instant designated(Instant time, boolean nanos) {
    long end = nanos ? Long.MAX_VALUE / 1_000_000_000 : YEAR_10000;
    if (time.getEpochSecond() < 0 || time.getEpochSecond() >= end) {
      throw new Misfit(
          "it means "
              + time
              + ", and the table's time column holds the years 1970 to "
              + (nanos ? 2262 : 9999)
              + ". Check timestamp.units and timestamp.field.name");
    }
    return time;
  }

  /** The time in units of which a second has the given number, rounded down. */
  static long count(Instant time, int perSecond) {
    try {
      long whole = Math.multiplyExact(time.getEpochSecond(), perSecond);
      return Math.addExact(whole, time.getNano() / (1_000_000_000 / perSecond));
    } catch (ArithmeticException e) {
      throw new Misfit("it means " + time + ", which is out of the column's range");
    }
  }

  private Instant of(Value value, boolean ofRow) {
    return switch (value.kind) {
      case TEXT -> ofText(value, ofRow);
      case TIME -> value.time();
      case WHOLE -> {
        boolean mayBeCompact = ofRow && hasPattern && rowUnits == Units.AUTO;
        Instant compact = mayBeCompact ? text.byPattern(Long.toString(value.number)) : null;
        yield compact != null ? compact : epoch(value.number, null, ofRow);
      }
      case DOUBLE, DECIMAL -> epoch(Numbers.exact(value), ofRow);
      default -> throw new Misfit(UNKNOWN_FORM);
    };
  }

  private Instant ofText(Value value, boolean ofRow) {
    String spelt = value.text().strip();
    if (spelt.length() > MAX_TEXT) {
      throw new Misfit(UNKNOWN_FORM);
    }
    boolean numeric = spelt.indexOf(':') < 0 && NUMERIC.matcher(spelt).matches();
    Instant time = numeric ? text.byPattern(spelt) : text.parse(spelt);
    if (time == null && !numeric) {
      throw new Misfit(hasPattern ? "it does not match timestamp.string.format" : UNKNOWN_FORM);
    }
    return time != null ? time : epoch(Numbers.exact(value), ofRow);
  }

  private Instant epoch(BigDecimal number, boolean ofRow) {
    BigDecimal whole = number.setScale(0, RoundingMode.FLOOR);
    if (whole.unscaledValue().bitLength() >= Long.SIZE) {
      throw new Misfit("the number is too large for an epoch");
    }
    return epoch(whole.longValue(), number.subtract(whole), ofRow);
  }

  private Instant epoch(long whole, @Nullable BigDecimal fraction, boolean ofRow) {
    Units units = ofRow ? rowUnits : Units.AUTO;
    int perSecond = perSecond(units, whole);
    int nanosEach = 1_000_000_000 / perSecond;
    long seconds = Math.floorDiv(whole, perSecond);
    long nanos = (long) Math.floorMod(whole, perSecond) * nanosEach;
    if (fraction != null) {
      nanos += fraction.multiply(BigDecimal.valueOf(nanosEach)).longValue();
    }
    if (seconds > Instant.MAX.getEpochSecond() || seconds < Instant.MIN.getEpochSecond()) {
      throw new Misfit("the number is too large for an epoch in timestamp.units");
    }
    // Zero is the same in every unit. As a row's time it is a clock that was never set.
    if (units == Units.AUTO && seconds < YEAR_1980 && (ofRow || seconds != 0 || nanos != 0)) {
      throw new Misfit(
          "as an epoch it would be before 1980, so its unit is in doubt. "
              + (ofRow ? "Set timestamp.units, or for" : "Send such times as text, and for")
              + " digits that spell a date set timestamp.string.format");
    }
    return Instant.ofEpochSecond(seconds, nanos);
  }

  private static int perSecond(Units units, long whole) {
    boolean auto = units == Units.AUTO;
    if (units == Units.SECONDS || (auto && whole < 10_000_000_000L)) {
      return 1;
    } else if (units == Units.MILLIS || (auto && whole < 10_000_000_000_000L)) {
      return 1000;
    } else if (units == Units.MICROS || (auto && whole < 10_000_000_000_000_000L)) {
      return 1_000_000;
    }
    return 1_000_000_000;
  }
}
