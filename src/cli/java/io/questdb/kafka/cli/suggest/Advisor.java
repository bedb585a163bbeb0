package io.questdb.kafka.cli.suggest;

import io.questdb.kafka.cli.current.DeleteMark;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.mapping.convert.TimeObjects;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a config from sample messages. */
final class Advisor {
  private static final int MAX_FIELDS = 5000;
  private static final int MANY_NAMES = 12;

  private final List<byte[]> sample;
  private final Suggestion suggestion = new Suggestion();
  private final Map<String, FieldProfile> fields = new LinkedHashMap<>();
  private final Set<String> keyedByData = new HashSet<>();
  private int rows;

  private Advisor(List<byte[]> sample) {
    this.sample = sample;
  }

  /** The flag allows {@code split.field} to name an array inside the messages. */
  static Suggestion suggest(List<byte[]> sample, String descriptor, boolean maySplit) {
    Advisor advisor = new Advisor(sample);
    advisor.advise(descriptor, maySplit);
    return advisor.suggestion;
  }

  private void advise(String descriptor, boolean maySplit) {
    List<List<Message>> records = new FormatAdvisor(sample, suggestion).advise(descriptor);
    suggestion.hasDeleteEvents =
        records.stream().flatMap(List::stream).map(Message::value).anyMatch(DeleteMark::marks);
    String format = suggestion.options.getOrDefault(Options.VALUE_FORMAT, "");
    boolean lines = format.equals("influx");
    boolean known = suggestion.options.containsKey(Options.VALUE_JQ);
    profile(records, lines || known || format.equals("csv"), maySplit && !known);
    NameAdvisor names = new NameAdvisor(suggestion, fields.values());
    List<FieldProfile> rest = names.separate();
    TimeAdvisor times = new TimeAdvisor(suggestion, rest);
    List<FieldProfile> rowTime = lines ? List.of() : rowTime(times);
    rest.removeAll(rowTime);
    if (rowTime.size() != 1) {
      names.makeRoomForTimeColumn(rest);
    }
    TypeAdvisor types = new TypeAdvisor(suggestion, names.free("rescued"), rows);
    rowTime.forEach(types::notePlaceholders);
    Set<String> leftAlone = lines ? typedByMeasurement(records) : Set.of();
    rest.removeIf(field -> leftAlone.contains(field.path));
    for (FieldProfile field : rest) {
      if (keyedByData.contains(field.path)) {
        types.declare(
            field,
            ColumnType.VARCHAR,
            "its keys are data, so it stays JSON text. For a row for each key, use to_entries in"
                + " value.jq");
      } else if (times.adviseColumn(field)) {
        types.notePlaceholders(field);
      } else {
        types.advise(field);
      }
    }
    types.finish();
  }

  private List<FieldProfile> rowTime(TimeAdvisor times) {
    String known = FormatAdvisor.timeField(suggestion);
    return known == null ? times.adviseRowTime(rows) : times.useAsRowTime(known);
  }

  /** The fields that have one type in each measurement, but not the same in all. */
  private static Set<String> typedByMeasurement(List<List<Message>> records) {
    Map<String, Map<String, Set<Value.Kind>>> kinds = new HashMap<>();
    for (Message line : records.stream().flatMap(List::stream).toList()) {
      for (Value field = line.value().first(); field != null; field = field.next) {
        kinds
            .computeIfAbsent(field.name, name -> new HashMap<>())
            .computeIfAbsent(String.valueOf(line.measurement()), table -> new HashSet<>())
            .add(field.kind);
      }
    }
    kinds
        .values()
        .removeIf(
            tables ->
                Set.copyOf(tables.values()).size() == 1
                    || tables.values().stream().anyMatch(some -> some.size() > 1));
    return kinds.keySet();
  }

