package io.questdb.kafka.format.connect;

import io.questdb.kafka.config.Defaults;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.DebeziumPlaceholder;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the names and parameters of Connect's, Debezium's and Protobuf's schemas make of a value.
 */
public final class LogicalTypes {

  /**
   * Each value reads its type's parameters again, so longer ones are dropped. None of them matters.
   */
  public static final int LONGEST_PARAMETER = 100;

  private static final String CONNECT = "org.apache.kafka.connect.data.";
  private static final String DEBEZIUM = "io.debezium.time.";

  private static final Pattern INFINITY = Pattern.compile("(?i)[+-]?infinity|[+-]\\d{7,}-.*");
  private static final long LEAST_INFINITE_COUNT = 9_223_372_036_800_000_000L;

  /** A million years, which no TIMESTAMP holds. */
  private static final long MAX_DAYS = 365_250_000;

  private final Defaults defaults;

  public LogicalTypes(Defaults defaults) {
    this.defaults = defaults;
  }

  /** The same value where the plain type says it all, as for durations and counted times of day. */
  public Value apply(@Nullable String name, Map<String, String> parameters, Value value) {
    try {
      if (value.kind == Value.Kind.WHOLE && value.number < 0 && !parameters.isEmpty()) {
        return switch (parameters.getOrDefault("io.confluent.connect.protobuf.Type", "")) {
          case "uint64", "fixed64" -> Value.ofUnsigned(value.number, ColumnType.LONG);
          case "uint32", "fixed32" ->
              Value.ofWhole(Integer.toUnsignedLong((int) value.number), ColumnType.LONG);
          default -> named(name, parameters, value);
        };
      }
      return named(name, parameters, value);
    } catch (DateTimeException
        | ArithmeticException
        | IllegalArgumentException
        | TypeMismatchException e) {
      throw Rejection.Cause.MALFORMED.because(
          ValueText.content(value)
              + " is not a valid "
              + Text.oneLine(String.valueOf(name), 100)
              + ". Check the producer.");
    }
  }

  private Value named(@Nullable String name, Map<String, String> parameters, Value value) {
    if (name == null || DebeziumPlaceholder.is(value)) {
      return value;
    } else if (name.equals(CONNECT + "Decimal")) {
      return decimal(
          parameters, unscaled(value, Integer.parseInt(parameters.getOrDefault("scale", "0"))));
    } else if (isInfinity(name, value)) {
      return Value.ofNull();
    } else if (defaults == Defaults.VENDOR && name.startsWith(DEBEZIUM)) {
      return asVendorStores(name, value);
    }
    return switch (value.kind) {
      case WHOLE -> counted(name, value);
      case TIME ->
          name.equals(CONNECT + "Time") ? Value.ofWhole(value.number, ColumnType.LONG) : value;
      case TEXT -> spelt(name, value);
      case OBJECT -> structured(name, value);
      default -> value;
    };
  }

  /**
   * Debezium sends PostgreSQL's infinities as words, as huge counts, or as days that overflowed.
   */
  private static boolean isInfinity(String name, Value value) {
    if (!(name.startsWith(DEBEZIUM) || name.startsWith(CONNECT))
        || !(name.endsWith("Timestamp") || name.endsWith("Date"))) {
      return false;
    } else if (value.kind == Value.Kind.TEXT) {
      return INFINITY.matcher(value.text()).matches();
    }
    long count = Math.abs(Math.max(value.number, -Long.MAX_VALUE));
    if (name.endsWith("Date")) {
      return (value.kind == Value.Kind.TIME ? count / 86_400_000 : count) > MAX_DAYS;
    }
    return count >= LEAST_INFINITE_COUNT;
  }

  private static Value timeOfDay(String text) {
    boolean endOfDay = text.startsWith("24:00");
    return microsOfDay(OffsetTime.parse(endOfDay ? "00" + text.substring(2) : text), endOfDay);
  }

  /** Two of Debezium's times make a TIMESTAMP. The other counts still fit one that exists. */
  private static Value asVendorStores(String name, Value value) {
    if (value.kind != Value.Kind.WHOLE) {
      return value;
    }
    boolean isTimestamp =
        name.equals(DEBEZIUM + "Date") || name.equals(DEBEZIUM + "MicroTimestamp");
    return counted(name, value).forColumnOf(isTimestamp ? ColumnType.TIMESTAMP : ColumnType.LONG);
  }

