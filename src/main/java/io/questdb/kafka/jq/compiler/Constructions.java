package io.questdb.kafka.jq.compiler;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.jq.builtin.Operators;
import io.questdb.kafka.jq.node.JqMeter;
import io.questdb.kafka.jq.node.JqText;
import io.questdb.kafka.jq.node.Nodes;
import io.questdb.kafka.jq.node.Weighed;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.PathOutput;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.misc.Pair;
import net.thisptr.jackson.jq.internal.tree.FieldConstruction;
import net.thisptr.jackson.jq.internal.tree.literal.StringLiteral;
import org.jspecify.annotations.Nullable;

/** The expressions that make new values, each of which pays the meter for what it keeps. */
final class Constructions {
  private final JqMeter meter;

  Constructions(JqMeter meter) {
    this.meter = meter;
  }

  Expression binary(String symbol, Expression left, Expression right) {
    Operators.Operator operator = new Operators(meter).of(symbol);
    return (scope, in, path, output, requirePath) ->
        right.apply(
            scope,
            in,
            b -> left.apply(scope, in, a -> meter.emit(output, () -> operator.apply(a, b))));
  }

  Expression array(Expression elements) {
    return (scope, in, path, output, requirePath) -> {
      try (JqMeter.Holding holding = meter.hold()) {
        List<JsonNode> collected = new ArrayList<>();
        long[] weight = {Nodes.VALUE};
        elements.apply(
            scope,
            in,
            element -> {
              collected.add(Nodes.weighed(element));
              meter.note(Nodes.VALUE / 2);
              weight[0] += Weighed.of(element);
              holding.set(weight[0]);
            });
        output.emit(Nodes.array(collected), null);
      }
    };
  }

  Expression object(List<FieldConstruction> fields) {
    return (scope, in, path, output, requirePath) ->
        fill(fields, new ArrayList<>(fields.size()), scope, in, output);
  }

  private void fill(
      List<FieldConstruction> fields,
      List<Map.Entry<String, JsonNode>> members,
      Scope scope,
      JsonNode in,
      PathOutput output)
      throws JsonQueryException {
    int filled = members.size();
    if (filled == fields.size()) {
      meter.emit(
          output,
          () -> {
            meter.make(Nodes.VALUE * (2L + filled));
            Map<String, JsonNode> object = new LinkedHashMap<>();
            members.forEach(member -> object.put(member.getKey(), member.getValue()));
            return Nodes.object(object);
          });
      return;
    }
    fields
        .get(filled)
        .evaluate(
            scope,
            in,
            (key, value) -> {
              members.subList(filled, members.size()).clear();
              members.add(Map.entry(key, Nodes.weighed(value)));
              fill(fields, members, scope, in, output);
            });
  }

  Expression text(
      String template, List<Pair<Integer, Expression>> holes, @Nullable Expression format) {
    Expression text =
        literal(template.substring(0, holes.isEmpty() ? template.length() : holes.get(0)._1));
    for (int i = 0; i < holes.size(); i++) {
      Expression hole = holes.get(i)._2;
      Expression before = text;
      String after =
          template.substring(
              holes.get(i)._1, i + 1 < holes.size() ? holes.get(i + 1)._1 : template.length());
      Expression filling = format == null ? hole : new ControlFlow(meter).pipe(hole, format);
      text =
          (scope, in, path, output, requirePath) ->
              filling.apply(
                  scope,
                  in,
                  value ->
                      before.apply(
                          scope,
                          in,
                          start ->
                              meter.emit(
                                  output,
                                  () ->
                                      Nodes.text(
                                          start.textValue() + JqText.of(value, meter) + after,
                                          meter))));
    }
    return text;
  }

  private static Expression literal(String text) {
    return new StringLiteral(text);
  }

  /**
   * Leaves the cutting to jackson-jq. A slice is no larger than its source, which the meter has
   * counted.
   */
  Expression slice(Expression access) {
    return (scope, in, path, output, requirePath) ->
        access.apply(
            scope,
            in,
            path,
            (slice, at) ->
                meter.emit(
                    (value, none) -> output.emit(value, at),
                    () -> {
                      meter.make(
                          slice.isTextual() ? Weighed.of(slice) : (long) Long.BYTES * slice.size());
                      return Nodes.weighed(slice);
                    }),
            requirePath);
  }

  /** jq cuts a fraction off an index, where the library finds nothing. */
  Expression wholeIndex(Expression index) {
    return (scope, in, path, output, requirePath) ->
        index.apply(
            scope,
            in,
            key ->
                output.emit(
                    key.isFloatingPointNumber() ? Nodes.number(Math.floor(key.doubleValue())) : key,
                    null));
  }
}
