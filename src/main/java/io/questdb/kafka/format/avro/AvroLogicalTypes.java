package io.questdb.kafka.format.avro;

import io.questdb.kafka.config.Defaults;
import io.questdb.kafka.format.connect.LogicalTypes;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.time.EpochUnit;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.Value;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.avro.LogicalType;
import org.apache.avro.LogicalTypes.Decimal;
import org.apache.avro.Schema;

/** What Avro's logical types, and the names that Connect's converters add, make of a value. */
final class AvroLogicalTypes {
  private static final ColumnType UUID_COLUMN = ColumnType.parse("UUID");
  private static final List<String> CONNECT_NAMES =
      List.of("org.apache.kafka.connect.data.", "io.debezium.");

  private final LogicalTypes connect;

  AvroLogicalTypes(Defaults defaults) {
    connect = new LogicalTypes(defaults);
  }

  /** The same reader where the plain type says it all, as for times of day. */
  TypeReader apply(Schema schema, TypeReader plain) {
    String connectName = Objects.requireNonNullElse(schema.getProp("connect.name"), "");
    if (CONNECT_NAMES.stream().anyMatch(connectName::startsWith)) {
      return asConnects(connect, connectName, parameters(schema), plain);
    }
    LogicalType type = schema.getLogicalType();
    if (type instanceof Decimal decimal) {
      return decimal(decimal.getPrecision(), decimal.getScale(), plain);
    }
    return switch (type == null ? "" : type.getName()) {
      case "big-decimal" -> AvroLogicalTypes::bigDecimal;
      case "uuid" ->
          schema.getType() == Schema.Type.FIXED
              ? AvroLogicalTypes::uuid
              : (in, depth) -> Value.ofText(in.readString(), UUID_COLUMN);
      case "date" -> AvroLogicalTypes::date;
      case "timestamp-millis" -> time(EpochUnit.MILLIS);
      case "timestamp-micros" -> time(EpochUnit.MICROS);
      case "timestamp-nanos" -> time(EpochUnit.NANOS);
      case "local-timestamp-millis" -> localTime(EpochUnit.MILLIS);
      case "local-timestamp-micros" -> localTime(EpochUnit.MICROS);
      case "local-timestamp-nanos" -> localTime(EpochUnit.NANOS);
      case "duration" -> AvroLogicalTypes::duration;
      default -> plain;
    };
  }

  private static TypeReader asConnects(
      LogicalTypes connect, String name, Map<String, String> parameters, TypeReader plain) {
    return (in, depth) -> connect.apply(name, parameters, plain.read(in, depth));
  }

  /** Those of a decimal, as no other type of these names needs any. */
  private static Map<String, String> parameters(Schema schema) {
    Map<String, String> parameters = new HashMap<>();
    if (schema.getLogicalType() instanceof Decimal decimal) {
      parameters.put("scale", Integer.toString(decimal.getScale()));
    }
    if (schema.getObjectProp("connect.parameters") instanceof Map<?, ?> given) {
      for (String name : List.of("scale", "connect.decimal.precision")) {
        if (given.get(name) instanceof String text
            && text.length() <= LogicalTypes.LONGEST_PARAMETER) {
          parameters.put(name, text);
        }
      }
    }
    return parameters;
  }

  private static TypeReader decimal(int precision, int scale, TypeReader bytes) {
    ColumnType type =
        ColumnType.decimal(
            Math.min(precision, ColumnType.MAX_PRECISION),
            Math.min(scale, ColumnType.MAX_PRECISION));
    return (in, depth) ->
        Value.ofDecimal(Numbers.decimal(bytes.read(in, depth).bytes(), scale), type);
  }

  /** Its bytes hold the unscaled number and the scale, in Avro's encoding. */
  private static Value bigDecimal(AvroInput outer, int depth) throws IOException {
    AvroInput in = new AvroInput(ByteBuffer.wrap(outer.readBytes()), outer.limits, outer.meter);
    BigDecimal number = Numbers.decimal(in.readBytes(), in.decoder.readInt());
    in.requireEnd();
    return Value.ofDecimal(number, ColumnType.WIDE_DECIMAL);
  }

  private static Value uuid(AvroInput in, int depth) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(in.readFixed(2 * Long.BYTES));
    return Value.ofText(new UUID(bytes.getLong(), bytes.getLong()).toString(), UUID_COLUMN);
  }

  private static Value date(AvroInput in, int depth) throws IOException {
    int days = in.decoder.readInt();
    return Value.ofTime(Instant.EPOCH.plus(days, ChronoUnit.DAYS), days);
  }

  private static TypeReader time(EpochUnit unit) {
    ColumnType type = columnFor(unit);
    return (in, depth) -> {
      long count = in.decoder.readLong();
      return Value.ofTime(unit.toInstant(count, null), count).forColumnOf(type);
    };
  }

  /** As text with no zone, so that each table applies its own options for such times. */
  private static TypeReader localTime(EpochUnit unit) {
    ColumnType type = columnFor(unit);
    return (in, depth) -> {
      Instant time = unit.toInstant(in.decoder.readLong(), null);
      return Value.ofText(
          in.meter.count(
              DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time.atOffset(ZoneOffset.UTC))),
          type);
    };
  }

  private static ColumnType columnFor(EpochUnit unit) {
    return unit == EpochUnit.NANOS ? ColumnType.TIMESTAMP_NS : ColumnType.TIMESTAMP;
  }

  private static Value duration(AvroInput in, int depth) throws IOException {
    ByteBuffer bytes =
        ByteBuffer.wrap(in.readFixed(3 * Integer.BYTES)).order(ByteOrder.LITTLE_ENDIAN);
    Value.Members parts = new Value.Members();
    for (String name : List.of("months", "days", "millis")) {
      in.limits.countValue();
      parts.add(name, Value.ofWhole(Integer.toUnsignedLong(bytes.getInt()), ColumnType.LONG));
    }
    return parts.as(Value.Kind.OBJECT);
  }
}
