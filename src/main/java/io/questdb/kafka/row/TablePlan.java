package io.questdb.kafka.row;

import io.questdb.kafka.config.Column;
import io.questdb.kafka.config.ColumnType;
import io.questdb.kafka.config.Names;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.config.TimeConfig;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A table as rows are to see it: the columns that it has, and those that the options add. */
final class TablePlan {
  final Table table;
  final byte[] label;
  final Column timeColumn;
  final String timeKey;
  final boolean timeInNanos;
  final List<Slot> metadata;

  /** The keys that each row must have a value for. */
  final List<String> requiredKeys;

  /** Why no row can go to this table. */
  final @Nullable Rejection fault;

  /** Whether the task has counted this table as one that it writes to. */
  boolean inUse;

  /** What fields remember, so that they keep no outdated plan on the heap. */
  private final Object identity = new Object();

  private final Map<String, Slot> slots = new LinkedHashMap<>();
  private final List<String> dedupKeys;
  private final boolean lacksColumns;

  /** New columns for the record in hand. They count only if the whole record fits. */
  private final Map<String, Slot> drafts = new LinkedHashMap<>();

  TablePlan(Table table, SinkConfig config) {
    this.table = table;
    label = Lines.encode("", table.name(), "");
    timeColumn = table.columns().getOrDefault(table.timeColumn(), newTimeColumn(table, config));
    timeKey = timeColumn.key();
    timeInNanos = timeColumn.type().kind() == ColumnType.Kind.TIMESTAMP_NS;
    requiredKeys =
        config.tables().dedupKeys().stream().filter(key -> !isTime(key, config.time())).toList();
    dedupKeys = dedupKeys(config);

    table.columns().forEach((key, column) -> slots.put(key, new Slot(column, true)));
    for (Column column : config.tables().columns()) {
      if (!isTime(column.key(), config.time())) {
        slots.putIfAbsent(column.key(), new Slot(column, false));
      }
    }
    for (String key : dedupKeys) {
      Metadata source = Metadata.of(key);
      if (source != null) {
        slots.putIfAbsent(key, new Slot(new Column(key, source.type), false));
      }
    }
    slots.remove(timeKey);
    slots.forEach(
        (key, slot) -> {
          slot.metadata = Metadata.of(key);
          slot.isDedupKey = dedupKeys.contains(key);
        });
    metadata = slots.values().stream().filter(slot -> slot.metadata != null).toList();
    lacksColumns = slots.values().stream().anyMatch(slot -> !slot.exists);
    fault = TableFaults.find(table, requiredKeys, timeColumn, config);
  }

  private static Column newTimeColumn(Table table, SinkConfig config) {
    String name = table.server().hasSql() ? config.time().column() : "timestamp";
    return config.tables().columns().stream()
        .filter(column -> column.key().equals(Names.key(name)))
        .findAny()
        .orElse(new Column(name, ColumnType.TIMESTAMP));
  }

  /** The options may call the time column by its field, though an existing table does not. */
  private boolean isTime(String key, TimeConfig time) {
    return key.equals(timeKey)
        || (key.equals(Names.key(time.column())) && !table.columns().containsKey(key));
  }

  private List<String> dedupKeys(SinkConfig config) {
    TableConfig.Dedup dedup = config.tables().dedup();
    if (table.kind() != Table.Kind.ABSENT) {
      return List.copyOf(table.dedupKeys());
    } else if (dedup == TableConfig.Dedup.NONE
        || config.time().source() == TimeConfig.Source.ARRIVAL
        || !table.server().hasSql()) {
      return List.of();
    }
    List<String> keys = new ArrayList<>(List.of(timeKey));
    keys.addAll(requiredKeys);
    if (dedup == TableConfig.Dedup.DEFAULT) {
      keys.addAll(
          List.of(Metadata.TOPIC.column, Metadata.PARTITION.column, Metadata.OFFSET.column));
      if (!config.fields().splitField().isEmpty()) {
        keys.add(Metadata.INDEX.column);
      }
    }
    return keys;
  }

  @Nullable Slot slot(Field field) {
    if (field.plan != identity) {
      field.plan = identity;
      field.slot = slots.get(field.columnKey);
    }
    return field.slot != null || drafts.isEmpty() ? field.slot : drafts.get(field.columnKey);
  }

  @Nullable Slot slot(String key) {
    Slot slot = slots.get(key);
    return slot != null ? slot : drafts.get(key);
  }

  int columnCount() {
    return 1 + slots.size() + drafts.size();
  }

  Slot draft(Field field, ColumnType type) {
    if (field.draft == null || !field.draft.type.equals(type)) {
      field.draft = new Slot(new Column(field.column, type), false);
    }
    drafts.put(field.columnKey, field.draft);
    return field.draft;
  }

  void dropDrafts() {
    if (!drafts.isEmpty()) {
      drafts.clear();
    }
  }

  /** What the table lacks for the record in hand. Over TCP that is left to the server. */
  @Nullable TableChange change(TableConfig config) {
    boolean absent = table.kind() == Table.Kind.ABSENT;
    if (!table.server().hasSql() || (!absent && !lacksColumns && drafts.isEmpty())) {
      return null;
    }
    List<Column> columns = new ArrayList<>(absent ? List.of(timeColumn) : List.of());
    List<Slot> missing = new ArrayList<>(slots.values());
    missing.addAll(drafts.values());
    missing.stream()
        .filter(slot -> !slot.exists)
        .sorted(Comparator.comparingInt(slot -> rank(slot, config)))
        .forEach(slot -> columns.add(slot.column));
    List<Column> keys =
        dedupKeys.stream()
            .map(key -> key.equals(timeKey) ? timeColumn : Objects.requireNonNull(slot(key)).column)
            .toList();
    return new TableChange(table, columns, keys);
  }

  /** Declared columns come first, then symbols, the other fields, and Kafka's coordinates. */
  private static int rank(Slot slot, TableConfig config) {
    if (config.columns().contains(slot.column)) {
      return 0;
    } else if (slot.metadata != null) {
      return 3;
    }
    return slot.type.equals(ColumnType.SYMBOL) ? 1 : 2;
  }
}
