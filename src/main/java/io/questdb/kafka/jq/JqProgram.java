package io.questdb.kafka.jq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.LongNode;
import io.questdb.kafka.format.json.JsonReader;
import io.questdb.kafka.record.Headers;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import net.thisptr.jackson.jq.BuiltinFunctionLoader;
import net.thisptr.jackson.jq.JsonQuery;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.Versions;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import org.apache.kafka.connect.sink.SinkRecord;

/** The program of {@code value.jq}. Each instance is for one thread. */
public final class JqProgram {
  private static final List<String> VARIABLES =
      List.of("$topic", "$partition", "$offset", "$timestamp", "$key", "$headers");

  private final JsonQuery query;
  private final Scope functions = Scope.newChildScope(Builtins.SCOPE);
  private final List<String> variables;
  private final ParseLimits limits;
  private final JqMeter meter;

  /** Loaded when the first program is, so that configs without one pay nothing. */
  private static final class Builtins {
    static final Scope SCOPE = Scope.newEmptyScope();

    static {
      BuiltinFunctionLoader.getInstance().loadFunctions(Versions.JQ_1_6, SCOPE);
      JqRegexLimit.install(SCOPE);
    }
  }

  /** Throws IllegalArgumentException for a program that cannot run. */
  public static JqProgram check(String program) {
    return new JqProgram(program, new ParseLimits(Integer.MAX_VALUE));
  }

