package io.questdb.kafka.jq;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.format.json.JsonReader;
import io.questdb.kafka.jq.builtin.Builtins;
import io.questdb.kafka.jq.builtin.Regexes;
import io.questdb.kafka.jq.compiler.JqCompiler;
import io.questdb.kafka.jq.node.JqMeter;
import io.questdb.kafka.jq.node.Nodes;
import io.questdb.kafka.jq.node.Weighed;
import io.questdb.kafka.known.KnownFunction;
import io.questdb.kafka.record.Headers;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import net.thisptr.jackson.jq.Expression;
import net.thisptr.jackson.jq.Scope;
import net.thisptr.jackson.jq.exception.JsonQueryException;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** The program of {@code value.jq}. Each instance is for one thread. */
public final class JqProgram {
  private static final List<String> VARIABLES =
      List.of("$topic", "$partition", "$offset", "$timestamp", "$key", "$headers");

  private final Expression query;
  private final Scope functions;
  private final Regexes regexes = new Regexes(JqCompiler::regex);
  private final List<String> variables;
  private final ParseLimits limits;
  private final JqMeter meter;
  private final List<String> knownFunctions;
  private JqValues values;
  private @Nullable Message current;

  /** Throws IllegalArgumentException for a program that cannot run. */
  public static JqProgram check(String program) {
    return new JqProgram(program, new ParseLimits(Integer.MAX_VALUE));
  }

  JqProgram(String program, ParseLimits limits) {
    this(program, limits, false, new Warnings(unseen -> {}));
  }

  JqProgram(String program, ParseLimits limits, boolean decimalComma, Warnings warnings) {
    values = new JqValues(limits);
    this.limits = limits;
    meter = new JqMeter(limits);
    functions = Builtins.scope(meter, regexes);
    JsonReader json = new JsonReader(limits);
    functions.addFunction(
        "fromjson/0",
        (scope, args, in, path, output, version) -> meter.emit(output, () -> parse(json, in)));
    new MessageFunctions(
            functions,
            meter,
            limits,
            decimalComma,
            () -> values,
            () -> Objects.requireNonNull(current))
        .define(warnings);

    JqCompiler compiler = new JqCompiler(meter);
    query = compiler.compile(program);
    compiler.used.stream()
        .filter(name -> !compiler.defined.contains(name))
        .forEach(this::checkKnown);
    JqLibrary.link(compiler, functions);
    variables = VARIABLES.stream().filter(compiler.used::contains).toList();
    knownFunctions =
        KnownFunction.NAMES.stream().filter(name -> compiler.used.contains(name + "/0")).toList();
  }

  private void checkKnown(String name) {
    Set<String> builtins = Builtins.names(functions);
    builtins.addAll(JqLibrary.names());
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

  /** fromjson. jackson-jq's own would round long numbers to a double. */
  private JsonNode parse(JsonReader json, JsonNode text) throws JsonQueryException {
    if (!text.isTextual()) {
      throw Nodes.error("fromjson needs text, and got %s", text);
    }
    try {
      meter.scan(16 * Weighed.of(text));
      JsonNode value = new JqValues(limits).toNode(json.readOne(text.textValue().getBytes(UTF_8)));
      meter.make(Weighed.of(value));
      return value;
    } catch (Rejection e) {
      if (e.kind() == Rejection.Cause.LIMIT_EXCEEDED) {
        throw e;
      }
      throw new JsonQueryException(
          "fromjson got " + Text.quote(text.textValue()) + ", which is not one JSON document");
    }
  }

  boolean usesKeyVariable() {
    return variables.contains("$key");
  }

  List<String> knownFunctions() {
    return knownFunctions;
  }

  /** Called for each record, since the limits hold for all of its messages together. */
  public void startRecord() {
    meter.reset();
    regexes.startRecord();
  }

  public List<Value> run(Message message) {
    values = new JqValues(limits);
    JsonNode input = values.toNode(message.value());
    meter.releaseAll();
    Scope scope = Scope.newChildScope(functions);
    variables.forEach(
        name -> functions.setValue(name.substring(1), values.toNode(variable(name, message))));
    List<Value> outputs = new ArrayList<>(1);
    current = message;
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
    } catch (Rejection | ParseLimits.NotItsTurn limit) {
      throw limit;
    } catch (JsonQueryException e) {
      throw failed(e.getOriginalMessage(), message);
    } catch (RuntimeException e) {
      throw failed(e.toString(), message);
    } finally {
      current = null;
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
      default -> message.headers().all(record);
    };
  }

  static Rejection failed(String error, Message message) {
    return Rejection.Cause.JQ_ERROR.because(
        "value.jq failed on %s: %s."
            .formatted(
                ValueText.content(message.value()), Rejection.content(Text.oneLine(error, 300))));
  }
}
