package io.questdb.kafka.format.connect;

import io.questdb.kafka.config.Defaults;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.Collection;
import java.util.Date;
import java.util.Map;
import org.apache.kafka.connect.data.Field;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.jspecify.annotations.Nullable;

/** Reads what a converter or a transform delivers, with or without a schema. */
public final class ConnectReader {
  private final ParseLimits limits;

  private final LogicalTypes types;

  public ConnectReader(ParseLimits limits, Defaults defaults) {
    this.types = new LogicalTypes(defaults);
    this.limits = limits;
  }

  /** For a number that a transform handles, by the rules of a DOUBLE column. NaN stays NaN. */
  public static double toDouble(Object content) {
    if (content instanceof Double number) {
      return number;
    }
    return Numbers.toDouble(
        content instanceof Number number
            ? number(number, null)
            : Value.ofText(content.toString(), null));
  }

  /** An optional field's null is explicit. A required field that was never set has its default. */
  public static @Nullable Object fieldValue(Struct struct, Field field) {
    Schema schema = field.schema();
    return schema.defaultValue() != null && schema.isOptional()
        ? struct.getWithoutDefault(field.name())
        : struct.get(field);
  }

  public Value read(@Nullable Schema schema, @Nullable Object value) {
    return read(schema, value, 0);
  }

  private Value read(@Nullable Schema schema, @Nullable Object value, int depth) {
    limits.countValue();
    if (value == null) {
      return schema != null && schema.type() == Schema.Type.BOOLEAN
          ? Value.ofNull().forColumnOf(ColumnType.BOOLEAN)
          : Value.ofNull();
    }
    Value plain = plain(schema, value, depth);
    if (schema == null || (schema.name() == null && schema.parameters() == null)) {
      return plain;
    }
    return types.apply(schema.name(), parameters(schema), plain);
  }

  private static Map<String, String> parameters(@Nullable Schema schema) {
    return schema == null || schema.parameters() == null ? Map.of() : schema.parameters();
  }

  @SuppressWarnings("JavaUtilDate") // java.sql.Date has no toInstant().
  private Value plain(@Nullable Schema schema, Object value, int depth) {
    if (value instanceof String text) {
      return Value.ofText(text, null);
    } else if (value instanceof Number number) {
      return number(number, schema);
    } else if (value instanceof Boolean flag) {
      return Value.ofBoolean(flag);
    } else if (value instanceof Map<?, ?> map) {
      return map(schema, map, depth);
    } else if (value instanceof Struct struct) {
      return struct(struct, depth);
    } else if (value instanceof Collection<?> list) {
      return array(schema, list, depth);
    } else if (value instanceof byte[] bytes) {
      return Value.ofBytes(bytes);
    } else if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      return Value.ofBytes(bytes);
    } else if (value instanceof Date date) {
      return Value.ofTime(Instant.ofEpochMilli(date.getTime()), date.getTime());
    }
    throw Rejection.Cause.MALFORMED.because(
        "The record holds a "
            + value.getClass().getName()
            + ", which is not a Kafka Connect type. Check value.converter and transforms.");
  }

  private static Value number(Number number, @Nullable Schema schema) {
    if (number instanceof Double fraction) {
      return Value.ofDouble(fraction, null);
    } else if (number instanceof Float fraction) {
      return Value.ofFloat(fraction);
    } else if (number instanceof BigDecimal decimal) {
      return LogicalTypes.decimal(parameters(schema), decimal);
    } else if (number instanceof BigInteger whole) {
      return Value.ofDecimal(new BigDecimal(whole), ColumnType.LONG);
    }
    return Value.ofWhole(number.longValue(), schema == null ? null : ColumnType.LONG);
  }

  private Value map(@Nullable Schema schema, Map<?, ?> map, int depth) {
    limits.checkDepth(depth);
    boolean typed = schema != null && schema.type() == Schema.Type.MAP;
    Schema keySchema = schema != null && typed ? schema.keySchema() : null;
    Schema valueSchema = schema != null && typed ? schema.valueSchema() : null;
    Value.Members members = new Value.Members();
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      String name =
          entry.getKey() instanceof String key
              ? key
              : ValueText.of(read(keySchema, entry.getKey(), depth + 1));
      members.add(name, read(valueSchema, entry.getValue(), depth + 1));
    }
    return members.as(Value.Kind.OBJECT);
  }

  private Value struct(Struct struct, int depth) {
    limits.checkDepth(depth);
    Value.Members members = new Value.Members();
    for (var field : struct.schema().fields()) {
      members.add(field.name(), read(field.schema(), fieldValue(struct, field), depth + 1));
    }
    return members.as(Value.Kind.OBJECT);
  }

  private Value array(@Nullable Schema schema, Collection<?> list, int depth) {
    limits.checkDepth(depth);
    Schema elements =
        schema != null && schema.type() == Schema.Type.ARRAY ? schema.valueSchema() : null;
    Value.Members members = new Value.Members();
    for (Object element : list) {
      members.add("", read(elements, element, depth + 1));
    }
    return members.as(Value.Kind.ARRAY);
  }
}
