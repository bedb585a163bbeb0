package io.questdb.kafka.jq.compiler;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.questdb.kafka.jq.node.JqMeter;
import io.questdb.kafka.jq.node.Nodes;
import io.questdb.kafka.jq.node.Weighed;
import java.util.List;
import java.util.Stack;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.exception.JsonQueryBreakException;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.internal.tree.ThisObject;
import net.thisptr.jackson.jq.internal.tree.matcher.PatternMatcher;
import org.jspecify.annotations.Nullable;

/** Loops, try and definitions. jackson-jq's own differ from jq's, or would bypass the meter. */
final class ControlFlow {
  private final JqMeter meter;

  /** Takes each state of a loop, with the variables of its round. */
  private interface States {
    void accept(Scope round, JsonNode state) throws JsonQueryException;
  }

  ControlFlow(JqMeter meter) {
    this.meter = meter;
  }

  Expression pipe(Expression first, Expression second) {
    return (scope, in, path, output, requirePath) ->
        first.apply(scope, in, value -> second.apply(scope, value, null, output, requirePath));
  }

  /**
   * jq's try. jackson-jq's also catches errors from later in the pipe, which drops rows in silence.
   */
  Expression attempt(Expression body, @Nullable Expression handler) {
    return (scope, in, path, output, requirePath) -> {
      boolean[] isLater = {false};
      try {
        body.apply(
            scope,
            in,
            path,
            (value, at) -> {
              isLater[0] = true;
              output.emit(value, at);
              isLater[0] = false;
            },
            requirePath);
      } catch (JsonQueryException e) {
        // An exception's stack trace takes as long to make as many steps, so the meter is charged
        // for it.
        meter.scan(16 << 10);
        if (isLater[0] || e instanceof JsonQueryBreakException) {
          throw e;
        } else if (handler != null) {
          handler.apply(scope, e.getMessageAsJsonNode(), null, output, requirePath);
        }
      }
    };
  }

  /** A definition is seen by what follows it, and does not change what came before. */
  Expression definitions(List<Expression> parts) {
    return (scope, in, path, output, requirePath) -> {
      Scope inner = scope;
      for (Expression definition : parts.subList(0, parts.size() - 1)) {
        inner = Scope.newChildScope(inner);
        definition.apply(inner, in, none -> {});
      }
      parts.get(parts.size() - 1).apply(inner, in, path, output, requirePath);
    };
  }

  Expression reduce(
      Expression source, PatternMatcher pattern, Expression start, Expression update) {
    return (scope, in, path, output, requirePath) ->
        start.apply(
            scope,
            in,
            first -> {
              try (JqMeter.Holding holding = meter.hold()) {
                output.emit(
                    fold(
                        scope,
                        in,
                        source,
                        pattern,
                        first,
                        update,
                        (round, state) -> holding.set(Weighed.of(state))),
                    null);
              }
            });
  }

  Expression foreach(
      Expression source,
      PatternMatcher pattern,
      Expression start,
      Expression update,
      @Nullable Expression extract) {
    Expression shown = extract == null ? new ThisObject() : extract;
    return (scope, in, path, output, requirePath) ->
        start.apply(
            scope,
            in,
            first -> {
              try (JqMeter.Holding holding = meter.hold()) {
                fold(
                    scope,
                    in,
                    source,
                    pattern,
                    first,
                    update,
                    (round, state) -> {
                      holding.set(Weighed.of(state));
                      shown.apply(round, state, null, output, requirePath);
                    });
              }
            });
  }

  @SuppressWarnings("JdkObsolete") // The library asks for a Stack.
  private static JsonNode fold(
      Scope scope,
      JsonNode in,
      Expression source,
      PatternMatcher pattern,
      JsonNode first,
      Expression update,
      States states)
      throws JsonQueryException {
    JsonNode[] state = {first};
    source.apply(
        scope,
        in,
        item ->
            pattern.match(
                scope,
                item,
                variables -> {
                  Scope round = Scope.newChildScope(scope);
                  for (int i = variables.size() - 1; i >= 0; i--) {
                    round.setValue(variables.get(i)._1, variables.get(i)._2);
                  }
                  JsonNode before = state[0];
                  state[0] = NullNode.getInstance();
                  update.apply(
                      round,
                      before,
                      next -> {
                        state[0] = Nodes.weighed(next);
                        states.accept(round, state[0]);
                      });
                },
                new Stack<>()));
    return state[0];
  }
}
