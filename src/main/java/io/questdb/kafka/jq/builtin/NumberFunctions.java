package io.questdb.kafka.jq.builtin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import io.questdb.kafka.jq.node.JqText;
import io.questdb.kafka.jq.node.Nodes;
import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.Value;
import java.math.BigDecimal;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import net.thisptr.jackson.jq.exception.JsonQueryException;

/** The functions of C's math library that Java has, and exact parsing. */
final class NumberFunctions {
  private static final Map<String, DoubleUnaryOperator> UNARY =
      Map.ofEntries(
          Map.entry("floor", Math::floor),
          Map.entry("ceil", Math::ceil),
          Map.entry("rint", Math::rint),
          Map.entry("nearbyint", Math::rint),
          Map.entry(
              "round",
              x ->
                  Math.copySign((double) Math.round(Math.abs(x) % 1) + Math.floor(Math.abs(x)), x)),
          Map.entry("trunc", x -> x < 0 ? Math.ceil(x) : Math.floor(x)),
          Map.entry("fabs", Math::abs),
          Map.entry("sqrt", Math::sqrt),
          Map.entry(
              "log2",
              x ->
                  x == Math.scalb(1.0, Math.getExponent(x))
                      ? Math.getExponent(x)
                      : Math.log(x) / Math.log(2)),
          Map.entry("logb", x -> x == 0 ? Double.NEGATIVE_INFINITY : Math.getExponent(x)),
          Map.entry("significand", x -> Math.scalb(x, -Math.getExponent(x))));

  private static final Map<String, DoubleBinaryOperator> BINARY =
      Map.of(
          "pow",
          Math::pow,
          "hypot",
          Math::hypot,
          "copysign",
          Math::copySign,
          "fmod",
          (x, y) -> x % y,
          "remainder",
          Math::IEEEremainder,
          "drem",
          Math::IEEEremainder,
          "nextafter",
          Math::nextAfter,
          "ldexp",
          (x, y) -> Math.scalb(x, (int) y),
          "fdim",
          (x, y) -> Math.max(x - y, 0));

  private NumberFunctions() {}

  static void add(Definitions define) {
    UNARY.forEach(
        (name, f) ->
            define.simple(
                name + "/0", (in, none) -> Nodes.number(f.applyAsDouble(Definitions.number(in)))));
    BINARY.forEach(
        (name, f) ->
            define.simple(
                name + "/2",
                (in, args) ->
                    Nodes.number(
                        f.applyAsDouble(
                            Definitions.number(args.get(0)), Definitions.number(args.get(1))))));
    define.simple(
        "fma/3",
        (in, args) ->
            Nodes.number(
                Math.fma(
                    Definitions.number(args.get(0)),
                    Definitions.number(args.get(1)),
                    Definitions.number(args.get(2)))));
    define.simple("tonumber/0", (in, none) -> in.isNumber() ? in : parse(in));
    define.simple(
        "_negate/0",
        (in, none) -> {
          if (!in.isNumber()) {
            throw Nodes.error("%s cannot be negated", in);
          } else if (in.isDouble()) {
            return in instanceof JqText.Literal
                ? new JqText.Literal(-in.doubleValue())
                : DoubleNode.valueOf(-in.doubleValue());
          }
          return exact(in.decimalValue().negate());
        });
  }

  private static JsonNode parse(JsonNode text) throws JsonQueryException {
    try {
      Value value = Value.ofText(text.isTextual() ? text.textValue() : "", null);
      return Numbers.spellsNotFinite(value)
          ? DoubleNode.valueOf(Double.NaN)
          : exact(Numbers.exact(value));
    } catch (TypeMismatchException e) {
      throw Nodes.error("%s cannot be parsed as a number: " + e.getMessage(), text);
    }
  }

  private static JsonNode exact(BigDecimal number) {
    if (number.scale() != 0) {
      return DecimalNode.valueOf(number);
    }
    return number.unscaledValue().bitLength() < Long.SIZE
        ? LongNode.valueOf(number.longValue())
        : BigIntegerNode.valueOf(number.toBigInteger());
  }
}
