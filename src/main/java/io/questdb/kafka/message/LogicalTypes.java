package io.questdb.kafka.message;

import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.text.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Date;
import java.util.Map;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** The named schemas of Kafka Connect and Debezium. */
final class LogicalTypes {
  /** For decimals whose scale is not known ahead: 38 digits on each side of the point. */
  private static final ColumnType WIDE_DECIMAL = ColumnType.decimal(ColumnType.MAX_PRECISION, 38);

  private LogicalTypes() {}

  /** Null where the plain type says it all, as for durations and counted times of day. */
  static @Nullable Value read(Schema schema, Object value) {
    try {
      if (value instanceof Date date
          && schema.name().equals("org.apache.kafka.connect.data.Time")) {
        return Value.ofWhole(date.toInstant().toEpochMilli(), ColumnType.LONG);
      } else if (value instanceof Number count) {
        return counted(schema.name(), count.longValue());
      } else if (value instanceof String text) {
        return spelt(schema.name(), text);
      } else if (value instanceof Struct struct
          && schema.name().equals("io.debezium.data.VariableScaleDecimal")) {
        BigInteger unscaled = new BigInteger(struct.getBytes("value"));
        return Value.ofDecimal(new BigDecimal(unscaled, struct.getInt32("scale")), WIDE_DECIMAL);
      }
      return null;
    } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
      throw new Rejection(
          Rejection.Cause.MALFORMED,
          Text.quote(value.toString())
              + " is not a valid "
              + schema.name()
              + ". Check the producer.");
    }
  }

  private static @Nullable Value counted(String name, long count) {
    ChronoUnit unit =
        switch (name) {
          case "io.debezium.time.Date" -> ChronoUnit.DAYS;
          case "io.debezium.time.Timestamp" -> ChronoUnit.MILLIS;
          case "io.debezium.time.MicroTimestamp" -> ChronoUnit.MICROS;
          case "io.debezium.time.NanoTimestamp" -> ChronoUnit.NANOS;
          default -> null;
        };
    return unit == null ? null : Value.ofTime(Instant.EPOCH.plus(count, unit), count);
  }

  private static @Nullable Value spelt(String name, String text) {
    return switch (name) {
      case "io.debezium.time.ZonedTimestamp",
          "io.debezium.time.IsoTimestamp",
          "io.debezium.time.IsoDate" ->
          Value.ofText(text, ColumnType.TIMESTAMP);
      case "io.debezium.time.ZonedTime", "io.debezium.time.IsoTime" -> {
        OffsetTime utc = OffsetTime.parse(text).withOffsetSameInstant(ZoneOffset.UTC);
        yield Value.ofWhole(utc.toLocalTime().toNanoOfDay() / 1000, ColumnType.LONG);
      }
      default -> null;
    };
  }

  @SuppressWarnings("JavaUtilDate") // java.sql.Date has no toInstant().
  static Value timestamp(Date date) {
    return Value.ofTime(Instant.ofEpochMilli(date.getTime()), date.getTime());
  }

  static Value decimal(@Nullable Schema schema, BigDecimal value) {
    Map<String, String> parameters = schema == null ? null : schema.parameters();
    if (parameters == null || !parameters.containsKey("scale")) {
      return Value.ofDecimal(value, WIDE_DECIMAL);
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
