package io.questdb.kafka.cli.suggest;

import io.questdb.kafka.config.Options;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Renames the fields that would land on another field's column, or on one that Kafka fills. */
final class NameAdvisor {
  private static final Set<MetadataColumn> DEFAULT_KEYS =
      EnumSet.of(
          MetadataColumn.TOPIC,
          MetadataColumn.PARTITION,
          MetadataColumn.OFFSET,
          MetadataColumn.TIMESTAMP,
          MetadataColumn.INDEX);

  private static final Map<String, String> SIGNS =
      Map.of("+", "plus", "-", "minus", "%", "percent", "/", "per", "*", "times", ".", "dot");
  private static final Pattern SIGN = Pattern.compile("[-+%/*.]");

  private final Suggestion suggestion;
  private final Collection<FieldProfile> fields;

  NameAdvisor(Suggestion suggestion, Collection<FieldProfile> fields) {
    this.suggestion = suggestion;
    this.fields = fields;
  }

  /**
   * One field for each column. Two spellings that never meet in a row are one field, which a
   * producer spells in two ways.
   */
  List<FieldProfile> separate() {
    Map<String, FieldProfile> byColumn = new LinkedHashMap<>();
    for (FieldProfile field : fields) {
      String key = Names.key(field.column());
      FieldProfile first = byColumn.get(key);
      if (DEFAULT_KEYS.contains(MetadataColumn.of(key))) {
        rename(field, field.column() + "_field", "Kafka fills the column of that name");
      } else if (first != null
          && (first.rows.intersects(field.rows) || !isSameWord(first.name, field.name))) {
        tellApart(first, field, byColumn);
      } else if (first != null) {
        first.absorb(field);
        suggestion.explain(
            field.path, "it shares a column with " + first.path + ", since no row has both");
      }
      byColumn.putIfAbsent(Names.key(field.column()), field);
    }
    return new ArrayList<>(byColumn.values());
  }

  /**
   * Exchanges give {@code t} and {@code T} other meanings, and {@code +} and {@code -} are
   * opposites.
   */
  private static boolean isSameWord(String one, String other) {
    return one.equals(other) || (one.length() > 1 && signs(one).equals(signs(other)));
  }

  private static String signs(String name) {
    return name.replaceAll("[^-+%*/]|(?<=\\w)-(?=\\w)", "");
  }

  /**
   * By the array that a field is in, by the signs that a column's name loses, or by letter case.
   */
  private void tellApart(
      FieldProfile first, FieldProfile second, Map<String, FieldProfile> byColumn) {
    String reason = "it would share a column with ";
    if (!second.path.equals(second.name) && first.path.equals(first.name)) {
      rename(second, Names.column(second.path), reason + first.path);
    } else if (first.name.equalsIgnoreCase(second.name)) {
      rename(
          second,
          second.column() + (second.name.compareTo(first.name) > 0 ? "_lower" : "_upper"),
          reason + first.path);
    } else {
      if (!spelt(first.name).equals(first.column())) {
        byColumn.values().remove(first);
        rename(first, spelt(first.name), reason + second.path);
        byColumn.put(Names.key(first.column()), first);
      }
      if (!spelt(second.name).equals(second.column())
          || byColumn.containsKey(Names.key(second.column()))) {
        rename(second, spelt(second.name), reason + first.path);
      }
    }
  }

  private static String spelt(String name) {
    String spelt = SIGN.matcher(name).replaceAll(sign -> "_" + SIGNS.get(sign.group()) + "_");
    return spelt.equals(name)
        ? Names.column(name)
        : Names.column(spelt).replaceAll("_+", "_").replaceAll("^_|_$", "");
  }

  /** For a table whose time column is not named after a field. */
  void makeRoomForTimeColumn(List<FieldProfile> others) {
    others.stream()
        .filter(field -> field.column().equalsIgnoreCase("timestamp"))
        .forEach(
            field -> rename(field, "timestamp_field", "the table's time column has that name"));
  }

  /** The name, with a number if a field has it. */
  String free(String name) {
    String free = name;
    for (int n = 2; isTaken(free); n++) {
      free = name + "_" + n;
    }
    return free;
  }

  private boolean isTaken(String name) {
    return fields.stream().anyMatch(field -> field.column().equalsIgnoreCase(name));
  }

  private void rename(FieldProfile field, String name, String reason) {
    field.name = free(name);
    suggestion.list(Options.RENAME, field.path + ":" + field.name, reason);
  }
}
