package io.questdb.kafka.jq.builtin;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.jq.node.JqMeter;
import io.questdb.kafka.jq.node.Nodes;
import io.questdb.kafka.jq.node.Weighed;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import net.thisptr.jackson.jq.exception.JsonQueryUserException;

/** Selection and loops. A loop that jq writes as recursion would use up the thread's stack here. */
final class ControlFunctions {
  /** Ends one call of limit, and no other that it is nested in. */
  private static final class Enough extends RuntimeException {
    private static final long serialVersionUID = 1;

    Enough() {
      super(null, null, false, false);
    }
  }

  /** One round of a loop, which adds the values to go on with. */
  private interface Round {
    void run(JsonNode value, List<JsonNode> next) throws JsonQueryException;
  }

  private ControlFunctions() {}

  static void add(Definitions define) {
    JqMeter meter = define.meter;
    define.generator(
        "select/1",
        (scope, filters, in, path, output) ->
            filters
                .get(0)
                .apply(
                    scope,
                    in,
                    test -> {
                      if (Nodes.isTrue(test)) {
                        output.emit(in, path);
                      }
                    }));
    define.simple(
        "error/0",
        (in, none) -> {
          throw new JsonQueryUserException(in);
        });
    define.generator(
        "_limit/2",
        (scope, filters, in, path, output) ->
            filters
                .get(0)
                .apply(
                    scope,
                    in,
                    count -> {
                      Enough enough = new Enough();
                      double[] left = {Definitions.number(count)};
                      try {
                        filters
                            .get(1)
                            .apply(
                                scope,
                                in,
                                path,
                                (value, at) -> {
                                  output.emit(value, at);
                                  if (--left[0] <= 0) {
                                    throw enough;
                                  }
                                },
                                false);
                      } catch (Enough end) {
                        if (!end.equals(enough)) {
                          throw end;
                        }
                      }
                    }));
    conditionalLoop(define, "until/2", false);
    conditionalLoop(define, "while/2", true);
    define.generator(
        "repeat/1",
        (scope, filters, in, path, output) -> {
          while (true) {
            meter.step();
            filters.get(0).apply(scope, in, path, output, false);
          }
        });
  }

  /**
   * Runs while or until. Both give the values for which the condition is true: while goes on from
   * those, and until from the others.
   */
  private static void conditionalLoop(Definitions define, String name, boolean goesOnIf) {
    define.generator(
        name,
        (scope, filters, in, path, output) ->
            loop(
                in,
                define.meter,
                (value, next) ->
                    filters
                        .get(0)
                        .apply(
                            scope,
                            value,
                            condition -> {
                              if (Nodes.isTrue(condition)) {
                                output.emit(value, null);
                              }
                              if (Nodes.isTrue(condition) == goesOnIf) {
                                filters
                                    .get(1)
                                    .apply(
                                        scope, value, updated -> keep(updated, next, define.meter));
                              }
                            })));
  }

  private static void keep(JsonNode value, List<JsonNode> next, JqMeter meter) {
    next.add(value);
    meter.check(next.size() * Weighed.of(value));
  }

  private static void loop(JsonNode first, JqMeter meter, Round round) throws JsonQueryException {
    Deque<JsonNode> waiting = new ArrayDeque<>(List.of(first));
    long weight = Weighed.of(first);
    try (JqMeter.Holding holding = meter.hold()) {
      while (!waiting.isEmpty()) {
        List<JsonNode> next = new ArrayList<>(1);
        weight -= Weighed.of(waiting.element());
        round.run(waiting.pop(), next);
        for (int i = next.size() - 1; i >= 0; i--) {
          waiting.push(next.get(i));
          weight += Weighed.of(next.get(i));
        }
        holding.set(weight);
      }
    }
  }
}
