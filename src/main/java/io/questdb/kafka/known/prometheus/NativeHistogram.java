package io.questdb.kafka.known.prometheus;

import static com.google.protobuf.WireFormat.FieldType.DOUBLE;
import static com.google.protobuf.WireFormat.FieldType.INT64;
import static com.google.protobuf.WireFormat.FieldType.MESSAGE;
import static com.google.protobuf.WireFormat.FieldType.SINT32;
import static com.google.protobuf.WireFormat.FieldType.SINT64;
import static com.google.protobuf.WireFormat.FieldType.UINT32;
import static com.google.protobuf.WireFormat.FieldType.UINT64;
import static io.questdb.kafka.known.proto.ProtoField.field;

import io.questdb.kafka.known.proto.Proto;
import io.questdb.kafka.known.proto.ProtoField;
import io.questdb.kafka.known.row.Buckets;
import io.questdb.kafka.known.row.Row;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.util.PrimitiveIterator;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/** A sample of one of Prometheus's native histograms. */
final class NativeHistogram {
  private static final ProtoField COUNT_INT = field(1, "count_int", UINT64);
  private static final ProtoField COUNT_FLOAT = field(2, "count_float", DOUBLE);
  private static final ProtoField SUM = field(3, "sum", DOUBLE);
  private static final ProtoField SCHEMA = field(4, "schema", SINT32);
  private static final ProtoField ZERO_THRESHOLD = field(5, "zero_threshold", DOUBLE);
  private static final ProtoField ZERO_COUNT_INT = field(6, "zero_count_int", UINT64);
  private static final ProtoField ZERO_COUNT_FLOAT = field(7, "zero_count_float", DOUBLE);
  private static final Side NEGATIVE = new Side("negative", 8);
  private static final Side POSITIVE = new Side("positive", 11);
  private static final ProtoField TIMESTAMP = field(15, "timestamp", INT64);
  private static final ProtoField CUSTOM_VALUES = field(16, "custom_values", DOUBLE);
  private static final ProtoField SPAN_OFFSET = field(1, "offset", SINT32);
  private static final ProtoField SPAN_LENGTH = field(2, "length", UINT32);

  private static final int CUSTOM_BUCKETS = -53;

  /** The NaN that marks the end of a series. */
  private static final long STALE = 0x7ff0000000000002L;

  private record Side(ProtoField spans, ProtoField deltas, ProtoField counts) {
    Side(String name, int number) {
      this(
          field(number, name + "_spans", MESSAGE),
          field(number + 1, name + "_deltas", SINT64),
          field(number + 2, name + "_counts", DOUBLE));
    }
  }

  private interface BucketAction {
    void accept(long index, double count);
  }

  private NativeHistogram() {}

  static Row row(Proto histogram, ParseLimits limits) {
    Row row = new Row(limits).millis("timestamp", histogram.whole(TIMESTAMP));
    double sum = histogram.real(SUM);
    if (Double.doubleToRawLongBits(sum) == STALE) {
      return row;
    }
    row.reading(sum)
        .put(
            "count",
            histogram.has(COUNT_FLOAT)
                ? Value.ofDouble(histogram.real(COUNT_FLOAT), null)
                : Value.ofUnsigned(histogram.whole(COUNT_INT), null)
                    .forColumnOf(ColumnType.DOUBLE));
    long schema = histogram.whole(SCHEMA);
    if (schema == CUSTOM_BUCKETS) {
      double[] bounds = histogram.reals(CUSTOM_VALUES);
      double[] counts = new double[bounds.length + 1];
      forEachBucket(
          histogram,
          POSITIVE,
          (index, count) -> {
            if (index < 0 || index >= counts.length) {
              throw new IllegalArgumentException("a histogram's bucket has no bound");
            }
            counts[(int) index] = count;
          });
      return row.put("bounds", Buckets.array(bounds, limits))
          .put("counts", Buckets.array(counts, limits));
    }
    double zeros =
        histogram.has(ZERO_COUNT_FLOAT)
            ? histogram.real(ZERO_COUNT_FLOAT)
            : (double) histogram.whole(ZERO_COUNT_INT);
    Buckets buckets = new Buckets(limits, schema, histogram.real(ZERO_THRESHOLD), zeros);
    forEachBucket(histogram, NEGATIVE, (index, count) -> buckets.add(false, index, count));
    forEachBucket(histogram, POSITIVE, (index, count) -> buckets.add(true, index, count));
    buckets.addTo(row);
    return row;
  }

  private static void forEachBucket(Proto histogram, Side side, BucketAction action) {
    long[] sums = histogram.wholes(side.deltas);
    for (int i = 1; i < sums.length; i++) {
      sums[i] += sums[i - 1];
    }
    PrimitiveIterator.OfDouble counts =
        (sums.length > 0
                ? LongStream.of(sums).asDoubleStream()
                : DoubleStream.of(histogram.reals(side.counts)))
            .iterator();
    long[] index = {0};
    histogram.forEach(
        side.spans,
        span -> {
          index[0] += span.whole(SPAN_OFFSET);
          for (long left = span.whole(SPAN_LENGTH); left > 0; left--) {
            if (!counts.hasNext()) {
              throw new IllegalArgumentException("a histogram has fewer counts than buckets");
            }
            action.accept(index[0]++, counts.nextDouble());
          }
        });
    if (counts.hasNext()) {
      throw new IllegalArgumentException("a histogram has more counts than buckets");
    }
  }
}
