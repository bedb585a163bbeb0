package io.questdb.kafka.jq;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.jq.node.JqMeter;
import io.questdb.kafka.jq.node.Weighed;
import io.questdb.kafka.known.KnownFunction;
import io.questdb.kafka.known.OrderBook;
import io.questdb.kafka.known.row.Row;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.UntypedText;
import io.questdb.kafka.value.Value;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.exception.JsonQueryException;

/** The known messages that are written in Java, and the typed values that those in jq make. */
final class MessageFunctions {
  private final Scope scope;
  private final JqMeter meter;
  private final ParseLimits limits;
  private final boolean decimalComma;
  private final Map<String, KnownFunction> known = new HashMap<>();
  private final Supplier<JqValues> values;
  private final Supplier<Message> message;

  /** The suppliers give those of the run that is under way. */
  MessageFunctions(
      Scope scope,
      JqMeter meter,
      ParseLimits limits,
      boolean decimalComma,
      Supplier<JqValues> values,
      Supplier<Message> message) {
    this.scope = scope;
    this.meter = meter;
    this.limits = limits;
    this.decimalComma = decimalComma;
    this.values = values;
    this.message = message;
  }

  private interface Maker {
    List<Value> make(Value input) throws KnownFunction.WrongShape;
  }

  void define(Warnings warnings) {
    UntypedText untyped = new UntypedText(decimalComma);
    defineTyped("_untyped", in -> untyped.read(in.asText()));
    defineTyped("_instant", MessageFunctions::instant);
    define("_reading", in -> List.of(new Row(limits).reading(in).build()));
    define("bids", in -> List.of(OrderBook.bids(in)));
    define("asks", in -> List.of(OrderBook.asks(in)));
    for (String name : KnownFunction.NAMES) {
      define(
          name,
          in ->
              known
                  .computeIfAbsent(
                      name, first -> KnownFunction.of(name, limits, decimalComma, warnings))
                  .rows(in, message.get()));
    }
  }

  private void define(String name, Maker maker) {
    scope.addFunction(
        name + "/0",
        (inner, args, in, path, output, version) -> {
          meter.scan(16 * Weighed.of(in));
          for (Value made : make(maker, in)) {
            meter.emit(
                output,
                () -> {
                  JsonNode node = values.get().toNode(made);
                  meter.make(Weighed.of(node));
                  return node;
                });
          }
        });
  }

  /** The copy of the input is not kept, so it stops counting. */
  private List<Value> make(Maker maker, JsonNode in) throws JsonQueryException {
    int before = limits.counted();
    Value input = values.get().toValue(in, 0);
    int copied = limits.counted() - before;
    try {
      return maker.make(input);
    } catch (KnownFunction.WrongShape e) {
      throw new JsonQueryException(e.getMessage());
    } finally {
      limits.resetTo(limits.counted() - copied);
    }
  }

  private void defineTyped(String name, Function<JsonNode, Value> make) {
    scope.addFunction(
        name + "/0",
        (inner, args, in, path, output, version) ->
            meter.emit(
                output,
                () -> {
                  meter.make(2 * Weighed.of(in));
                  return in.isNull() ? in : values.get().toNode(make.apply(in));
                }));
  }

  /** Of epoch microseconds, or ISO 8601 with an offset. */
  private static Value instant(JsonNode time) {
    return Value.ofTime(
        time.isNumber()
            ? Instant.EPOCH.plus(time.asLong(), ChronoUnit.MICROS)
            : Instant.parse(time.asText()));
  }
}
