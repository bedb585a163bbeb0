package io.questdb.kafka.known.otlp;

import static com.google.protobuf.WireFormat.FieldType.BOOL;
import static com.google.protobuf.WireFormat.FieldType.DOUBLE;
import static com.google.protobuf.WireFormat.FieldType.ENUM;
import static com.google.protobuf.WireFormat.FieldType.FIXED64;
import static com.google.protobuf.WireFormat.FieldType.MESSAGE;
import static com.google.protobuf.WireFormat.FieldType.SFIXED64;
import static com.google.protobuf.WireFormat.FieldType.SINT32;
import static com.google.protobuf.WireFormat.FieldType.STRING;
import static com.google.protobuf.WireFormat.FieldType.UINT32;
import static com.google.protobuf.WireFormat.FieldType.UINT64;
import static io.questdb.kafka.known.proto.ProtoField.field;

import io.questdb.kafka.known.proto.Proto;
import io.questdb.kafka.known.proto.ProtoField;
import io.questdb.kafka.known.row.Buckets;
import io.questdb.kafka.known.row.KnownMessage;
import io.questdb.kafka.known.row.Row;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** {@code otlp_metrics}: a row for each point. */
public final class OtlpMetrics implements KnownMessage {
  private static final ProtoField NAME = field(1, "name", STRING);
  private static final ProtoField DESCRIPTION = field(2, "description", STRING);
  private static final ProtoField UNIT = field(3, "unit", STRING);
  private static final ProtoField METADATA = field(12, "metadata", MESSAGE);

  private static final ProtoField POINTS = field(1, "data_points", MESSAGE);
  private static final ProtoField TEMPORALITY = field(2, "aggregation_temporality", ENUM);
  private static final ProtoField IS_MONOTONIC = field(3, "is_monotonic", BOOL);
  private static final List<String> TEMPORALITIES = List.of("UNSPECIFIED", "DELTA", "CUMULATIVE");

  private static final ProtoField START_TIME = field(2, "start_time_unix_nano", FIXED64);
  private static final ProtoField TIME = field(3, "time_unix_nano", FIXED64);
  private static final ProtoField AS_DOUBLE = field(4, "as_double", DOUBLE);
  private static final ProtoField AS_INT = field(6, "as_int", SFIXED64);
  private static final ProtoField COUNT = field(4, "count", FIXED64);
  private static final ProtoField SUM = field(5, "sum", DOUBLE);
  private static final int NO_RECORDED_VALUE = 1;

  private static final ProtoField BUCKET_COUNTS = field(6, "bucket_counts", FIXED64);
  private static final ProtoField EXPLICIT_BOUNDS = field(7, "explicit_bounds", DOUBLE);
  private static final ProtoField MIN = field(11, "min", DOUBLE);
  private static final ProtoField MAX = field(12, "max", DOUBLE);

  private static final ProtoField SCALE = field(6, "scale", SINT32);
  private static final ProtoField ZERO_COUNT = field(7, "zero_count", FIXED64);
  private static final ProtoField POSITIVE = field(8, "positive", MESSAGE);
  private static final ProtoField NEGATIVE = field(9, "negative", MESSAGE);
  private static final ProtoField EXPONENTIAL_MIN = field(12, "min", DOUBLE);
  private static final ProtoField EXPONENTIAL_MAX = field(13, "max", DOUBLE);
  private static final ProtoField ZERO_THRESHOLD = field(14, "zero_threshold", DOUBLE);
  private static final ProtoField OFFSET = field(1, "offset", SINT32);
  private static final ProtoField EXPONENTIAL_COUNTS = field(2, "bucket_counts", UINT64);

  private static final ProtoField QUANTILE_VALUES = field(6, "quantile_values", MESSAGE);
  private static final ProtoField QUANTILE = field(1, "quantile", DOUBLE);
  private static final ProtoField QUANTILE_VALUE = field(2, "value", DOUBLE);

  /** A metric's field for its data, and the numbers that differ between the kinds of point. */
  private record Type(
      ProtoField data,
      ProtoField attributes,
      ProtoField flags,
      int lastOfPoint,
      BiConsumer<Proto, Row> values) {
    Type(
        int number,
        String name,
        int attributes,
        int flags,
        int lastOfPoint,
        BiConsumer<Proto, Row> values) {
      this(
          field(number, name, MESSAGE),
          field(attributes, "attributes", MESSAGE),
          field(flags, "flags", UINT32),
          lastOfPoint,
          values);
    }
  }

  private final List<Type> types =
      List.of(
          new Type(5, "gauge", 7, 8, 8, OtlpMetrics::number),
          new Type(7, "sum", 7, 8, 8, OtlpMetrics::number),
          new Type(9, "histogram", 9, 10, 12, this::histogram),
          new Type(10, "exponential_histogram", 1, 10, 14, this::exponentialHistogram),
          new Type(11, "summary", 7, 8, 8, this::summary));

  private final ParseLimits limits;
  private final Otlp otlp;

