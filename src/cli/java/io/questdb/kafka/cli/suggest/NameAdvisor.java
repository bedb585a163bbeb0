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

/** Renames the fields that would land on another field's column, or on one that Kafka fills. */
final class NameAdvisor {
  private static final Set<MetadataColumn> DEFAULT_KEYS =
      EnumSet.of(
          MetadataColumn.TOPIC,
          MetadataColumn.PARTITION,
          MetadataColumn.OFFSET,
          MetadataColumn.TIMESTAMP,
          MetadataColumn.INDEX);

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
      } else if (first != null && first.rows.intersects(field.rows)) {
        rename(field, Names.column(field.path), "it would share a column with " + first.path);
      } else if (first != null) {
        first.absorb(field);
      }
      byColumn.putIfAbsent(Names.key(field.column()), field);
    }
    return new ArrayList<>(byColumn.values());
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
