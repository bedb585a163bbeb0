package io.questdb.kafka.known.sparkplug;

import static com.google.protobuf.WireFormat.FieldType.BOOL;
import static com.google.protobuf.WireFormat.FieldType.BYTES;
import static com.google.protobuf.WireFormat.FieldType.MESSAGE;
import static com.google.protobuf.WireFormat.FieldType.STRING;
import static com.google.protobuf.WireFormat.FieldType.UINT32;
import static com.google.protobuf.WireFormat.FieldType.UINT64;
import static io.questdb.kafka.known.proto.ProtoField.field;

import io.questdb.kafka.known.proto.Proto;
import io.questdb.kafka.known.proto.ProtoField;
import io.questdb.kafka.known.row.Row;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of one Sparkplug metric. */
final class SparkplugMetrics {
  static final ProtoField METRICS = field(2, "metrics", MESSAGE);
  static final ProtoField NAME = field(1, "name", STRING);
  static final SparkplugScalar VALUE = SparkplugScalar.from(10);

  private static final ProtoField ALIAS = field(2, "alias", UINT64);
  private static final ProtoField TIMESTAMP = field(3, "timestamp", UINT64);
  private static final ProtoField DATATYPE = field(4, "datatype", UINT32);
  private static final ProtoField IS_HISTORICAL = field(5, "is_historical", BOOL);
  private static final ProtoField IS_TRANSIENT = field(6, "is_transient", BOOL);
  private static final ProtoField IS_NULL = field(7, "is_null", BOOL);
  private static final ProtoField METADATA = field(8, "metadata", MESSAGE);
  private static final ProtoField PROPERTIES = field(9, "properties", MESSAGE);
  private static final ProtoField BYTES_VALUE = field(16, "bytes_value", BYTES);
  private static final ProtoField DATASET_VALUE = field(17, "dataset_value", MESSAGE);
  private static final ProtoField TEMPLATE_VALUE = field(18, "template_value", MESSAGE);
  private static final ProtoField[] ALL =
      Stream.concat(
              VALUE.fields(),
              Stream.of(
                  NAME,
                  ALIAS,
                  TIMESTAMP,
                  DATATYPE,
                  IS_HISTORICAL,
                  IS_TRANSIENT,
                  IS_NULL,
                  METADATA,
                  PROPERTIES,
                  BYTES_VALUE,
                  DATASET_VALUE,
                  TEMPLATE_VALUE))
          .toArray(ProtoField[]::new);

  private static final ProtoField VERSION = field(1, "version", STRING);
  private static final ProtoField TEMPLATE_REF = field(4, "template_ref", STRING);
  private static final ProtoField IS_DEFINITION = field(5, "is_definition", BOOL);

  private static final ColumnType UNSIGNED = ColumnType.decimal(20, 0);

  private final ParseLimits limits;
  private final SparkplugParts parts;

  SparkplugMetrics(ParseLimits limits) {
    this.limits = limits;
    parts = new SparkplugParts(limits);
  }

  /** A template's members are deeper than 0. They keep their structure, since it becomes JSON. */
  Row row(Proto metric, @Nullable Long sent, int depth) {
    limits.checkDepth(depth);
    if (!metric.has(NAME) && !metric.has(ALIAS)) {
      throw new IllegalArgumentException("a metric has neither name nor alias");
    } else if (metric.hasOtherThan(ALL)) {
      throw new IllegalArgumentException(
          "a metric has an extension, or a field that Sparkplug B lacks");
    }
    Row row =
        new Row(limits)
            .millis(
                "timestamp", metric.has(TIMESTAMP) ? Long.valueOf(metric.whole(TIMESTAMP)) : sent)
            .text("name", metric.text(NAME));
    if (metric.has(ALIAS)) {
      row.unsigned("alias", metric.whole(ALIAS));
    }
    SparkplugType type = SparkplugType.of(metric.whole(DATATYPE));
    row.symbol("datatype", type == SparkplugType.Unknown ? null : type.name());
    if (metric.whole(IS_NULL) == 0) {
      putValue(row, metric, type, depth);
    }
    flags(row, metric, IS_HISTORICAL, IS_TRANSIENT);
    if (metric.has(PROPERTIES)) {
      putProperties(row, parts.properties(metric.message(PROPERTIES), depth), depth);
    }
    if (metric.has(METADATA)) {
      row.put("metadata", whole(parts.metadata(metric.message(METADATA)), depth));
    }
    return row;
  }

  private void putValue(Row row, Proto metric, SparkplugType type, int depth) {
    Value value = value(metric, type, depth);
    if (type == SparkplugType.Unknown && VALUE.hasTopBit(metric)) {
      row.put("unsigned", Value.ofDecimal(Numbers.exact(value), UNSIGNED));
    } else if (value.kind == Value.Kind.WHOLE
        || value.kind == Value.Kind.DOUBLE
        || value.kind == Value.Kind.DECIMAL) {
      row.reading(value);
    } else if (value.kind != Value.Kind.NULL) {
      row.put(depth == 0 ? "text" : "value", whole(value, depth));
    }
  }

  private Value value(Proto metric, SparkplugType type, int depth) {
    if (metric.has(BYTES_VALUE)) {
      byte[] bytes = metric.bytes(BYTES_VALUE);
      return type.element == null
          ? Value.ofBytes(bytes)
          : SparkplugArrays.of(type.element, bytes, limits);
    } else if (metric.has(DATASET_VALUE)) {
      return parts.dataSet(metric.message(DATASET_VALUE));
    }
    return metric.has(TEMPLATE_VALUE)
        ? template(metric.message(TEMPLATE_VALUE), depth)
        : VALUE.read(metric, type);
  }

  private Value template(Proto template, int depth) {
    Row members = new Row(limits);
    template.forEach(METRICS, member -> members.add(row(member, null, depth + 2).build()));
    Row object =
        new Row(limits)
            .text("template_ref", template.text(TEMPLATE_REF))
            .text("version", template.text(VERSION));
    flags(object, template, IS_DEFINITION);
    return object
        .object("parameters", parts.parameters(template))
        .put("metrics", members.array())
        .build();
  }

  private void putProperties(Row row, Value properties, int depth) {
    Row others = new Row(limits);
    for (Value property = properties.first(); property != null; property = property.next) {
      if (property.name.equals("Quality") && property.kind == Value.Kind.WHOLE) {
        row.put("quality", property.forColumnOf(ColumnType.LONG));
      } else {
        others.put(property.name, property.copy());
      }
    }
    Value rest = others.build();
    if (!rest.isEmpty()) {
      row.put("properties", whole(rest, depth));
    }
  }

  private static void flags(Row row, Proto owner, ProtoField... flags) {
    for (ProtoField flag : flags) {
      if (owner.whole(flag) != 0) {
        row.put(flag.name(), Value.ofBoolean(true));
      }
    }
  }

  /** Metrics of every type share a column, so it is text. */
  private static Value whole(Value value, int depth) {
    return depth == 0 ? Value.ofText(ValueText.of(value), null) : value;
  }
}