  /** The points of a histogram nearly always have the same bounds, and then share them. */
  private double[] lastBounds = {};

  private Value lastBoundsArray = Value.ofNull();

  public OtlpMetrics(ParseLimits limits, Warnings warnings) {
    this.limits = limits;
    otlp = new Otlp(limits, warnings, "metrics", "metrics");
  }

  @Override
  public void read(Value value, Message context, Consumer<Value> rows) {
    try {
      otlp.forEachItem(value, (metric, scope) -> metric(metric, scope, rows));
    } finally {
      lastBounds = new double[0];
      lastBoundsArray = Value.ofNull();
    }
  }

  private void metric(Proto metric, Row.Shared scope, Consumer<Value> rows) {
    String name = metric.text(NAME);
    if (name.isEmpty()) {
      throw new IllegalArgumentException("a metric has no name");
    }
    for (Type type : types) {
      if (metric.has(type.data)) {
        Proto data = metric.message(type.data);
        otlp.protos.warnOfUnknownFields(metric, "metric", 12);
        otlp.protos.warnOfUnknownFields(data, type.data.name(), 3);
        long temporality = data.constant(TEMPORALITY, TEMPORALITIES);
        Row.Shared shared =
            new Row(limits)
                .symbol("metric", name)
                .symbol("type", data.whole(IS_MONOTONIC) != 0 ? "counter" : type.data.name())
                .symbol(
                    "temporality",
                    temporality == 1 ? "delta" : temporality == 2 ? "cumulative" : null)
                .symbol("unit", metric.text(UNIT))
                .share(scope);
        data.forEach(POINTS, point -> rows.accept(point(type, point).build(shared)));
        return;
      }
    }
    if (metric.hasOtherThan(NAME, DESCRIPTION, UNIT, METADATA)) {
      throw new IllegalArgumentException("metric " + Text.quote(name) + " is of an unknown type");
    }
  }

  private Row point(Type type, Proto point) {
    otlp.protos.warnOfUnknownFields(point, "data point", type.lastOfPoint);
    Row row = otlp.row(point.whole(TIME), point, type.attributes);
    Otlp.putTime(row, "start_ts", point.whole(START_TIME));
    if ((point.whole(type.flags) & NO_RECORDED_VALUE) == 0) {
      type.values.accept(point, row);
    }
    return row;
  }

  private static void number(Proto point, Row row) {
    if (point.has(AS_DOUBLE)) {
      row.reading(point.real(AS_DOUBLE));
    } else if (point.has(AS_INT)) {
      row.reading(Value.ofWhole(point.whole(AS_INT), null));
    }
  }

  private static void totals(Proto point, Row row, ProtoField... extremes) {
    if (point.has(SUM)) {
      row.reading(point.real(SUM));
    }
    row.unsigned("count", point.whole(COUNT));
    for (ProtoField extreme : extremes) {
      if (point.has(extreme)) {
        row.put(extreme.name(), Value.ofDouble(point.real(extreme), null));
      }
    }
  }

  private void histogram(Proto point, Row row) {
    totals(point, row, MIN, MAX);
    double[] bounds = point.reals(EXPLICIT_BOUNDS);
    if (bounds.length > 0) {
      if (!Arrays.equals(bounds, lastBounds)) {
        lastBounds = bounds;
        lastBoundsArray = Buckets.array(bounds, limits);
      }
      row.put("bounds", lastBoundsArray.copy());
    }
    if (point.has(BUCKET_COUNTS)) {
      Row counts = new Row(limits);
      for (long count : point.wholes(BUCKET_COUNTS)) {
        counts.add(Value.ofUnsigned(count, null));
      }
      row.put("counts", counts.array());
    }
  }

  private void exponentialHistogram(Proto point, Row row) {
    totals(point, row, EXPONENTIAL_MIN, EXPONENTIAL_MAX);
    Buckets buckets =
        new Buckets(
            limits,
            point.whole(SCALE),
            point.real(ZERO_THRESHOLD),
            (double) point.whole(ZERO_COUNT));
    for (ProtoField side : List.of(NEGATIVE, POSITIVE)) {
      Proto run = point.message(side);
      long power = run.whole(OFFSET);
      for (long count : run.wholes(EXPONENTIAL_COUNTS)) {
        buckets.add(side.equals(POSITIVE), ++power, (double) count);
      }
    }
    buckets.addTo(row);
  }

  /** Its sum has no presence, so an absent one is zero. */
  private void summary(Proto point, Row row) {
    row.reading(point.real(SUM)).unsigned("count", point.whole(COUNT));
    if (point.has(QUANTILE_VALUES)) {
      Row both = new Row(limits);
      for (ProtoField part : List.of(QUANTILE, QUANTILE_VALUE)) {
        Row numbers = new Row(limits);
        point.forEach(QUANTILE_VALUES, pair -> numbers.add(Value.ofDouble(pair.real(part), null)));
        both.add(numbers.array());
      }
      row.put("quantiles", both.array());
    }
  }
}
