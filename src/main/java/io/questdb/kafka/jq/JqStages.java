package io.questdb.kafka.jq;

import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Guess;
import io.questdb.kafka.known.KnownFunction;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@code value.jq} on a record's messages. A known message that starts the program is read
 * outside jq, whose copy of a whole batch would cost more than its rows do.
 */
public final class JqStages {
  private static final Pattern START = Pattern.compile("\\s*+(\\w++)\\s*+(?:\\|(?!=)|\\z)");

  private final ParseLimits limits;
  private final @Nullable KnownFunction known;
  private final @Nullable JqProgram rest;

  /** The names of the known messages that either stage reads. */
  private final List<String> knownFunctions = new ArrayList<>();

  public JqStages(String program, ParseLimits limits, boolean decimalComma, Warnings warnings) {
    this.limits = limits;
    Matcher start = START.matcher(program);
    boolean isKnown = start.lookingAt() && KnownFunction.NAMES.contains(start.group(1));
    known = isKnown ? KnownFunction.of(start.group(1), limits, decimalComma, warnings) : null;
    String after = isKnown ? program.substring(start.end()) : program;
    rest = after.isEmpty() ? null : new JqProgram(after, limits, decimalComma, warnings);
    if (isKnown) {
      knownFunctions.add(start.group(1));
    }
    if (rest != null) {
      knownFunctions.addAll(rest.knownFunctions());
    }
  }

  public boolean readsKey() {
    return knownFunctions.stream().anyMatch(KnownFunction::readsKey)
        || (rest != null && rest.usesKeyVariable());
  }

  /** See {@link KnownFunction#attributeObjects}. */
  public List<String> attributeObjects() {
    return knownFunctions.stream()
        .flatMap(name -> KnownFunction.attributeObjects(name).stream())
        .toList();
  }

  /** May clear the inputs, to free their heap. */
  public List<Message> run(List<Message> inputs, Format format) {
    List<Message> messages = inputs;
    if (known != null) {
      // The limits hold for each stage, since what the stage before has read is freed.
      limits.reset();
      messages = each(inputs, format, input -> rows(known, input));
      inputs.clear();
    }
    if (rest == null) {
      return messages;
    } else if (known != null) {
      limits.reset();
    }
    rest.startRecord();
    return each(messages, format, rest::run);
  }

  private static List<Message> each(
      List<Message> inputs, Format format, Function<Message, List<Value>> stage) {
    List<Message> outputs = new ArrayList<>(1);
    for (Message input : inputs) {
      for (Value output : stage.apply(input)) {
        outputs.add(format.withOutput(input, output));
      }
    }
    return outputs;
  }

  private static List<Value> rows(KnownFunction known, Message input) {
    try {
      return known.rows(input.value(), input);
    } catch (KnownFunction.WrongShape e) {
      throw input.value().kind == Value.Kind.BYTES
          ? FormatAdvice.malformed(
              "the Protobuf of a known message", e, input.value().bytes(), Guess.UNKNOWN)
          : JqProgram.failed(String.valueOf(e.getMessage()), input);
    }
  }
}
