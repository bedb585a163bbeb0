package io.questdb.kafka.config;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Which tables rows go to, and how those are created and grown.
 *
 * @param dedupKeys the keys besides the time column, in the form that ignores letter case
 * @param ttl in SQL, or empty
 */
public record TableConfig(
    TableTemplate template,
    boolean autoCreate,
    List<Column> columns,
    Integers integers,
    Dedup dedup,
    List<String> dedupKeys,
    Partitioning partitioning,
    String ttl,
    UnknownFields unknownFields,
    int maxColumns,
    int maxTables) {

  /** The type that a whole number without a schema gives a new column. */
  public enum Integers {
    DOUBLE,
    LONG
  }

  /** What a field without a column does. */
  public enum UnknownFields {
    ADD,
    IGNORE,
    REJECT
  }

  /** Who chose the keys. */
  public enum Dedup {
    /** Created tables get the default keys, and existing ones keep theirs. */
    DEFAULT,
    /** Every table must have the configured keys. */
    KEYS,
    /** No table may have keys. */
    NONE
  }

  static TableConfig read(Settings settings, TimeConfig time, boolean tcp) {
    Partitioning partitioning = settings.choice(Options.PARTITION_BY, Partitioning.class);
    List<String> keys = settings.keys(Options.DEDUP_KEYS);
    Dedup dedup = keys.isEmpty() ? Dedup.DEFAULT : Dedup.KEYS;
    if (keys.equals(List.of("none"))) {
      dedup = Dedup.NONE;
    }
    TableConfig config =
        new TableConfig(
            settings
                .parsed(Options.TABLE, TableTemplate::parse)
                .orElseGet(() -> TableTemplate.parse("${topic}")),
            settings.flag(Options.AUTO_CREATE),
            settings.parsed(Options.COLUMNS, Column::parseAll).orElse(List.of()),
            tcp && !settings.isSet(Options.INTEGERS_AS)
                ? Integers.LONG
                : settings.choice(Options.INTEGERS_AS, Integers.class),
            dedup,
            dedup == Dedup.KEYS ? keys.stream().map(Names::column).distinct().toList() : List.of(),
            partitioning,
            settings.parsed(Options.TTL, partitioning::ttl).orElse(""),
            settings.choice(Options.UNKNOWN_FIELDS, UnknownFields.class),
            (int) settings.number(Options.MAX_COLUMNS),
            (int) settings.number(Options.MAX_TABLES));
    config.checkColumns(settings, time);
    config.checkKeys(settings, time);
    if (tcp) {
      config.refuseWhatNeedsSql(settings);
    }
    return config;
  }

  private void checkColumns(Settings settings, TimeConfig time) {
    if (columns.size() > maxColumns) {
      settings.refuse(Options.COLUMNS, "it declares more columns than max.columns allows");
    }
    for (Column column : columns) {
      String name = Text.quote(column.name());
      if (column.key().equals(Names.key(time.column())) && !column.type().isTimestamp()) {
        settings.refuse(
            Options.COLUMNS, name + " is the time column, so it must be TIMESTAMP or TIMESTAMP_NS");
      }
      if (dedupKeys.contains(column.key()) && column.type().kind() == ColumnType.Kind.ARRAY) {
        settings.refuse(Options.DEDUP_KEYS, name + " is an array, which cannot be a key");
      }
    }
  }

  private void checkKeys(Settings settings, TimeConfig time) {
    if (dedup == Dedup.KEYS && time.source() == TimeConfig.Source.ARRIVAL) {
      settings.refuse(
          Options.DEDUP_KEYS,
          "DEDUP needs a time that is the same on replay, and timestamp.kafka.native=false means"
              + " the time of arrival. Set timestamp.field.name or timestamp.kafka.native=true");
    }
    if (settings.isSet(Options.SPLIT_FIELD)
        && dedupKeys.contains("kafka_offset")
        && !dedupKeys.contains("kafka_index")) {
      settings.refuse(
          Options.DEDUP_KEYS,
          "under split.field, the rows of one message share kafka_offset; add kafka_index");
    }
  }

  private void refuseWhatNeedsSql(Settings settings) {
    Map<String, Boolean> needsSql =
        Map.of(
            Options.AUTO_CREATE,
            !autoCreate,
            Options.COLUMNS,
            !columns.isEmpty(),
            Options.DEDUP_KEYS,
            dedup == Dedup.KEYS,
            Options.PARTITION_BY,
            partitioning != Partitioning.DAY,
            Options.TTL,
            !ttl.isEmpty(),
            Options.UNKNOWN_FIELDS,
            unknownFields != UnknownFields.ADD);
    new TreeMap<>(needsSql)
        .forEach(
            (option, needed) -> {
              if (needed) {
                settings.refuse(option, "it needs SQL, which TCP lacks. Use an http:: address");
              }
            });
  }
}
