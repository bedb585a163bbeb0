package io.questdb.kafka.mapping.plan;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.config.TimeConfig;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.time.EpochUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One state of a table as rows see it: the columns that it has, and those that the options add. */
public final class TableBindings {
  public final Table table;
  public final TableRules rules;
  public final RowWriter.TableWriter writer;
  public final Column timeColumn;
  public final String timeKey;
  public final EpochUnit timeUnit;
  public final List<ColumnBinding> metadata;
  final List<String> dedupKeys;

  /** The keys that each row must have a value for. */
  public final List<String> requiredKeys;

  /** An existing table's natural keys, where no option names them. A row needs a value for one. */
  public final List<ColumnBinding> ownKeys;

  /** The columns that are declared NOT NULL. */
  public final List<ColumnBinding> notNull;

  public final TimeBounds timeBounds;

  /** The columns in which an absent value does harm, until a row has been warned of. */
  public final List<ColumnBinding> watched = new ArrayList<>();

  /** Whether rows within one microsecond can replace each other, until a row has been warned of. */
  public boolean mergesNanos;

  /** The column of {@code rescue.column}. */
  public final @Nullable ColumnBinding rescue;

  /** The column that the last row filled first. With the successors, it is that row's shape. */
  public @Nullable ColumnBinding firstFilled;

  /**
   * Fields refer to this and not to the bindings, so that they keep no outdated ones on the heap.
   */
  private final Object identity = new Object();

  private final Map<String, ColumnBinding> byKey = new LinkedHashMap<>();
  private final boolean lacksColumns;

  /** New columns for the record in hand. They count only if the whole record fits. */
  private final Map<String, ColumnBinding> drafts = new LinkedHashMap<>();

  TableBindings(Table table, TableRules rules, FieldConfig fields, FirstRow first, RowWriter rows) {
    TableConfig config = rules.config;
    this.table = table;
    this.rules = rules;

    timeColumn =
        table
            .columns()
            .getOrDefault(
                table.timeColumn(), newTimeColumn(config, first.needsNanos() && infersNanos()));

    timeKey = timeColumn.key();
    timeUnit = TimestampConverter.unitOf(timeColumn.type());
    requiredKeys = config.dedupKeys().stream().filter(key -> !isTime(key)).toList();
    dedupKeys = dedupKeys(config, fields.makesSeveralRows(), first);
    mergesNanos =
        timeUnit == EpochUnit.MICROS
            && table.kind() == Table.Kind.WAL
            && !dedupKeys.isEmpty()
            && !dedupKeys.contains(MetadataColumn.OFFSET.column);

    writer =
        rows.table(
            table.kind() == Table.Kind.ABSENT
                ? new Table(
                    table.name(),
                    table.kind(),
                    table.id(),
                    Map.of(timeKey, timeColumn),
                    timeKey,
                    Set.copyOf(dedupKeys),
                    table.ttl(),
                    table.server())
                : table,
            timeColumn);
    table.columns().values().forEach(this::bind);
    config.columns().stream().filter(column -> !isTime(column.key())).forEach(this::bind);
    for (String key : dedupKeys) {
      MetadataColumn source = MetadataColumn.of(key);
      if (source != null) {
        ColumnType listed =
            source == MetadataColumn.HEADER
                ? FieldRole.of(List.of(key), config).listedType()
                : null;
        bind(new Column(key, listed != null ? listed : source.type()));
      }
    }
    if (fields.storesTombstones()) {
      bind(new Column(MetadataColumn.DELETED.column, MetadataColumn.DELETED.type()));
    }
    if (!config.rescueColumn().isEmpty()) {
      bind(new Column(config.rescueColumn(), ColumnType.VARCHAR));
    }
    byKey.remove(timeKey);
    ownKeys =
        requiredKeys.isEmpty() && !dedupKeys.contains(MetadataColumn.OFFSET.column)
            ? byKey.values().stream().filter(binding -> binding.isDedupKey).toList()
            : List.of();
    notNull =
        config.columns().stream()
            .filter(Column::isRequired)
            .map(column -> byKey.get(column.key()))
            .filter(Objects::nonNull)
            .toList();
    rescue = byKey.get(Names.key(config.rescueColumn()));
    metadata = byKey.values().stream().filter(binding -> binding.metadata != null).toList();
    timeBounds =
        new TimeBounds(
            config.time(),
            table.kind() == Table.Kind.ABSENT ? Ttl.parse(config.ttl()) : table.ttl(),
            table.server());
    byKey.values().stream()
        .filter(
            binding ->
                binding.metadata == null
                    && !binding.column.key().endsWith(Field.NULL_MARKER)
                    && (!binding.type.hasNull() || (binding.isDedupKey && requiredKeys.isEmpty())))
        .forEach(watched::add);
    lacksColumns =
        table.kind() == Table.Kind.ABSENT || !table.columns().keySet().containsAll(byKey.keySet());
  }

