package io.questdb.kafka.cli.rebuild;

import io.questdb.kafka.catalog.Ddl;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.compare.Deployment;
import io.questdb.kafka.cli.compare.Partitions;
import io.questdb.kafka.cli.table.TableScan;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.text.Text;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Fills the new table from the topics and the old table. Where each record has rows of its own and
 * the old ones say which they are of, records go straight to QuestDB. Otherwise all rows are
 * sorted.
 */
final class Filling implements AutoCloseable {
  private static final int MAX_PARTITIONS_IN_FILTER = 40;

  final TopicRows topic;
  final Staging staging;
  final long startedAt = System.currentTimeMillis();

  private final Deployment deployment;
  private final SqlQueries queries;
  private final Shape shape;
  private final TableConfig options;
  private final Counts counts;
  private final String wanted;
  private final Partitions partitions;
  private final RowCodec codec;
  private final Merge merge;
  private long unnumbered;

  /** Only the old rows that meet the condition are kept. With no name, it only counts. */
  Filling(
      Deployment deployment,
      SinkConfig config,
      SqlQueries queries,
      Shape shape,
      Counts counts,
      String wanted,
      @Nullable String name) {
    this.deployment = deployment;
    this.queries = queries;
    this.shape = shape;
    this.counts = counts;
    this.wanted = wanted;
    options = config.routing().forTable(shape.old().name());
    topic = new TopicRows(deployment, config, counts);
    staging = new Staging(config, shape, counts, name);
    staging.grow(shape.creation());
    partitions = new Partitions(topic.fates.keySet());
    codec = new RowCodec(shape);
    merge = new Merge(shape, codec.addedKeys);
  }

  /** Without DEDUP the connector would store again what it has not committed. */
  Map<TopicPartition, Long> limits() {
    return shape.hasDedup() ? deployment.topics().ends() : topic.committed();
  }

  /** Counts all, and writes what need not be sorted. Returns the writing of the rest. */
  Runnable read() {
    try (Pairing byCoordinates = new Pairing(false);
        Pairing byValues = new Pairing(true)) {
      gather(hasCoordinates() ? byCoordinates : byValues);
      Pairing.Topic known =
          new Pairing.Topic(this::fate, topic.times.getMin(), wholeFrom(), shape.widestShift());
      byCoordinates.pair(
          known,
          counts,
          hasCoordinates() && exists("kafka_offset IS NULL") ? byValues::add : merge::add);
      byValues.pair(known, counts, merge::add);
    }
    LongPredicate isAmongRecords =
        time ->
            time >= topic.times.getMin() - shape.widestShift()
                && time <= topic.times.getMax() + shape.widestShift();
    Counts trial = new Counts();
    Merge.Doubts doubts = merge.walk(isAmongRecords, true, trial, row -> {});
    boolean copiesUnexplained =
        doubts.unexplained == 0
            || 2 * doubts.newRows <= trial.fromTopics
            || 2 * doubts.unexplained < doubts.newRows;
    merge.walk(isAmongRecords, copiesUnexplained, counts, this::countInexact);
    return () -> {
      Table table = staging.table();
      RowWriter.TableWriter out =
          staging.table(table, Objects.requireNonNull(table.columns().get(table.timeColumn())));
      merge.walk(isAmongRecords, copiesUnexplained, new Counts(), row -> write(row, table, out));
    };
  }

  private void gather(Pairing pairing) {
    RecordRows sorted = new RecordRows(codec, partitions, staging, pairing::add);
    boolean sortsAll =
        shape.hasNaturalKeys()
            || !namesItsRecords()
            || shape.unfilled().stream().anyMatch(this::hasValues);
    TopicRows.Sink sink = sortsAll ? sorted : staging;
    topic.readTo(limits(), sink);
    String obstacle =
        deployment.tables().awaitApplied(Set.of(shape.old().key())).get(shape.old().key());
    if (obstacle != null) {
      throw new CliException(
          "Table "
              + Text.quote(shape.old().name())
              + " "
              + obstacle
              + ", so its rows cannot be copied");
    }
    String replaced = sortsAll ? "false" : hasReadRecord();
    // More rows than the records give may be doubles, or an earlier topic's.
    if (!sortsAll && count(replaced) > counts.fromTopics) {
      topic.lookBack(sorted);
      replaced = "false";
    }
    scan("(%s) AND CASE WHEN %s THEN false ELSE true END".formatted(wanted, replaced), pairing);
    // The connector has gone on, so the old rows may be of records that have come since.
    topic.requireUnreadRecords();
    topic.readTo(limits(), sink);
    if (!shape.hasDedup()) {
      topic.lookAhead(sink);
    }
    topic.findAborted();
  }

