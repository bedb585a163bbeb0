package io.questdb.kafka.cli.suggest;

import io.questdb.kafka.config.Options;
import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the array whose objects are the rows. */
final class SplitAdvisor {
  private static final Pattern DESCRIPTIONS =
      Pattern.compile(".*_(meta|metadata|tags|labels|headers|links|gateways)_");

  /** Readings have numbers, then a time of their own, and then are many. */
  private static final Comparator<List<Value>> LIKE_READINGS =
      Comparator.<List<Value>, Boolean>comparing(
              arrays -> fields(arrays).anyMatch(SplitAdvisor::isMeasured))
          .thenComparing(
              arrays -> fields(arrays).anyMatch(field -> FieldTimes.isTimeName(field.name)))
          .thenComparingLong(arrays -> fields(arrays).filter(SplitAdvisor::isMeasured).count())
          .thenComparingLong(arrays -> fields(arrays).count());

  private SplitAdvisor() {}

  /** Returns the array's path, which is empty if there is none. */
  static String advise(List<Value> messages, Suggestion suggestion) {
    Map<String, List<Value>> candidates = new LinkedHashMap<>();
    messages.forEach(
        message ->
            arrays(message, "")
                .forEach(
                    (path, array) ->
                        candidates.computeIfAbsent(path, first -> new ArrayList<>()).add(array)));
    candidates
        .entrySet()
        .removeIf(found -> !isCommon(found.getKey(), found.getValue().size(), messages));
    candidates
        .entrySet()
        .removeIf(found -> onlyDescribes(found.getKey(), found.getValue(), messages));
    String best =
        candidates.keySet().stream()
            .max(Comparator.comparing(candidates::get, LIKE_READINGS))
            .orElse("");
    if (best.isEmpty()) {
      return "";
    }
    suggestion.set(
        Options.SPLIT_FIELD,
        best,
        candidates.size() == 1
            ? "each message has this array of objects, and each of them becomes a row"
            : "each of its objects becomes a row. They look most like readings, of "
                + Text.oneLine(String.join(" and ", candidates.keySet()), 200));
    measuredOutsideArrays(messages)
        .findFirst()
        .ifPresent(
            field ->
                suggestion.explain(
                    field.name,
                    "each row of a message repeats it, so a sum counts it more than once"));
    if (messages.stream().anyMatch(message -> isEmptyAt(message, best))) {
      suggestion.set(
          Options.SPLIT_EMPTY,
          "skip",
          "the array is sometimes empty, and such a message gives no row");
    }
    return best;
  }

  private static boolean isCommon(String path, int filled, List<Value> messages) {
    long empty = messages.stream().filter(message -> isEmptyAt(message, path)).count();
    return filled + empty == messages.size() && empty <= filled;
  }

  /**
   * A row for each tag, or for each gateway that heard it, would repeat a message's own readings.
   */
  private static boolean onlyDescribes(String path, List<Value> arrays, List<Value> messages) {
    return (DESCRIPTIONS.matcher(FieldProfile.words(path)).matches()
            || fields(arrays).noneMatch(SplitAdvisor::isMeasured))
        && measuredOutsideArrays(messages).findAny().isPresent();
  }

  private static Stream<Value> measuredOutsideArrays(List<Value> objects) {
    return objects.stream()
        .filter(value -> value.kind == Value.Kind.OBJECT)
        .flatMap(Values::members)
        .flatMap(
            member ->
                member.hasMembers()
                    ? measuredOutsideArrays(List.of(member))
                    : Stream.of(member).filter(SplitAdvisor::isMeasured));
  }

  private static Stream<Value> fields(List<Value> values) {
    return values.stream()
        .flatMap(Values::members)
        .flatMap(member -> member.hasMembers() ? fields(List.of(member)) : Stream.of(member));
  }

  private static boolean isMeasured(Value field) {
    return TimestampConverter.isNumeric(ValueText.of(field))
        && !FieldTimes.isTimeName(field.name)
        && !TypeAdvisor.isLabelOrCounter(field.name);
  }

  static boolean isEmptyAt(Value message, String path) {
    Value value =
        Stream.of(path.split("\\.", -1)).reduce(message, Value::get, (left, right) -> right);
    return value.kind == Value.Kind.ARRAY && value.isEmpty();
  }

  /** The arrays of objects, by their paths. */
  static Map<String, Value> arrays(Value object, String prefix) {
    Map<String, Value> found = new LinkedHashMap<>();
    for (Value member = object.kind == Value.Kind.OBJECT ? object.first() : null;
        member != null;
        member = member.next) {
      if (holdsObjects(member)) {
        found.put(prefix + member.name, member);
      }
      found.putAll(arrays(member, prefix + member.name + "."));
    }
    return found;
  }

  static boolean holdsObjects(Value value) {
    Value first = value.kind == Value.Kind.ARRAY ? value.first() : null;
    return first != null && first.kind == Value.Kind.OBJECT;
  }
}
