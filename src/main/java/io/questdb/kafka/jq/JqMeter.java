package io.questdb.kafka.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.Function;
import net.thisptr.jackson.jq.PathOutput;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.operators.BinaryOperator;
import net.thisptr.jackson.jq.internal.operators.MultiplyOperator;
import net.thisptr.jackson.jq.path.ArrayIndexPath;
import net.thisptr.jackson.jq.path.Path;

/** Stops a jq program that would run for long or outgrow the heap on one message. */
final class JqMeter {
  /** With the default limit that is 8 million steps, which take about a second. */
  private static final int BYTES_PER_STEP = 4;

  private final long maxBytes;
  private long steps;

  JqMeter(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  void reset() {
    steps = 0;
  }

  /** Counts each call and each output, and bounds the outputs of one call, which [] may collect. */
  Expression around(Expression expression) {
    return (scope, in, path, output, requirePath) -> {
      step();
      expression.apply(
          scope,
          in,
          path,
          new PathOutput() {
            private long bytes;

            @Override
            public void emit(JsonNode value, Path at) throws JsonQueryException {
              step();
              bytes +=
                  ParseLimits.BYTES_PER_VALUE
                      + (value.isTextual()
                          ? value.textValue().length()
                          : (long) Long.BYTES * value.size());
              checkSize(bytes);
              if (at instanceof ArrayIndexPath element) {
                checkIndex(element.index);
              }
              output.emit(value, at);
            }
          },
          requirePath);
    };
  }

  /** In jq, text times a number repeats the text, in a single step. */
  BinaryOperator around(MultiplyOperator multiply) {
    return new BinaryOperator() {
      @Override
      public JsonNode apply(ObjectMapper mapper, JsonNode left, JsonNode right)
          throws JsonQueryException {
        if (left.isTextual() != right.isTextual()) {
          checkSize(
              (long)
                  (left.isTextual()
                      ? left.textValue().length() * right.doubleValue()
                      : right.textValue().length() * left.doubleValue()));
        }
        return multiply.apply(mapper, left, right);
      }

      @Override
      public String image() {
        return multiply.image();
      }
    };
  }

  Function aroundSetpath(Function setpath) {
    return (scope, args, in, path, output, version) -> {
      args.get(0).apply(scope, in, segments -> segments.forEach(this::checkIndex));
      setpath.apply(scope, args, in, path, output, version);
    };
  }

  /** Assigning past the end of an array fills it up to there, in a single step. */
  private void checkIndex(JsonNode index) {
    checkSize((long) (index.doubleValue() * Long.BYTES));
  }

  private void step() {
    if (++steps > maxBytes / BYTES_PER_STEP) {
      throw exceeded("takes more than " + maxBytes / BYTES_PER_STEP + " steps, a quarter");
    }
  }

  private void checkSize(long bytes) {
    if (bytes > maxBytes) {
      throw exceeded("makes more than the " + maxBytes + " bytes");
    }
  }

  private static Rejection exceeded(String what) {
    return Rejection.Cause.LIMIT_EXCEEDED.because(
        "On this message, value.jq "
            + what
            + " of max.buffered.bytes. Check the program for an endless loop or a huge index.");
  }
}