  /** Whether each old row tells its record even from that of an earlier topic of the same name. */
  private boolean namesItsRecords() {
    return hasCoordinates()
        && shape.old().columns().containsKey(MetadataColumn.TIMESTAMP.column)
        && !exists("kafka_offset IS NULL OR (kafka_offset >= 0 AND kafka_timestamp IS NULL)");
  }

  long wholeFrom() {
    return topic.wholeFrom(shape.unit().count(Instant.now()));
  }

  private void scan(String condition, Pairing pairing) {
    long[] rows = {0};
    new TableScan(
            queries,
            queries.read(List.of(shape.old().name())).get(0),
            new OldRows(
                shape,
                options,
                codec,
                partitions,
                row -> {
                  pairing.add(row);
                  if (++rows[0] % 4096 == 0) {
                    deployment
                        .terminal()
                        .progress(() -> "Reading the old table: " + Terminal.count(rows[0], "row"));
                  }
                }))
        .readWhere(condition);
    deployment.terminal().endProgress();
  }

  private boolean hasCoordinates() {
    return Stream.of(MetadataColumn.PARTITION, MetadataColumn.OFFSET)
        .map(metadata -> shape.old().columns().get(metadata.column))
        .allMatch(column -> column != null && column.type().isNumber() && column.type().hasNull());
  }

  private boolean hasValues(String key) {
    Column column = Objects.requireNonNull(shape.old().columns().get(key));
    return exists(
        Names.sql(column.name()) + (column.type().hasNull() ? " IS NOT NULL" : "::INT != 0"));
  }

  private boolean exists(String condition) {
    return !queries
        .query(
            "SELECT 1 FROM %s WHERE %s LIMIT 1".formatted(Names.sql(shape.old().name()), condition))
        .isEmpty();
  }

  private long count(String condition) {
    return queries
        .query(
            "SELECT count() n FROM %s WHERE %s".formatted(Names.sql(shape.old().name()), condition))
        .get(0)
        .path("n")
        .asLong();
  }

  private RecordFates.Fate fate(SortedRow row) {
    RecordFates read =
        row.partition() < 0 ? null : topic.fates.get(partitions.get(row.partition()));
    return read == null || (row.timestamp() >= 0 && row.timestamp() < read.earliestTimestamp)
        ? RecordFates.Fate.GONE
        : read.get(row.offset());
  }

  /** A condition for old rows whose records have given new ones, which need not be read. */
  private String hasReadRecord() {
    if (topic.fates.size() > MAX_PARTITIONS_IN_FILTER) {
      return "false";
    }
    boolean hasTopic = shape.old().columns().containsKey(MetadataColumn.TOPIC.column);
    List<String> read = new ArrayList<>();
    topic.fates.forEach(
        (partition, fates) -> {
          if (fates.unbrokenFrom < fates.end) {
            read.add(
                "(kafka_partition = %s AND kafka_offset BETWEEN %s AND %s"
                        .formatted(partition.partition(), fates.unbrokenFrom, fates.end - 1)
                    + (hasTopic ? " AND kafka_topic = " + Ddl.literal(partition.topic()) : "")
                    + " AND kafka_timestamp >= '%s')"
                        .formatted(Instant.ofEpochMilli(Math.max(0, fates.earliestTimestamp))));
          }
        });
    return read.isEmpty() ? "false" : String.join(" OR ", read);
  }

  private void countInexact(SortedRow row) {
    BitSet.valueOf(row.inexact()).stream()
        .forEach(column -> counts.inexact.merge(codec.cells.key(column), 1L, Long::sum));
  }

  private void write(SortedRow row, Table table, RowWriter.TableWriter out) {
    List<ByteBuffer> cells =
        new ArrayList<>(List.of(row.cells().duplicate(), row.foreign().duplicate()));
    // NULL equals NULL in a key, so rows that lack one of Kafka's would replace each other.
    String lacking =
        row.partition() == Partitions.NONE
            ? MetadataColumn.OFFSET.column
            : row.index() < 0 ? MetadataColumn.INDEX.column : "";
    if (row.kind().isOld() && table.dedupKeys().contains(lacking)) {
      cells.add(0, codec.cell(Objects.requireNonNull(table.columns().get(lacking)), --unnumbered));
    }
    codec.cells.write(cells, table, key -> Objects.requireNonNull(table.columns().get(key)), out);
    out.endRow(row.time(), shape.unit());
    staging.send(1);
  }

  @Override
  public void close() {
    merge.close();
    staging.close();
  }
}
