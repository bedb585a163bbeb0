package io.questdb.kafka.jq.builtin;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.jq.node.JqMeter;
import io.questdb.kafka.jq.node.Nodes;
import io.questdb.kafka.jq.node.Weighed;
import java.util.Arrays;
import java.util.List;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.PathOutput;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.path.Path;
import org.jspecify.annotations.Nullable;

/** Adds functions that are written in Java to a program's scope. */
final class Definitions {
  final JqMeter meter;
  final Scope scope;

  /** Gives one value for its input and the values of its arguments. */
  interface Simple {
    JsonNode apply(JsonNode in, List<JsonNode> arguments) throws JsonQueryException;
  }

  /** The same, for an input that must be text. */
  interface OfText {
    JsonNode apply(String in, List<JsonNode> arguments) throws JsonQueryException;
  }

  /** Takes its arguments as filters, and gives any number of values. */
  interface Generator {
    void apply(
        Scope scope, List<Expression> filters, JsonNode in, @Nullable Path path, PathOutput output)
        throws JsonQueryException;
  }

  Definitions(Scope scope, JqMeter meter) {
    this.scope = scope;
    this.meter = meter;
  }

  void generator(String nameAndArity, Generator function) {
    scope.addFunction(
        nameAndArity,
        (caller, filters, in, path, output, version) ->
            function.apply(caller, filters, in, path, output));
  }

  void simple(String nameAndArity, Simple function) {
    generator(
        nameAndArity,
        (caller, filters, in, path, output) ->
            call(
                function,
                caller,
                filters,
                in,
                new JsonNode[filters.size()],
                filters.size(),
                output));
  }

  void ofText(String nameAndArity, OfText function) {
    simple(
        nameAndArity,
        (in, arguments) -> {
          meter.scan(Weighed.of(in));
          return function.apply(text(in, nameAndArity), arguments);
        });
  }

  static String text(JsonNode value, String function) throws JsonQueryException {
    if (!value.isTextual()) {
      throw Nodes.error(function + " needs a string, and got %s", value);
    }
    return value.textValue();
  }

  static double number(JsonNode value) throws JsonQueryException {
    if (!value.isNumber()) {
      throw Nodes.error("%s number required", value);
    }
    return value.doubleValue();
  }

  /** As in jq, the last argument's values make the outermost loop. */
  private void call(
      Simple function,
      Scope caller,
      List<Expression> filters,
      JsonNode in,
      JsonNode[] values,
      int missing,
      PathOutput output)
      throws JsonQueryException {
    if (missing == 0) {
      meter.emit(output, () -> function.apply(in, Arrays.asList(values)));
      return;
    }
    filters
        .get(missing - 1)
        .apply(
            caller,
            in,
            value -> {
              values[missing - 1] = value;
              call(function, caller, filters, in, values, missing - 1, output);
            });
  }
}