  private void bind(Column column) {
    ColumnBinding binding =
        byKey.computeIfAbsent(column.key(), key -> new ColumnBinding(column, writer));
    binding.metadata = MetadataColumn.of(column.key());
    binding.isDedupKey = dedupKeys.contains(column.key());
  }

  boolean infersNanos() {
    return rules.config.infersNanos() && table.server().hasNanos();
  }

  private static Column newTimeColumn(TableConfig config, boolean nanos) {
    String name = config.time().column();
    return config.columns().stream()
        .filter(column -> column.key().equals(Names.key(name)))
        .findAny()
        .orElse(new Column(name, nanos ? ColumnType.TIMESTAMP_NS : ColumnType.TIMESTAMP));
  }

  /** The options may call the time column by its field, though the table does not. */
  private boolean isTime(String key) {
    List<String> fields = rules.config.time().fields();
    String field = fields.size() == 1 ? Names.column(fields.get(0)) : rules.config.time().column();
    return key.equals(timeKey)
        || (key.equals(Names.key(field)) && !table.columns().containsKey(key));
  }

  private List<String> dedupKeys(TableConfig config, boolean severalRows, FirstRow first) {
    if (table.kind() != Table.Kind.ABSENT) {
      return List.copyOf(table.dedupKeys());
    }
    List<String> keys = new ArrayList<>(List.of(timeKey));
    if (config.dedup() == TableConfig.Dedup.KEYS) {
      keys.addAll(requiredKeys);
    } else if (config.dedup() != TableConfig.Dedup.DEFAULT
        || config.time().source() == TimeConfig.Source.ARRIVAL) {
      return List.of();
    } else {
      keys.addAll(
          List.of(
              MetadataColumn.TOPIC.column,
              MetadataColumn.PARTITION.column,
              MetadataColumn.OFFSET.column));
      // A topic that is made again, or one in another cluster, has the same offsets.
      boolean isRowTime =
          first.hasKafkasTime() && config.time().source() != TimeConfig.Source.FIELDS;
      if (!isRowTime && !timeKey.equals(MetadataColumn.TIMESTAMP.column)) {
        keys.add(MetadataColumn.TIMESTAMP.column);
      }
      if (severalRows) {
        keys.add(MetadataColumn.INDEX.column);
      }
    }
    return keys;
  }

  public @Nullable ColumnBinding binding(Field field) {
    if (field.boundIn != identity) {
      field.boundIn = identity;
      field.binding = byKey.get(field.columnKey);
    }
    return field.binding != null || drafts.isEmpty() ? field.binding : drafts.get(field.columnKey);
  }

  public @Nullable ColumnBinding binding(String key) {
    ColumnBinding binding = byKey.get(key);
    return binding != null ? binding : drafts.get(key);
  }

  public boolean isKey(ColumnBinding binding) {
    return binding.isDedupKey || requiredKeys.contains(binding.column.key());
  }

  int columnCount() {
    return 1 + byKey.size() + drafts.size();
  }

  ColumnBinding draft(Field field, ColumnType type) {
    ColumnBinding draft = field.draft;
    if (draft == null || !draft.type.equals(type)) {
      draft = new ColumnBinding(new Column(field.column, type), writer);
      field.draft = draft;
    }
    drafts.put(field.columnKey, draft);
    return draft;
  }

  public void dropDrafts() {
    if (!drafts.isEmpty()) {
      drafts.clear();
    }
  }

  /** What the table lacks for the record in hand. An unknown table is left to the server. */
  List<Column> missingColumns() {
    if (table.kind() == Table.Kind.UNKNOWN || (!lacksColumns && drafts.isEmpty())) {
      return List.of();
    }
    Stream<Column> missing =
        Stream.concat(byKey.values().stream(), drafts.values().stream())
            .filter(binding -> !table.columns().containsKey(binding.column.key()))
            .sorted(Comparator.comparingInt(this::rank))
            .map(binding -> binding.column);
    if (table.kind() != Table.Kind.ABSENT) {
      return missing.toList();
    }
    Stream<Column> time = Stream.of(timeColumn);
    return (rules.config.timeColumnLast()
            ? Stream.concat(missing, time)
            : Stream.concat(time, missing))
        .toList();
  }

  /** Declared columns come first, then symbols, the other fields, and Kafka's coordinates. */
  private int rank(ColumnBinding binding) {
    if (rules.config.columns().contains(binding.column)) {
      return 0;
    } else if (binding.metadata != null || binding.equals(rescue)) {
      return 3;
    }
    return binding.type.equals(ColumnType.SYMBOL) ? 1 : 2;
  }
}