  public JqProgram(String program, ParseLimits limits) {
    this.limits = limits;
    meter = new JqMeter(limits.maxBytes());
    try {
      query = JsonQuery.compile(program, Versions.JQ_1_6);
    } catch (JsonQueryException | StackOverflowError e) {
      String cause = String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage());
      throw new IllegalArgumentException(
          "it is not valid jq: "
              + Text.oneLine(cause.lines().findFirst().orElse(""), 200)
              + (program.matches("(?s).*\\bif\\b.*") ? " Each if needs an else." : ""),
          e);
    }
    JqSyntaxTree tree = new JqSyntaxTree(query, meter);
    tree.used.stream().filter(name -> !tree.defined.contains(name)).forEach(JqProgram::checkKnown);
    variables = VARIABLES.stream().filter(tree.used::contains).toList();
    keepEveryDigit();
    functions.addFunction(
        "setpath", 2, meter.aroundSetpath(Builtins.SCOPE.getFunction("setpath", 2)));
    // The library writes the most used function in jq itself, which is slow.
    functions.addFunction(
        "select",
        1,
        (scope, args, in, path, output, version) ->
            args.get(0)
                .apply(
                    scope,
                    in,
                    test -> {
                      if (!test.isNull() && (!test.isBoolean() || test.booleanValue())) {
                        output.emit(in, path);
                      }
                    }));
  }

  private static void checkKnown(String name) {
    Set<String> builtins = Builtins.SCOPE.getLocalFunctions().keySet();
    if (name.equals("now/0")) {
      throw new IllegalArgumentException(
          "now would give a replay other rows. Use $timestamp, Kafka's time in milliseconds");
    } else if (!VARIABLES.contains(name) && !builtins.contains(name)) {
      throw new IllegalArgumentException(
          Text.quote(name)
              + " is not defined"
              + Text.nearest(name, name.startsWith("$") ? VARIABLES : builtins)
                  .map(meant -> "; did you mean " + meant + "?")
                  .orElse(""));
    }
  }

  /** The library's own versions of these two go through a double. */
  private void keepEveryDigit() {
    JsonReader json = new JsonReader(limits);
    functions.addFunction(
        "fromjson",
        0,
        (scope, args, in, path, output, version) -> {
          if (!in.isTextual()) {
            throw new JsonQueryException(
                "fromjson needs text, and got " + Text.oneLine(in.toString(), 100));
          }
          output.emit(parse(json, in.textValue()), null);
        });
    functions.addFunction(
        "tonumber",
        0,
        (scope, args, in, path, output, version) ->
            output.emit(in.isNumber() ? in : number(in), null));
  }

  private JsonNode parse(JsonReader json, String text) throws JsonQueryException {
    try {
      return new JqValues(limits).toNode(json.readOne(text.getBytes(UTF_8)));
    } catch (Rejection e) {
      if (e.kind() == Rejection.Cause.LIMIT_EXCEEDED) {
        throw e;
      }
      throw new JsonQueryException(
          "fromjson got " + Text.quote(text) + ", which is not one JSON document");
    }
  }

  private static JsonNode number(JsonNode text) throws JsonQueryException {
    try {
      Value value = Value.ofText(text.isTextual() ? text.textValue() : "", null);
      if (Numbers.spellsNotFinite(value)) {
        return DoubleNode.valueOf(Double.NaN);
      }
      BigDecimal number = Numbers.exact(value);
      if (number.scale() != 0) {
        return DecimalNode.valueOf(number);
      }
      return number.unscaledValue().bitLength() < Long.SIZE
          ? LongNode.valueOf(number.longValue())
          : BigIntegerNode.valueOf(number.toBigInteger());
    } catch (TypeMismatchException e) {
      throw new JsonQueryException(
          "tonumber got " + Text.oneLine(text.toString(), 100) + ": " + e.getMessage());
    }
  }

  public boolean readsKey() {
    return variables.contains("$key");
  }

  /** Called for each record, since the limits hold for all of its messages together. */
  public void startRecord() {
    meter.reset();
  }

  public List<Value> run(Message message) {
    JqValues values = new JqValues(limits);
    JsonNode input = values.toNode(message.value());
    Scope scope = Scope.newChildScope(functions);
    variables.forEach(
        name -> scope.setValue(name.substring(1), values.toNode(variable(name, message))));
    List<Value> outputs = new ArrayList<>(1);
    try {
      query.apply(
          scope,
          input,
          output ->
              outputs.add(
                  isSameObject(output, input)
                      ? passed(message.value())
                      : values.toValue(output, 0)));
    } catch (StackOverflowError e) {
      throw Rejection.Cause.LIMIT_EXCEEDED.because(
          "On this message, value.jq recurses too deeply.");
    } catch (Rejection limit) {
      throw limit;
    } catch (JsonQueryException e) {
      throw failed(e.getOriginalMessage(), message);
    } catch (RuntimeException e) {
      throw failed(e.toString(), message);
    }
    for (Value output : outputs) {
      if (output.kind == Value.Kind.NULL) {
        throw failed(
            "it gave null, which is no row. To skip such messages, end the program with // empty",
            message);
      }
    }
    return outputs;
  }

  @SuppressWarnings("ReferenceEquality") // A filter such as select hands on the very same node.
  private static boolean isSameObject(JsonNode output, JsonNode input) {
    return output == input;
  }

  private Value passed(Value input) {
    limits.countValue();
    return input;
  }

  private static Value variable(String name, Message message) {
    SinkRecord record = message.record();
    return switch (name) {
      case "$topic" -> Value.ofText(record.topic(), null);
      case "$partition" -> Value.ofWhole(message.origin().partition(), null);
      case "$offset" -> Value.ofWhole(message.origin().offset(), null);
      case "$timestamp" ->
          record.timestamp() == null ? Value.ofNull() : Value.ofWhole(record.timestamp(), null);
      case "$key" ->
          message.key().kind == Value.Kind.BYTES
              ? Value.ofText(Headers.text(message.key().bytes()), null)
              : message.key();
      default -> Headers.all(record);
    };
  }

  private static Rejection failed(String error, Message message) {
    return Rejection.Cause.JQ_ERROR.because(
        "value.jq failed on %s: %s."
            .formatted(
                ValueText.content(message.value()), Rejection.content(Text.oneLine(error, 300))));
  }
}
