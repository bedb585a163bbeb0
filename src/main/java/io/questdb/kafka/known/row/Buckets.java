package io.questdb.kafka.known.row;

import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Gives the buckets of an exponential histogram the form of any other's: {@code bounds} has the
 * upper ones, and {@code counts} one more, for what lies above.
 */
public final class Buckets {
  private record Bucket(double lower, double upper, double count) {}

  private final List<Bucket> buckets = new ArrayList<>();
  private final ParseLimits limits;
  private final int scale;
  private final double zeroThreshold;

  public Buckets(ParseLimits limits, long scale, double zeroThreshold, double zeroCount) {
    this.limits = limits;
    this.scale = (int) scale;
    this.zeroThreshold = zeroThreshold;
    add(0 - zeroThreshold, zeroThreshold, zeroCount);
  }

  /** The bucket whose magnitudes end at the base to this power. */
  public void add(boolean positive, long power, double count) {
    if (count != 0) {
      double near = bound(power - 1);
      double far = bound(power);
      add(positive ? near : -far, positive ? far : -near, count);
    }
  }

  private void add(double lower, double upper, double count) {
    if (count != 0) {
      limits.countValue();
      buckets.add(new Bucket(lower, upper, count));
    }
  }

  private double bound(long power) {
    double bound = StrictMath.pow(2, Math.scalb((double) power, -scale));
    return Math.max(zeroThreshold, Math.min(bound, Double.MAX_VALUE));
  }

  /** One bucket stands for each run of empty ones. */
  public void addTo(Row row) {
    if (buckets.isEmpty()) {
      return;
    }
    buckets.sort(Comparator.comparingDouble(Bucket::upper));
    Row bounds = new Row(limits);
    Row counts = new Row(limits);
    double reached = Double.NEGATIVE_INFINITY;
    for (Bucket bucket : buckets) {
      if (reached < bucket.lower && bucket.lower < bucket.upper) {
        bounds.add(Value.ofDouble(bucket.lower, null));
        counts.add(Value.ofWhole(0, null));
      }
      bounds.add(Value.ofDouble(bucket.upper, null));
      counts.add(Value.ofDouble(bucket.count, null));
      reached = bucket.upper;
    }
    counts.add(Value.ofWhole(0, null));
    row.put("bounds", bounds.array()).put("counts", counts.array());
  }

  public static Value array(double[] numbers, ParseLimits limits) {
    Row array = new Row(limits);
    for (double number : numbers) {
      array.add(Value.ofDouble(number, null));
    }
    return array.array();
  }
}