  private void profile(List<List<Message>> records, boolean alreadyRows, boolean maySplit) {
    List<Value> messages = records.stream().flatMap(List::stream).map(Message::value).toList();
    String split = "";
    if (!alreadyRows
        && (messages.size() > records.size()
            || messages.stream().anyMatch(Advisor::holdsObjects))) {
      split = ".";
      suggestion.set(
          Options.SPLIT_FIELD, split, "a message holds several objects, and each becomes a row");
    } else if (maySplit) {
      split = commonArray(messages);
      if (!split.isEmpty()) {
        suggestion.set(
            Options.SPLIT_FIELD,
            split,
            "each message has this array of objects, and each of them becomes a row");
        String path = split;
        if (!messages.stream().allMatch(message -> arrays(message, "").containsKey(path))) {
          suggestion.set(
              Options.SPLIT_EMPTY,
              "skip",
              "the array is sometimes empty, and such a message gives no row");
          messages =
              messages.stream()
                  .filter(
                      message -> arrays(message, "").containsKey(path) || !isEmptyAt(message, path))
                  .toList();
        }
      }
    }
    findKeyedByData("", messages);
    for (Value message : messages) {
      Value array =
          split.equals(".") && holdsObjects(message) ? message : arrays(message, "").get(split);
      for (Value element = array == null ? message : array.first();
          element != null;
          element = array == null ? null : element.next) {
        rows++;
        boolean nested = array != null && !array.equals(message);
        if (nested) {
          add("", "", message, array);
        }
        add(nested ? split + "." : "", "", element, null);
      }
    }
  }

  /** Such an object has far more names in the sample than in one message, or digits for names. */
  private void findKeyedByData(String path, List<Value> values) {
    Map<String, List<Value>> members = new HashMap<>();
    long widest = 0;
    for (Value value : values.stream().filter(each -> each.kind == Value.Kind.OBJECT).toList()) {
      List<Value> own =
          Stream.iterate(value.first(), Objects::nonNull, member -> member.next).toList();
      own.forEach(
          member -> members.computeIfAbsent(member.name, name -> new ArrayList<>()).add(member));
      widest = Math.max(widest, own.size());
    }
    if (!path.isEmpty()
        && members.size() >= MANY_NAMES
        && (members.size() > 4 * widest
            || members.keySet().stream().allMatch(name -> name.matches("[\\d.:T Z-]+")))) {
      keyedByData.add(path);
    } else {
      members.forEach(
          (name, held) -> findKeyedByData(path.isEmpty() ? name : path + "." + name, held));
    }
  }

  private static String commonArray(List<Value> messages) {
    Set<String> paths = new LinkedHashSet<>();
    messages.forEach(message -> paths.addAll(arrays(message, "").keySet()));
    paths.removeIf(
        path ->
            messages.stream()
                    .anyMatch(
                        message ->
                            !arrays(message, "").containsKey(path) && !isEmptyAt(message, path))
                || messages.stream().filter(message -> isEmptyAt(message, path)).count() * 2
                    > messages.size());
    return paths.size() == 1 ? paths.iterator().next() : "";
  }

  private static boolean isEmptyAt(Value message, String path) {
    Value value =
        Stream.of(path.split("\\.", -1)).reduce(message, Value::get, (left, right) -> right);
    return value.kind == Value.Kind.ARRAY && value.isEmpty();
  }

  private static Map<String, Value> arrays(Value object, String prefix) {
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

  private static boolean holdsObjects(Value value) {
    Value first = value.kind == Value.Kind.ARRAY ? value.first() : null;
    return first != null && first.kind == Value.Kind.OBJECT;
  }

  /** The prefix is that of a split element's fields. */
  private void add(String prefix, String path, Value value, @Nullable Value leftOut) {
    if (value.equals(leftOut)) {
      return;
    }
    // A short pair of seconds and nanos is a duration.
    boolean time =
        !path.isEmpty()
            && TimeObjects.isTime(value)
            && ValueText.of(value).matches(".*(\\$date|\\d{10}).*");
    if (value.kind == Value.Kind.OBJECT && !time && !keyedByData.contains(prefix + path)) {
      for (Value member = value.first(); member != null; member = member.next) {
        add(prefix, path.isEmpty() ? member.name : path + "." + member.name, member, leftOut);
      }
    } else if (fields.size() < MAX_FIELDS || fields.containsKey(prefix + path)) {
      String name = path.isEmpty() ? "value" : path;
      FieldProfile field =
          fields.computeIfAbsent(prefix + name, whole -> new FieldProfile(whole, name));
      field.add(value);
      field.rows.set(rows);
    }
  }
}
