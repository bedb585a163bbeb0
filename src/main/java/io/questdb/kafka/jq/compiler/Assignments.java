package io.questdb.kafka.jq.compiler;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.questdb.kafka.jq.builtin.JqPaths;
import io.questdb.kafka.jq.builtin.Operators;
import io.questdb.kafka.jq.node.JqMeter;
import io.questdb.kafka.jq.node.Nodes;
import io.questdb.kafka.jq.node.Weighed;
import java.util.ArrayList;
import java.util.List;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.PathOutput;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.tree.FunctionCall;
import net.thisptr.jackson.jq.internal.tree.literal.LongLiteral;
import net.thisptr.jackson.jq.path.RootPath;
import org.jspecify.annotations.Nullable;

/** The assignments, which here take time in proportion to the paths that they change. */
final class Assignments {
  private final JqMeter meter;
  private final JqPaths paths;

  /** Gives a place's new value, or null to delete it. */
  private interface Change {
    @Nullable JsonNode of(JsonNode old) throws JsonQueryException;
  }

  Assignments(JqMeter meter) {
    this.meter = meter;
    this.paths = new JqPaths(meter);
  }

  /** For {@code =}, {@code +=} and their like, whose right side sees the whole input. */
  Expression assignment(String symbol, Expression places, Expression values) {
    Operators.Operator operator = new Operators(meter).of(symbol.substring(0, symbol.length() - 1));
    return (scope, in, path, output, requirePath) ->
        values.apply(
            scope,
            in,
            value ->
                change(
                    scope,
                    in,
                    places,
                    output,
                    old -> {
                      List<JsonNode> result = new ArrayList<>(1);
                      meter.emit((sum, none) -> result.add(sum), () -> operator.apply(old, value));
                      return result.get(0);
                    }));
  }

  Expression update(Expression places, Expression update) {
    Expression first =
        new FunctionCall(null, "_limit", List.of(new LongLiteral(1), update), Versions.JQ_1_6);
    return (scope, in, path, output, requirePath) ->
        change(
            scope,
            in,
            places,
            output,
            old -> {
              List<JsonNode> result = new ArrayList<>(1);
              first.apply(scope, old, result::add);
              return result.isEmpty() ? null : result.get(0);
            });
  }

  private void change(Scope scope, JsonNode in, Expression places, PathOutput output, Change change)
      throws JsonQueryException {
    JsonNode[] result = {in};
    List<JsonNode> deleted = new ArrayList<>();
    try (JqMeter.Holding holding = meter.hold()) {
      places.apply(
          scope,
          in,
          RootPath.getInstance(),
          (found, path) -> {
            ArrayNode keys = JsonNodeFactory.instance.arrayNode();
            if (path != null) {
              path.toJsonNode(keys);
            } else if (!in.isValueNode() || !in.equals(found)) {
              throw Nodes.error("Invalid path expression with result %s", found);
            }
            JsonNode value = change.of(paths.get(result[0], keys));
            if (value == null) {
              deleted.add(keys);
              meter.check((long) Nodes.VALUE * keys.size() * deleted.size());
            } else {
              meter.emit(
                  (changed, none) -> result[0] = changed,
                  () -> paths.set(result[0], keys, Nodes.weighed(value)));
              holding.set(Weighed.of(result[0]));
            }
          },
          true);
      meter.emit(output, () -> paths.delete(result[0], deleted));
    }
  }
}
