package io.questdb.kafka.cli.suggest;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.questdb.kafka.config.Options;
import io.questdb.kafka.format.text.CsvLines;
import io.questdb.kafka.mapping.convert.NumberArrays;
import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Gives fields to the messages whose values would be stored as one: JSON in text, and arrays. */
final class ShapeAdvisor {
  private static final int MAX_POSITIONS = 50;
  private static final long SMALLEST_EPOCH = 946_684_800;

  private ShapeAdvisor() {}

  /** False if the messages need no jq. */
  static boolean advise(List<Value> messages, Suggestion suggestion) {
    if (messages.stream().allMatch(ShapeAdvisor::isJsonText)) {
      suggestion.set(Options.VALUE_JQ, "fromjson", "the producer encodes its JSON twice");
      return true;
    }
    return namePositions("", messages, suggestion)
        || (messages.stream().allMatch(message -> message.kind == Value.Kind.ARRAY)
            && namePositions(
                ".[] | ", messages.stream().flatMap(Values::members).toList(), suggestion))
        || parseFields(messages, suggestion);
  }

  /** A message that is no object goes to the column {@code value}, which suits only numbers. */
  static void doubtBareText(List<Value> messages, Suggestion suggestion) {
    List<Value> bare =
        messages.stream()
            .filter(
                message ->
                    message.kind == Value.Kind.ARRAY
                        ? !message.isEmpty()
                            && !SplitAdvisor.holdsObjects(message)
                            && NumberArrays.dimensions(message) == 0
                        : (message.kind == Value.Kind.TEXT
                                && !TimestampConverter.isNumeric(message.text()))
                            || message.kind == Value.Kind.BYTES)
            .toList();
    if (!bare.isEmpty()) {
      suggestion.doubt(
          "%s would become one text value, in the column value, such as %s. To give it fields, write a value.jq."
              .formatted(
                  bare.size() == messages.size()
                      ? "Each message"
                      : "Of the messages, " + bare.size(),
                  ValueText.shown(bare.get(0))));
    }
  }

  /** Numbers alone are a vector, and stay one, unless a time is among them. */
  private static boolean namePositions(String before, List<Value> arrays, Suggestion suggestion) {
    Map<Long, List<Value>> byLength =
        arrays.stream()
            .filter(
                array ->
                    array.kind == Value.Kind.ARRAY
                        && Values.members(array).anyMatch(ShapeAdvisor::marksAPosition))
            .collect(groupingBy(array -> Values.members(array).count()));
    long length =
        byLength.entrySet().stream()
            .filter(same -> same.getValue().size() * 2 > arrays.size())
            .mapToLong(Map.Entry::getKey)
            .findAny()
            .orElse(0);
    if (length == 0 || length > MAX_POSITIONS) {
      return false;
    }
    suggestion.set(
        Options.VALUE_JQ,
        IntStream.range(0, (int) length)
            .mapToObj(i -> CsvLines.nameAt(i) + ": .[" + i + "]")
            .collect(
                joining(
                    ", ",
                    before + "if length == " + length + " then {",
                    "} else error(\"expected an array of " + length + " values\") end")),
        "the values of an array have positions but no names. Put your own here, and in the other"
            + " options");
    return true;
  }

  private static boolean marksAPosition(Value element) {
    return element.kind == Value.Kind.TEXT
        || element.kind == Value.Kind.TIME
        || (element.kind == Value.Kind.WHOLE && element.number > SMALLEST_EPOCH)
        || (element.kind == Value.Kind.DOUBLE && element.asDouble() > SMALLEST_EPOCH);
  }

  private static boolean parseFields(List<Value> messages, Suggestion suggestion) {
    String program =
        Values.members(messages.get(0))
            .map(member -> member.name)
            .filter(name -> messages.stream().allMatch(message -> isJsonText(message.get(name))))
            .map(name -> Jq.field(name) + " |= (fromjson? // .)")
            .collect(joining(" | "));
    if (!program.isEmpty()) {
      suggestion.set(Options.VALUE_JQ, program, "that text is JSON, whose fields become columns");
    }
    return !program.isEmpty();
  }

  private static boolean isJsonText(Value value) {
    return value.kind == Value.Kind.TEXT
        && value.text().matches("(?s)\\s*+(\\[\\s*+)?\\{\\s*+\".*[}\\]]\\s*");
  }
}
