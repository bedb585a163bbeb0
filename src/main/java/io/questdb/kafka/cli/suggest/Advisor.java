package io.questdb.kafka.cli.suggest;

import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.mapping.MessageReader;
import io.questdb.kafka.mapping.convert.TimeObjects;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Works out a config from sample messages. */
final class Advisor {
  private static final int MAX_FIELDS = 5000;

  private final List<byte[]> sample;
  private final Suggestion suggestion = new Suggestion();
  private final Map<String, FieldProfile> fields = new LinkedHashMap<>();
  private int rows;

  private Advisor(List<byte[]> sample) {
    this.sample = sample;
  }

  /** The flag allows {@code split.field} to name an array inside the messages. */
  static Suggestion suggest(List<byte[]> sample, boolean maySplit) {
    Advisor advisor = new Advisor(sample);
    advisor.advise(maySplit);
    return advisor.suggestion;
  }

  private void advise(boolean maySplit) {
    boolean lines = most(FormatAdvice::isLineProtocol);
    List<List<Message>> records = read(lines ? "influx" : "json");
    if (records.isEmpty()) {
      throw new CliException(
          "No message of the sample is JSON or line protocol."
              + FormatAdvice.forBytes(sample.get(0)));
    } else if (lines) {
      suggestion.set(
          Options.VALUE_FORMAT,
          "influx",
          "the messages are line protocol, and each measurement gets a table");
    } else if (records.stream()
        .flatMap(List::stream)
        .map(Message::value)
        .allMatch(value -> value.member("schema") != null && value.member("payload") != null)) {
      suggestion.set(
          Options.VALUE_FORMAT, "json_envelope", "the messages have a schema and a payload");
      records = read("json_envelope");
    } else {
      suggestion.set(
          Options.VALUE_FORMAT,
          "json",
          "the messages are JSON, which the connector parses fastest itself");
    }
    profile(records, lines, maySplit);
    NameAdvisor names = new NameAdvisor(suggestion, fields.values());
    List<FieldProfile> rest = names.separate();
    TimeAdvisor times = new TimeAdvisor(suggestion, rest);
    List<FieldProfile> rowTime = lines ? List.of() : times.adviseRowTime(rows);
    rest.removeAll(rowTime);
    if (rowTime.size() != 1) {
      names.makeRoomForTimeColumn(rest);
    }
    TypeAdvisor types = new TypeAdvisor(suggestion, names.free("rescued"));
    rowTime.forEach(types::notePlaceholders);
    Set<String> leftAlone = lines ? typedByMeasurement(records) : Set.of();
    rest.removeIf(field -> leftAlone.contains(field.path));
    for (FieldProfile field : rest) {
      if (times.adviseColumn(field)) {
        types.notePlaceholders(field);
      } else {
        types.advise(field);
      }
    }
    types.finish();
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

  private boolean most(Predicate<byte[]> test) {
    List<byte[]> messages =
        sample.stream()
            .filter(bytes -> bytes.length > 0 && (bytes[0] != '#' || test.test(bytes)))
            .toList();
    return messages.stream().filter(test).count() * 2 > messages.size();
  }

  /** The messages of each record that can be read. The others show up when the config is tried. */
  private List<List<Message>> read(String format) {
    MessageReader reader =
        new MessageReader(
            SinkConfig.of(
                Map.of(
                    Options.HOST,
                    "localhost",
                    Options.VALUE_FORMAT,
                    format,
                    Options.SPLIT_FIELD,
                    ".")));
    return sample.stream()
        .map(bytes -> read(reader, bytes))
        .filter(messages -> !messages.isEmpty())
        .toList();
  }

  private static List<Message> read(MessageReader reader, byte[] bytes) {
    try {
      return reader.read(new SinkRecord("sample", 0, null, null, null, bytes, 0));
    } catch (Rejection malformed) {
      return List.of();
    }
  }

  private void profile(List<List<Message>> records, boolean lines, boolean maySplit) {
    List<Value> messages = records.stream().flatMap(List::stream).map(Message::value).toList();
    String split = "";
    if (!lines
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
      }
    }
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

  private static String commonArray(List<Value> messages) {
    Set<String> paths =
        new LinkedHashSet<>(messages.isEmpty() ? Set.of() : arrays(messages.get(0), "").keySet());
    messages.forEach(message -> paths.retainAll(arrays(message, "").keySet()));
    return paths.size() == 1 ? paths.iterator().next() : "";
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
    if (value.kind == Value.Kind.OBJECT && !time) {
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
