package io.questdb.kafka.config;

import io.questdb.kafka.config.list.NameList;
import io.questdb.kafka.config.list.NullValues;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Partitioning;
import io.questdb.kafka.text.Text;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * How a table is created and grown, and how values are fitted to it.
 *
 * @param dedupKeys the keys besides the time column, lower-cased
 * @param timeColumnLast whether a new table has it after its first row's other columns
 * @param infersNanos whether a new time column may be TIMESTAMP_NS without being declared so
 * @param headers the names and patterns that start with {@code header_} in any option
 * @param ttl in SQL, or empty
 * @param rescueColumn or empty
 */
public record TableConfig(
    TimeConfig time,
    boolean timeColumnLast,
    boolean infersNanos,
    List<Column> columns,
    NameList symbols,
    NameList doubles,
    NameList timestamps,
    NameList headers,
    Integers integers,
    Dedup dedup,
    List<String> dedupKeys,
    Partitioning partitioning,
    String ttl,
    UnknownFields unknownFields,
    NullValues nullValues,
    boolean decimalComma,
    String rescueColumn) {
  static final String NEEDS_SQL = "it needs SQL, which TCP and sql.url=none rule out";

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
    /** Created tables get no keys, and existing ones keep theirs. */
    UNMANAGED,
    /** Every table must have the configured keys. */
    KEYS,
    /** No table may have keys. */
    NONE
  }

  static TableConfig read(Settings settings, boolean hasSql) {
    // A table that QuestDB creates has the time column "timestamp" last, LONGs and no DEDUP.
    boolean likeQuestDb = !hasSql || settings.defaults() == Defaults.VENDOR;
    Partitioning partitioning = settings.choice(Options.PARTITION_BY, Partitioning.class);
    List<String> keys = settings.keys(Options.DEDUP_KEYS);
    Dedup dedup = keys.equals(List.of("none")) ? Dedup.NONE : Dedup.KEYS;
    if (keys.isEmpty()) {
      dedup = likeQuestDb ? Dedup.UNMANAGED : Dedup.DEFAULT;
    }
    List<Column> columns = settings.parsed(Options.COLUMNS, Column::parseAll).orElse(List.of());
    TableConfig config =
        new TableConfig(
            TimeConfig.read(settings, !likeQuestDb, dedup == Dedup.KEYS),
            likeQuestDb,
            !likeQuestDb || dedup == Dedup.KEYS,
            columns,
            new NameList(settings.keys(Options.SYMBOLS)),
            new NameList(settings.keys(Options.DOUBLES)),
            new NameList(settings.keys(Options.TIME_COLUMNS)),
            namedHeaders(settings, columns),
            !likeQuestDb || settings.isSet(Options.INTEGERS_AS)
                ? settings.choice(Options.INTEGERS_AS, Integers.class)
                : Integers.LONG,
            dedup,
            dedup == Dedup.KEYS ? keys.stream().map(Names::column).distinct().toList() : List.of(),
            partitioning,
            settings.parsed(Options.TTL, partitioning::ttl).orElse(""),
            settings.choice(Options.UNKNOWN_FIELDS, UnknownFields.class),
            new NullValues(settings.list(Options.NULL_VALUES), settings.isSet(Options.NULL_VALUES)),
            PayloadConfig.hasDecimalComma(settings),
            settings.parsed(Options.RESCUE_COLUMN, Names::column).orElse(""));
    config.checkRescueColumn(settings);
    refuseOverlap(settings, Options.DOUBLES, Options.SYMBOLS);
    refuseOverlap(settings, Options.TIME_COLUMNS, Options.SYMBOLS);
    refuseOverlap(settings, Options.TIME_COLUMNS, Options.DOUBLES);
    config.checkColumns(settings);
    config.checkKeys(settings);
    if (!hasSql) {
      config.refuseWhatNeedsSql(settings);
    }
    return config;
  }

  private static NameList namedHeaders(Settings settings, List<Column> columns) {
    return new NameList(
        Stream.of(
                Stream.of(
                        Options.TIME_FIELD,
                        Options.SYMBOLS,
                        Options.DOUBLES,
                        Options.TIME_COLUMNS,
                        Options.DEDUP_KEYS)
                    .flatMap(option -> settings.keys(option).stream()),
                settings.keys(Options.RENAME).stream()
                    .map(pair -> pair.replaceFirst("\\s*:[^:]*$", "")),
                columns.stream().map(Column::key))
            .flatMap(names -> names)
            .filter(name -> name.startsWith(MetadataColumn.HEADER.column))
            .toList());
  }

  private static void refuseOverlap(Settings settings, String option, String other) {
    settings.keys(option).stream()
        .filter(settings.keys(other)::contains)
        .findFirst()
        .ifPresent(name -> settings.refuse(option, Text.quote(name) + " is in " + other + " too"));
  }

  private void checkColumns(Settings settings) {
    if (columns.size() > settings.number(Options.MAX_COLUMNS)) {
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

  private void checkRescueColumn(Settings settings) {
    String key = Names.key(rescueColumn);
    if (!Names.fits(key, Names.DEFAULT_MAX_LENGTH)) {
      settings.refuse(Options.RESCUE_COLUMN, "the name is too long");
    } else if (key.equals(Names.key(time.column()))
        || dedupKeys.contains(key)
        || MetadataColumn.of(key) != null
        || columns.stream()
            .anyMatch(column -> column.key().equals(key) && !column.type().isText())) {
      settings.refuse(Options.RESCUE_COLUMN, "it must be a VARCHAR column that has no other use");
    }
  }

  private void checkKeys(Settings settings) {
    if (settings.text(Options.DEDUP_KEYS).contains("*")) {
      settings.refuse(
          Options.DEDUP_KEYS, "a table's keys are fixed, so name each one without a wildcard");
    }
    if (dedup == Dedup.KEYS && time.source() == TimeConfig.Source.ARRIVAL) {
      settings.refuse(
          Options.DEDUP_KEYS,
          "DEDUP needs a time that is the same on replay, and timestamp.kafka.native=false or"
              + " defaults=vendor means the time of arrival. Set timestamp.field.name or"
              + " timestamp.kafka.native=true");
    }
    if (settings.isSet(Options.SPLIT_FIELD)
        && dedupKeys.contains(MetadataColumn.OFFSET.column)
        && !dedupKeys.contains(MetadataColumn.INDEX.column)) {
      settings.refuse(
          Options.DEDUP_KEYS,
          "under split.field, the rows of one message share kafka_offset; add kafka_index");
    }
  }

  private void refuseWhatNeedsSql(Settings settings) {
    Map<String, Boolean> needsSql =
        Map.of(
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
                settings.refuse(option, NEEDS_SQL);
              }
            });
  }
}
