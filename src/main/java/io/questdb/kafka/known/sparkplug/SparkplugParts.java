package io.questdb.kafka.known.sparkplug;

import static com.google.protobuf.WireFormat.FieldType.BOOL;
import static com.google.protobuf.WireFormat.FieldType.MESSAGE;
import static com.google.protobuf.WireFormat.FieldType.STRING;
import static com.google.protobuf.WireFormat.FieldType.UINT32;
import static com.google.protobuf.WireFormat.FieldType.UINT64;
import static io.questdb.kafka.known.proto.ProtoField.field;

import io.questdb.kafka.known.proto.Proto;
import io.questdb.kafka.known.proto.ProtoField;
import io.questdb.kafka.known.row.Row;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.util.Iterator;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;

/** The structures inside a Sparkplug metric, as plain values with their signs. */
final class SparkplugParts {
  private static final ProtoField KEYS = field(1, "keys", STRING);
  private static final ProtoField VALUES = field(2, "values", MESSAGE);
  private static final ProtoField PROPERTY_TYPE = field(1, "type", UINT32);
  private static final ProtoField PROPERTY_IS_NULL = field(2, "is_null", BOOL);
  private static final SparkplugScalar PROPERTY_VALUE = SparkplugScalar.from(3);
  private static final ProtoField SET_VALUE = field(9, "propertyset_value", MESSAGE);
  private static final ProtoField SETS_VALUE = field(10, "propertysets_value", MESSAGE);
  private static final ProtoField SETS = field(1, "propertyset", MESSAGE);

  private static final ProtoField COLUMNS = field(2, "columns", STRING);
  private static final ProtoField TYPES = field(3, "types", UINT32);
  private static final ProtoField ROWS = field(4, "rows", MESSAGE);
  private static final ProtoField CELLS = field(1, "elements", MESSAGE);
  private static final SparkplugScalar CELL_VALUE = SparkplugScalar.from(1);

  private static final ProtoField PARAMETERS = field(3, "parameters", MESSAGE);
  private static final ProtoField PARAMETER_NAME = field(1, "name", STRING);
  private static final ProtoField PARAMETER_TYPE = field(2, "type", UINT32);
  private static final SparkplugScalar PARAMETER_VALUE = SparkplugScalar.from(3);

  private static final List<ProtoField> METADATA =
      List.of(
          field(1, "is_multi_part", BOOL),
          field(2, "content_type", STRING),
          field(3, "size", UINT64),
          field(4, "seq", UINT64),
          field(5, "file_name", STRING),
          field(6, "file_type", STRING),
          field(7, "md5", STRING),
          field(8, "description", STRING));

  private final ParseLimits limits;

  SparkplugParts(ParseLimits limits) {
    this.limits = limits;
  }

  Value properties(Proto set, int depth) {
    limits.checkDepth(depth);
    Iterator<String> keys = set.texts(KEYS).iterator();
    Row properties = new Row(limits);
    set.forEach(
        VALUES,
        value -> {
          if (!keys.hasNext()) {
            throw new IllegalArgumentException("a property has no key");
          }
          properties.put(keys.next(), property(value, depth));
        });
    return properties.build();
  }

  private Value property(Proto value, int depth) {
    if (value.whole(PROPERTY_IS_NULL) != 0) {
      return Value.ofNull();
    } else if (value.has(SET_VALUE)) {
      return properties(value.message(SET_VALUE), depth + 1);
    } else if (value.has(SETS_VALUE)) {
      Row sets = new Row(limits);
      value.message(SETS_VALUE).forEach(SETS, set -> sets.add(properties(set, depth + 2)));
      return sets.array();
    }
    return PROPERTY_VALUE.read(value, SparkplugType.of(value.whole(PROPERTY_TYPE)));
  }

  Value dataSet(Proto set) {
    Row columns = new Row(limits);
    set.texts(COLUMNS).forEach(name -> columns.add(Value.ofText(name, null)));
    long[] types = set.wholes(TYPES);
    Row rows = new Row(limits);
    set.forEach(
        ROWS,
        row -> {
          PrimitiveIterator.OfLong type = LongStream.of(types).iterator();
          Row cells = new Row(limits);
          row.forEach(
              CELLS,
              cell ->
                  cells.add(
                      CELL_VALUE.read(
                          cell, SparkplugType.of(type.hasNext() ? type.nextLong() : 0))));
          rows.add(cells.array());
        });
    return new Row(limits).put("columns", columns.array()).put("rows", rows.array()).build();
  }

  Row parameters(Proto template) {
    Row parameters = new Row(limits);
    template.forEach(
        PARAMETERS,
        parameter ->
            parameters.put(
                parameter.text(PARAMETER_NAME),
                PARAMETER_VALUE.read(
                    parameter, SparkplugType.of(parameter.whole(PARAMETER_TYPE)))));
    return parameters;
  }

  Value metadata(Proto metadata) {
    Row members = new Row(limits);
    for (ProtoField field : METADATA) {
      if (metadata.has(field)) {
        members.put(
            field.name(),
            switch (field.type()) {
              case STRING -> Value.ofText(metadata.text(field), null);
              case BOOL -> Value.ofBoolean(metadata.whole(field) != 0);
              default -> Value.ofUnsigned(metadata.whole(field), null);
            });
      }
    }
    return members.build();
  }
}
