package io.questdb.kafka.jq.builtin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.questdb.kafka.jq.node.JqMeter;
import io.questdb.kafka.jq.node.JqOrder;
import io.questdb.kafka.jq.node.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntPredicate;
import java.util.function.LongBinaryOperator;
import net.thisptr.jackson.jq.exception.JsonQueryException;

/** jq's binary operators. */
public final class Operators {
  private final JqMeter meter;
  private final JqOrder order;

  /** A binary operator. */
  public interface Operator {
    JsonNode apply(JsonNode left, JsonNode right) throws JsonQueryException;
  }

  public Operators(JqMeter meter) {
    this.meter = meter;
    this.order = new JqOrder(meter);
  }

  public Operator of(String symbol) {
    return switch (symbol) {
      case "+" -> this::add;
      case "-" -> this::subtract;
      case "*" -> this::multiply;
      case "/" -> this::divide;
      case "%" -> Operators::remainder;
      case "//" -> (a, b) -> Nodes.isTrue(a) ? a : b;
      case "==" -> comparison(sign -> sign == 0);
      case "!=" -> comparison(sign -> sign != 0);
      case "<" -> comparison(sign -> sign < 0);
      case "<=" -> comparison(sign -> sign <= 0);
      case ">" -> comparison(sign -> sign > 0);
      case ">=" -> comparison(sign -> sign >= 0);
      default -> (a, b) -> b;
    };
  }

  /** NaN sorts beside itself, but is less than any number, itself included. */
  private Operator comparison(IntPredicate holds) {
    return (a, b) ->
        BooleanNode.valueOf(
            holds.test(
                a.isDouble() && b.isNumber() && Double.isNaN(a.doubleValue())
                    ? -1
                    : order.compare(a, b)));
  }

  private JsonNode add(JsonNode a, JsonNode b) throws JsonQueryException {
    JsonNode sum = a;
    if (a.isNull() || b.isNull()) {
      return a.isNull() ? b : a;
    } else if (a.getNodeType() != b.getNodeType() || a.isBoolean()) {
      throw Nodes.error("%s and %s cannot be added", a, b);
    } else if (a.isNumber()) {
      return arithmetic(a, b, Math::addExact, Double::sum);
    } else if (a.isTextual()) {
      meter.make(Nodes.VALUE + (long) a.textValue().length() + b.textValue().length());
      return TextNode.valueOf(a.textValue().concat(b.textValue()));
    }
    for (JsonNode element : a.isArray() ? b.valueStream().toList() : List.<JsonNode>of()) {
      sum = Nodes.with(sum, sum.size(), element, meter);
    }
    for (Map.Entry<String, JsonNode> member : b.properties()) {
      sum = Nodes.with(sum, member.getKey(), member.getValue(), meter);
    }
    return sum;
  }

  private JsonNode subtract(JsonNode a, JsonNode b) throws JsonQueryException {
    if (a.isNumber() && b.isNumber()) {
      return arithmetic(a, b, Math::subtractExact, (x, y) -> x - y);
    } else if (!a.isArray() || !b.isArray()) {
      throw Nodes.error("%s and %s cannot be subtracted", a, b);
    }
    Set<JsonNode> unwanted = new TreeSet<>(order);
    b.forEach(unwanted::add);
    meter.make((long) Long.BYTES * a.size());
    return Nodes.array(a.valueStream().filter(element -> !unwanted.contains(element)).toList());
  }

  private JsonNode multiply(JsonNode a, JsonNode b) throws JsonQueryException {
    if (a.isNumber() && b.isNumber()) {
      return arithmetic(a, b, Math::multiplyExact, (x, y) -> x * y);
    } else if (a.isNumber() && b.isTextual()) {
      return multiply(b, a);
    } else if (a.isTextual() && b.isNumber()) {
      int times = (int) b.doubleValue();
      meter.make(Nodes.VALUE + (long) a.textValue().length() * Math.max(0, times));
      return b.doubleValue() >= 0
          ? TextNode.valueOf(a.textValue().repeat(times))
          : NullNode.getInstance();
    } else if (!a.isObject() || !b.isObject()) {
      throw Nodes.error("%s and %s cannot be multiplied", a, b);
    }
    JsonNode merged = a;
    for (Map.Entry<String, JsonNode> member : b.properties()) {
      JsonNode old = merged.path(member.getKey());
      JsonNode value = member.getValue();
      merged =
          Nodes.with(
              merged,
              member.getKey(),
              old.isObject() && value.isObject() ? multiply(old, value) : value,
              meter);
    }
    return merged;
  }

  private JsonNode divide(JsonNode a, JsonNode b) throws JsonQueryException {
    if (a.isTextual() && b.isTextual()) {
      return split(a.textValue(), b.textValue());
    } else if (!a.isNumber() || !b.isNumber()) {
      throw Nodes.error("%s and %s cannot be divided", a, b);
    } else if (b.doubleValue() == 0) {
      throw Nodes.error("%s and %s cannot be divided because the divisor is zero", a, b);
    }
    return Nodes.number(a.doubleValue() / b.doubleValue());
  }

  private JsonNode split(String text, String separator) {
    meter.scan((long) text.length() * (1 + separator.length() / 16));
    List<JsonNode> parts = new ArrayList<>();
    for (int from = 0;
        !text.isEmpty() && from < text.length() + Math.min(1, separator.length()); ) {
      int found =
          separator.isEmpty() ? text.offsetByCodePoints(from, 1) : text.indexOf(separator, from);
      int end = found < 0 ? text.length() : found;
      parts.add(Nodes.text(text.substring(from, end), meter));
      from = end + separator.length();
    }
    return Nodes.array(parts);
  }

  private static JsonNode remainder(JsonNode a, JsonNode b) throws JsonQueryException {
    if (!a.isNumber() || !b.isNumber()) {
      throw Nodes.error("%s and %s cannot be divided (remainder)", a, b);
    } else if (Double.isNaN(a.doubleValue()) || Double.isNaN(b.doubleValue())) {
      return DoubleNode.valueOf(Double.NaN);
    } else if (whole(b) == 0) {
      throw Nodes.error(
          "%s and %s cannot be divided (remainder) because the divisor is zero", a, b);
    }
    return LongNode.valueOf(whole(a) % whole(b));
  }

  private static long whole(JsonNode number) {
    return isLong(number) ? number.longValue() : (long) number.doubleValue();
  }

  private static boolean isLong(JsonNode number) {
    return number.isIntegralNumber() && number.canConvertToLong();
  }

  /** Whole numbers stay exact as far as 64 bits go. */
  private static JsonNode arithmetic(
      JsonNode a, JsonNode b, LongBinaryOperator exact, DoubleBinaryOperator rounded) {
    try {
      if (isLong(a) && isLong(b)) {
        return LongNode.valueOf(exact.applyAsLong(a.longValue(), b.longValue()));
      }
    } catch (ArithmeticException overflow) {
      return DoubleNode.valueOf(rounded.applyAsDouble(a.doubleValue(), b.doubleValue()));
    }
    return Nodes.number(rounded.applyAsDouble(a.doubleValue(), b.doubleValue()));
  }
}
