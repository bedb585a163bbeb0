package io.questdb.kafka.row;

import io.questdb.kafka.config.ColumnType;
import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.config.NameList;
import io.questdb.kafka.config.Names;
import io.questdb.kafka.config.SinkConfig;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/** The tree of the fields seen so far. Producers choose the names, so its size is bounded. */
final class Fields {
  private static final int MAX_BYTES = 8 << 20;
  private static final int BYTES_PER_FIELD = 400;
  private static final int BYTES_PER_CHARACTER = 8;

  final Field value;
  final Field key;
  final Field primitiveValue;
  final Field primitiveKey;

  private final FieldConfig config;
  private final List<String> timeFields;
  private long bytes;

  Fields(SinkConfig sink) {
    config = sink.fields();
    timeFields = sink.time().fields().stream().map(Names::key).toList();
    value = root("", config.valuePrefix());
    key = root(config.keyPrefix(), "");
    primitiveValue = root(config.valuePrefix().isEmpty() ? "value" : config.valuePrefix(), "");
    primitiveKey = root(config.keyPrefix().isEmpty() ? "key" : config.keyPrefix(), "");
  }

  private Field root(String name, String prefix) {
    return new Field(this, Field.Path.of(name), Field.Path.of(name), prefix, false);
  }

  /** The first value under the object whose field answers to the name. */
  static @Nullable Value find(Value object, Field field, String key) {
    Value member = object.kind == Value.Kind.OBJECT ? object.first() : null;
    for (; member != null; member = member.next) {
      Field child = field.child(member.name);
      Value found = child.answersTo(key) ? member : find(member, child, key);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  boolean hasRoomFor(String path) {
    bytes += BYTES_PER_FIELD + (long) BYTES_PER_CHARACTER * path.length();
    return !isFull();
  }

  boolean isFull() {
    return bytes > MAX_BYTES;
  }

  @Nullable String newName(Field.Path source, Field.Path underRenamedParent) {
    for (String name :
        List.of(
            source.dotted(),
            source.flat(),
            underRenamedParent.dotted(),
            underRenamedParent.flat())) {
      if (config.renames().containsKey(name)) {
        return config.renames().get(name);
      }
    }
    return null;
  }

  boolean isExcluded(Field.Path path) {
    return config.excluded().matches(path.spellings());
  }

  int timePart(List<String> aliases) {
    return aliases.stream().mapToInt(timeFields::indexOf).max().orElse(-1);
  }

  boolean isListedByName(List<String> aliases) {
    return listedType(aliases, NameList::names) != null;
  }

  /** A name in one list beats a wildcard in another. */
  @Nullable ColumnType listedType(List<String> aliases) {
    ColumnType named = listedType(aliases, NameList::names);
    return named != null ? named : listedType(aliases, NameList::matches);
  }

  private @Nullable ColumnType listedType(
      List<String> aliases, BiPredicate<NameList, List<String>> lists) {
    if (lists.test(config.timestamps(), aliases)) {
      return ColumnType.TIMESTAMP;
    } else if (lists.test(config.symbols(), aliases)) {
      return ColumnType.SYMBOL;
    }
    return lists.test(config.doubles(), aliases) ? ColumnType.DOUBLE : null;
  }
}
