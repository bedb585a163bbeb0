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
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Works out a config from sample messages. */
final class Advisor {
  private static final int MAX_FIELDS = 5000;
  private static final int MANY_NAMES = 12;

  private final List<ConsumerRecord<byte[], byte[]>> sample;
  private final Suggestion suggestion = new Suggestion();
  private final Map<String, FieldProfile> fields = new LinkedHashMap<>();
  private final Set<String> keyedByData = new HashSet<>();
  private int rows;

  private Advisor(List<ConsumerRecord<byte[], byte[]>> sample) {
    this.sample = sample.stream().filter(record -> record.value() != null).toList();
  }

  /** The flag allows {@code split.field} to name an array inside the messages. */
  static Suggestion suggest(
      List<ConsumerRecord<byte[], byte[]>> sample,
      String descriptor,
      RegistryAdvisor registry,
      boolean maySplit) {
    Advisor advisor = new Advisor(sample);
    advisor.advise(descriptor, registry, maySplit);
    return advisor.suggestion;
  }

  private void advise(String descriptor, RegistryAdvisor registry, boolean maySplit) {

    FormatAdvisor formats = new FormatAdvisor(sample, registry, suggestion);
    List<List<Message>> records = formats.advise(descriptor);
    suggestion.hasDeleteEvents = values(all(records)).stream().anyMatch(DeleteMark::marks);
    CsvAdvisor csv = formats.csv;
    boolean lines = "influx".equals(suggestion.options.get(Options.VALUE_FORMAT));
    boolean known = suggestion.options.containsKey(Options.VALUE_JQ);
    if (lines || known || csv != null) {
      profile(
          all(records).stream().filter(row -> csv == null || !csv.isOdd(row.value())).toList(), "");
    } else {
      splitAndProfile(
          ShapeAdvisor.advise(values(all(records)), suggestion) ? formats.read() : records,
          maySplit);
    }
    NameAdvisor names = new NameAdvisor(suggestion, fields.values());
    List<FieldProfile> rest = names.separate();
    TimeAdvisor times = new TimeAdvisor(suggestion, rest);
    List<FieldProfile> rowTime = lines ? List.of() : rowTime(times, csv == null);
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
    if (csv != null) {
      csv.keepOutOddLines(suggestion);
    }
    HeaderAdvisor.advise(sample, suggestion);
  }

  private List<FieldProfile> rowTime(TimeAdvisor times, boolean mayLackIt) {
    String known = FormatAdvisor.timeField(suggestion);
    return known == null ? times.adviseRowTime(rows, mayLackIt) : times.useAsRowTime(known);
  }

  /** The fields that have one type in each measurement, but not the same in all. */
  private static Set<String> typedByMeasurement(List<List<Message>> records) {
    Map<String, Map<String, Set<Value.Kind>>> kinds = new HashMap<>();
    for (Message line : all(records)) {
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

  private static List<Message> all(List<List<Message>> records) {
    return records.stream().flatMap(List::stream).toList();
  }

  private static List<Value> values(List<Message> messages) {
    return messages.stream().map(Message::value).toList();
  }

  private void splitAndProfile(List<List<Message>> records, boolean maySplit) {
    List<Message> messages = all(records);
    List<Value> values = values(messages);
    ShapeAdvisor.doubtBareText(values, suggestion);
    // Each output of jq, and each datum of an Avro container, is a row even without split.field.
    boolean hasDocuments =
        messages.size() > records.size()
            && !suggestion.options.containsKey(Options.VALUE_JQ)
            && !"avro".equals(suggestion.options.get(Options.VALUE_FORMAT));
    if (hasDocuments || values.stream().anyMatch(SplitAdvisor::holdsObjects)) {
      suggestion.set(
          Options.SPLIT_FIELD, ".", "a message holds several objects, and each becomes a row");
      profile(messages, ".");
    } else {
      String split = maySplit ? SplitAdvisor.advise(values, suggestion) : "";
      profile(
          messages.stream()
              .filter(message -> !SplitAdvisor.isEmptyAt(message.value(), split))
              .toList(),
          split);
    }
  }

  private void profile(List<Message> messages, String split) {
    findKeyedByData("", values(messages));
    for (Message message : messages) {
      Value value = message.value();
      Value headers = HeaderAdvisor.fields(sample.get((int) message.record().kafkaOffset()));
      Value array =
          split.equals(".") && SplitAdvisor.holdsObjects(value)
              ? value
              : SplitAdvisor.arrays(value, "").get(split);
      boolean nested = array != null && !array.equals(value);
      for (Value element : array == null ? List.of(value) : Values.members(array).toList()) {
        rows++;
        if (nested) {
          add("", "", value, array);
        }
        add(nested ? split + "." : "", "", element, null);
        add("", "", headers, null);
      }
    }
  }

  /** Such an object has far more names in the sample than in one message, or digits for names. */
  private void findKeyedByData(String path, List<Value> values) {
    Map<String, List<Value>> members = new HashMap<>();
    long widest = 0;
    for (Value value : values.stream().filter(each -> each.kind == Value.Kind.OBJECT).toList()) {
      List<Value> own = Values.members(value).toList();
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