  private static Value counted(String name, Value count) {
    ChronoUnit unit =
        switch (name) {
          case DEBEZIUM + "Date", CONNECT + "Date" -> ChronoUnit.DAYS;
          case DEBEZIUM + "Timestamp", CONNECT + "Timestamp" -> ChronoUnit.MILLIS;
          case DEBEZIUM + "MicroTimestamp" -> ChronoUnit.MICROS;
          case DEBEZIUM + "NanoTimestamp" -> ChronoUnit.NANOS;
          default -> null;
        };
    return unit == null
        ? count
        : Value.ofTime(Instant.EPOCH.plus(count.number, unit), count.number);
  }

  private static Value spelt(String name, Value text) {
    return switch (name) {
      case DEBEZIUM + "ZonedTimestamp", DEBEZIUM + "IsoTimestamp", DEBEZIUM + "IsoDate" ->
          Value.ofText(text.text(), ColumnType.TIMESTAMP);
      case DEBEZIUM + "ZonedTime", DEBEZIUM + "IsoTime" -> timeOfDay(text.text());
      default -> text;
    };
  }

  private static Value structured(String name, Value parts) {
    return switch (name) {
      case "io.debezium.data.VariableScaleDecimal" ->
          Value.ofDecimal(
              unscaled(parts.get("value"), part(parts, "scale")), ColumnType.WIDE_DECIMAL);
      case DEBEZIUM + "StructuredDate",
          DEBEZIUM + "StructuredTimestamp",
          DEBEZIUM + "StructuredZonedTimestamp" -> {
        // The infinities and MySQL's zero dates have no instant.
        if (!parts.get("specialValue").isNull()
            || part(parts, "month") == 0
            || part(parts, "day") == 0) {
          yield Value.ofNull();
        }
        Instant time =
            clock(parts)
                .atDate(LocalDate.of(part(parts, "year"), part(parts, "month"), part(parts, "day")))
                .toInstant();
        yield Value.ofTime(time, time.toEpochMilli());
      }
      case DEBEZIUM + "StructuredTime", DEBEZIUM + "StructuredZonedTime" ->
          microsOfDay(clock(parts), part(parts, "hour") == 24);
      default -> parts;
    };
  }

  private static OffsetTime clock(Value parts) {
    return OffsetTime.of(
        part(parts, "hour") == 24 ? 0 : part(parts, "hour"),
        part(parts, "minute"),
        part(parts, "second"),
        part(parts, "nanos"),
        ZoneOffset.ofTotalSeconds(part(parts, "offsetSeconds")));
  }

  private static int part(Value parts, String name) {
    return Math.toIntExact(parts.get(name).number);
  }

  private static Value microsOfDay(OffsetTime time, boolean endOfDay) {
    long micros = time.withOffsetSameInstant(ZoneOffset.UTC).toLocalTime().toNanoOfDay() / 1000;
    return Value.ofWhole(endOfDay && micros == 0 ? 86_400_000_000L : micros, ColumnType.LONG);
  }

  /** An envelope has a decimal's bytes in base64, or with decimal.format=NUMERIC the number. */
  private static BigDecimal unscaled(Value value, int scale) {
    return switch (value.kind) {
      case BYTES -> Numbers.decimal(value.bytes(), scale);
      case TEXT -> Numbers.decimal(Base64.getDecoder().decode(value.text()), scale);
      case DECIMAL -> value.decimal();
      default ->
          Numbers.exact(value)
              .setScale(Math.min(scale, ColumnType.MAX_PRECISION), RoundingMode.UNNECESSARY);
    };
  }

  static Value decimal(Map<String, String> parameters, BigDecimal value) {
    if (!parameters.containsKey("scale")) {
      return Value.ofDecimal(value, ColumnType.WIDE_DECIMAL);
    }
    int scale = Math.min(Math.max(value.scale(), 0), ColumnType.MAX_PRECISION);
    String declared = parameters.getOrDefault("connect.decimal.precision", "");
    int precision = scale <= 18 ? 38 : ColumnType.MAX_PRECISION;
    if (declared.matches("[1-9]\\d{0,8}") && value.scale() >= 0) {
      precision = Math.min(Math.max(Integer.parseInt(declared), scale), ColumnType.MAX_PRECISION);
    }
    return Value.ofDecimal(value, ColumnType.decimal(precision, scale));
  }
}
