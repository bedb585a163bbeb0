package io.questdb.kafka.cli.rebuild;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.catalog.Ddl;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.Topics;
import io.questdb.kafka.cli.compare.ConverterCheck;
import io.questdb.kafka.cli.compare.Deployment;
import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.config.TimeConfig;
import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Partitioning;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.EpochUnit;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The new table. Its keys are those that the config gives a new table. Its columns, partitioning
 * and TTL are the old one's, unless the config says otherwise.
 *
 * @param creation with no TTL, which it gets once the rollups have seen all its rows
 * @param table as the creation leaves it
 * @param unfilled the old columns that the first records do not fill
 */
record Shape(
    Table old, TableChange creation, Table table, EpochUnit unit, Ttl ttl, Set<String> unfilled) {
  private static final int SAMPLE = 10_000;

  static Shape of(Deployment deployment, SinkConfig config, SqlQueries queries, Table old) {
    Set<String> unfilled = new HashSet<>(old.columns().keySet());
    TableChange fresh = sample(deployment, old, unfilled);
    TableConfig options = config.routing().forTable(old.name());
    boolean timeMoves =
        options.time().source() == TimeConfig.Source.FIELDS
            && old.columns().containsKey(fresh.timeColumn());
    String time = timeMoves ? fresh.timeColumn() : old.timeColumn();

    Map<String, Column> columns = new LinkedHashMap<>();
    for (Column column : withSymbolOptions(queries, old)) {
      boolean isFormerTime =
          column.key().equals(old.timeColumn()) && !time.equals(old.timeColumn());
      if (column.key().equals(time)) {
        columns.put(time, new Column(column.name(), timeType(options, column, fresh)));
      } else if (!isFormerTime
          && !config
              .fields()
              .excluded()
              .matches(List.of(column.name(), column.name().replace('_', '.')))) {
        columns.put(column.key(), retyped(options, column));
      }
    }
    fresh.columns().stream()
        .filter(
            column ->
                !column.key().equals(fresh.timeColumn())
                    && (options.unknownFields() == TableConfig.UnknownFields.ADD
                        || declared(options, column).isPresent()
                        || fresh.dedupKeys().contains(column.key())))
        .forEach(column -> columns.putIfAbsent(column.key(), column));

    boolean keepsKeys =
        options.dedup() == TableConfig.Dedup.UNMANAGED
            || (options.dedup() == TableConfig.Dedup.DEFAULT
                && !deployment.connector().config().routing().autoCreate());
    String formerTime = keepsKeys ? old.timeColumn() : fresh.timeColumn();
    List<String> keys =
        (keepsKeys ? old.dedupKeys() : fresh.dedupKeys())
            .stream().map(key -> key.equals(formerTime) ? time : key).distinct().toList();
    Partitioning partitioning =
        config.routing().tables().isSet(old.name(), Options.PARTITION_BY)
            ? options.partitioning()
            : partitioning(queries, old);
    Ttl ttl = ttl(config, old);
    if (ttl.isSet()) {
      requireWhole(partitioning, ttl);
    }
    unfilled.removeIf(
        key -> !columns.containsKey(key) || key.equals(time) || MetadataColumn.of(key) != null);
    TableChange creation =
        new TableChange(fresh.table(), List.copyOf(columns.values()), time, keys, partitioning, "");
    EpochUnit unit = TimestampConverter.unitOf(Objects.requireNonNull(columns.get(time)).type());
    return new Shape(old, creation, creation.result(), unit, ttl, unfilled);
  }

  static Ttl ttl(SinkConfig config, Table old) {
    String configured = config.routing().forTable(old.name()).ttl();
    return configured.isEmpty() ? old.ttl() : Ttl.parse(configured);
  }

  private static void requireWhole(Partitioning partitioning, Ttl ttl) {
    try {
      partitioning.ttl(ttl.toString());
    } catch (IllegalArgumentException e) {
      throw new CliException("The TTL of " + e.getMessage() + ". Set ttl or partition.by");
    }
  }

  /** The table that the connector would create for its first records. */
  private static TableChange sample(Deployment deployment, Table old, Set<String> unfilled) {
    RowCollector rows = new RowCollector();
    Pipeline pipeline =
        new Pipeline(
            takingAnyField(deployment.connector()),
            deployment.chain(),
            rows,
            names ->
                names.stream()
                    .map(name -> Table.empty(name, Table.Kind.ABSENT, old.server()))
                    .toList());
    ConverterCheck converters = new ConverterCheck(deployment.connector());
    int[] sampled = {0};
    String[] cause = {""};
    Topics topics = deployment.topics();
    topics.read(
        topics.oldest(),
        topics.ends(),
        record -> {
          converters.saw(record);
          Pipeline.Verdict outcome = pipeline.convert(record);
          cause[0] =
              outcome.isRejected()
                  ? " The last was rejected as " + outcome.cause() + ": run preview."
                  : cause[0];
          for (RowCollector.Row row :
              outcome.rows() == 0 ? List.<RowCollector.Row>of() : rows.rows()) {
            if (Names.key(row.table()).equals(old.key())) {
              sampled[0]++;
              row.cells().fieldNames().forEachRemaining(name -> unfilled.remove(Names.key(name)));
            }
          }
          return sampled[0] < SAMPLE;
        });
    converters.requireNoEnvelopes();
    return pipeline.changes().stream()
        .filter(change -> change.table().key().equals(old.key()))
        .findAny()
        .orElseThrow(
            () ->
                new CliException(
                    "No record in Kafka gives a row for table "
                        + Text.quote(old.name())
                        + "."
                        + cause[0]));
  }

  /** To a table that does not exist, the old one's columns are unknown fields. */
  private static SinkConfig takingAnyField(Connector connector) {
    Map<String, String> options = new HashMap<>(connector.options());
    options
        .keySet()
        .removeIf(
            option ->
                option.endsWith(Options.UNKNOWN_FIELDS) || option.equals(Options.AUTO_CREATE));
    return SinkConfig.of(options);
  }

  private static ColumnType timeType(TableConfig options, Column old, TableChange fresh) {
    ColumnType inferred =
        Objects.requireNonNull(fresh.result().columns().get(fresh.timeColumn())).type();
    return declared(options, old)
        .map(Column::type)
        .orElse(old.type().kind() == ColumnType.Kind.TIMESTAMP_NS ? old.type() : inferred);
  }

  private static Optional<Column> declared(TableConfig options, Column old) {
    return options.columns().stream().filter(column -> column.key().equals(old.key())).findAny();
  }

  private static Column retyped(TableConfig options, Column old) {
    List<String> names = List.of(old.key(), old.key().replace('_', '.'));
    ColumnType listed =
        MetadataColumn.of(old.key()) != null
            ? old.type()
            : options.symbols().matches(names)
                    && (old.type().isText() || options.symbols().names(names))
                ? ColumnType.SYMBOL
                : options.doubles().names(names)
                    ? ColumnType.DOUBLE
                    : options.timestamps().matches(names) && !old.type().isTimestamp()
                        ? ColumnType.TIMESTAMP
                        : old.type();
    return declared(options, old)
        .orElse(listed.equals(old.type()) ? old : new Column(old.name(), listed));
  }

  private static List<Column> withSymbolOptions(SqlQueries queries, Table old) {
    List<Column> columns = new ArrayList<>();
    for (JsonNode row : queries.query("table_columns(" + Ddl.literal(old.name()) + ")")) {
      ColumnType type = ColumnType.parse(row.path("type").asText());
      String name = row.path("column").asText();
      if (type.kind() == ColumnType.Kind.UNWRITABLE) {
        throw new CliException(
            "Column "
                + Text.quote(name)
                + " has a type that cannot be copied. Move it to a table of its own first");
      }
      String options =
          " CAPACITY %s %s%s"
              .formatted(
                  row.path("symbolCapacity").asLong(),
                  row.path("symbolCached").asBoolean() ? "CACHE" : "NOCACHE",
                  row.path("indexed").asBoolean() ? " INDEX" : "");
      columns.add(new Column(name, type, type.equals(ColumnType.SYMBOL) ? options : "", false));
    }
    return columns;
  }

  private static Partitioning partitioning(SqlQueries queries, Table old) {
    return Partitioning.valueOf(
        queries
            .query("SELECT partitionBy FROM tables() WHERE id = " + old.id())
            .get(0)
            .path("partitionBy")
            .asText());
  }

  boolean hasDedup() {
    return !creation.dedupKeys().isEmpty();
  }

  /** Whether the rows of two records can replace each other. */
  boolean hasNaturalKeys() {
    return hasDedup() && !creation.dedupKeys().contains(MetadataColumn.OFFSET.column);
  }

  /** The most by which a change of the zone moves a row, in the table's unit. */
  long widestShift() {
    return unit().count(Instant.EPOCH.plus(Duration.ofHours(26)));
  }

  /** How it differs from the old table, for the plan. */
  List<String> changes() {
    Table table = table();
    List<String> changes = new ArrayList<>();
    if (!table.timeColumn().equals(old.timeColumn())) {
      changes.add("time column: " + old.timeColumn() + " becomes " + table.timeColumn());
    }
    if (!table.dedupKeys().equals(old.dedupKeys())) {
      changes.add(
          "dedup keys: "
              + new TreeSet<>(old.dedupKeys())
              + " become "
              + new TreeSet<>(table.dedupKeys()));
    }
    old.columns()
        .forEach(
            (key, column) -> {
              Column now = table.columns().get(key);
              if (now == null || !now.type().equals(column.type())) {
                changes.add(
                    column.name()
                        + ": "
                        + (now == null ? "left out" : column.type() + " becomes " + now.type()));
              }
            });
    if (!ttl.equals(old.ttl())) {
      changes.add("TTL: " + old.ttl() + " becomes " + ttl);
    }
    return changes;
  }
}
