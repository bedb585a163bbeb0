package io.questdb.kafka.cli.compare;

import static java.util.stream.Collectors.toSet;

import io.questdb.kafka.cli.client.Topics;
import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.cli.table.Tables;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.schema.Ttl;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the rows of some records together with the stored ones, on disk, and gives a verdict on
 * each. Add the records, then {@link #complete} it, then {@link #judge}.
 */
public final class Comparison implements AutoCloseable {
  private static final long SORTER_BYTES = 32 << 20;

  public final Deployment deployment;
  public final Partitions partitions;
  public final ConverterCheck converters;

  /** The first offsets that Kafka still has. */
  public final Map<TopicPartition, Long> oldest;

  /** How far the connector has come. One that has never run is taken to be at the end. */
  public final Map<TopicPartition, Long> committed;

  private final Cells cells = new Cells();
  private final Sorter sorter = new Sorter(SORTER_BYTES);
  private final ExpectedRows expected;
  private final Pipeline pipeline;
  private final Topics topics;
  private final Tables questdb;
  private Predicate<ConsumerRecord<byte[], byte[]>> isVerified = record -> false;
  private Map<TopicPartition, Long> followed;
  private long rowsRead;

  public Comparison(Deployment deployment, Predicate<String> isWantedTable) {
    this.deployment = deployment;
    topics = deployment.topics();
    questdb = deployment.tables();
    oldest = topics.oldest();
    Map<TopicPartition, OffsetAndMetadata> offsets = topics.committed();
    committed = new HashMap<>(topics.ends());
    if (!offsets.isEmpty()) {
      committed.replaceAll(
          (partition, end) ->
              Math.max(
                  oldest.getOrDefault(partition, 0L),
                  Math.min(
                      end, offsets.getOrDefault(partition, new OffsetAndMetadata(0)).offset())));
    }
    followed = committed;
    partitions = new Partitions(oldest.keySet());
    converters = new ConverterCheck(deployment.connector());
    expected = new ExpectedRows(cells, isWantedTable);
    pipeline =
        new Pipeline(deployment.connector().config(), deployment.chain(), expected, questdb::read);
  }

  /** Adds a record that is to be verified. */
  public Pipeline.Verdict add(ConsumerRecord<byte[], byte[]> record) {
    Pipeline.Verdict outcome = convert(record, Row.Role.VERIFIED);
    if (outcome.stopsTask()) {
      throw new CliException(outcome.reason());
    }
    converters.saw(record);
    partitions.include(expected.source.partition(), record.offset());
    for (Row row : expected.rows) {
      CheckedTable table = table(row);
      table.hasVerifiedRows = true;
      if (row.time() != Row.AT_ARRIVAL) {
        table.extendSpan(row.time());
      }
      sorter.add(row.bytes);
    }
    return outcome;
  }

  private Pipeline.Verdict convert(ConsumerRecord<byte[], byte[]> record, Row.Role role) {
    expected.source =
        new Row.Source(role, partitions.number(record), record.offset(), record.timestamp());
    Pipeline.Verdict outcome = pipeline.convert(record);
    if (outcome.rows() == 0) {
      expected.clear();
    }
    return outcome;
  }

  /**
   * Reads the stored rows, and the other records from these offsets on, which may have the same
   * keys. The predicate knows the records that were added.
   */
  public void complete(
      Map<TopicPartition, Long> from, Predicate<ConsumerRecord<byte[], byte[]>> wasAdded) {
    isVerified = wasAdded;
    readRivals(from, committed, Row.Role.OUTSIDE, row -> sorter.add(row.bytes));
    expected.columnsAreFixed = true;
    List<CheckedTable> checked = tables();
    Map<String, String> obstacles =
        questdb.awaitApplied(checked.stream().map(table -> table.planned.key()).collect(toSet()));
    List<Table> now = questdb.read(checked.stream().map(CheckedTable::name).toList());
    for (int i = 0; i < now.size(); i++) {
      CheckedTable table = checked.get(i);
      table.stored = now.get(i);
      table.obstacle = obstacles.getOrDefault(table.planned.key(), "");
      table.compareOwnColumns(options(table).rescueColumn());
      if (table.obstacle.isEmpty() && table.earliest() <= table.latest()) {
        readStored(table);
        table.expiredBefore = expiredBefore(table);
      }
    }
    // Last, so that whatever the connector wrote before the tables were read is among them.
    follow(row -> sorter.add(row.bytes));
  }

  private TableConfig options(CheckedTable table) {
    return deployment.connector().config().routing().forTable(table.name());
  }

  /**
   * QuestDB counts a TTL back from the newest row or the present, whichever is earlier, and drops
   * the oldest rows first.
   */
  private Instant expiredBefore(CheckedTable table) {
    Ttl ttl = table.planned.ttl();
    if (!ttl.isSet()) {
      return Instant.MIN;
    }
    long newest = table.latest();
    long oldest = newest;
    if (table.stored.kind() == Table.Kind.WAL
        && questdb.count(table.stored, 0, Long.MAX_VALUE) > 0) {
      newest = Math.max(newest, questdb.timeAfterRows(table.stored, Long.MAX_VALUE, -1));
      oldest = questdb.timeAfterRows(table.stored, 0, 1);
    }
    Instant reference = Collections.min(List.of(Instant.now(), table.instant(newest)));
    return Collections.min(List.of(ttl.oldestAt(reference), table.instant(oldest)));
  }

  /** Whether timestamp.max.ahead ruled the missing row out when its record was new. */
  public boolean wasTooFarAhead(Verdict verdict) {
    Row row = verdict.row();
    Duration most =
        verdict.kind() == Verdict.Kind.MISSING ? options(table(row)).time().maxAhead() : null;
    return most != null
        && row.timestamp() >= 0
        && table(row).instant(row.time()).isAfter(Instant.ofEpochMilli(row.timestamp()).plus(most));
  }

  /** Those at the times of the verified rows, and any others with a verified record's offset. */
  private void readStored(CheckedTable table) {
    Consumer<Row> sort = row -> sorter.add(row.bytes);
    boolean hasCoordinates =
        table.hasCoordinates()
            && table
                .stored
                .columns()
                .keySet()
                .containsAll(Set.of(MetadataColumn.PARTITION.column, MetadataColumn.OFFSET.column));
    Map<TopicPartition, LongSummaryStatistics> offsets = partitions.ranges();
    scan(
        table,
        new Tables.Selection(
            table.earliest(),
            table.latest(),
            hasCoordinates && table.isKeyedByOffset() ? offsets : Map.of(),
            true),
        sort);
    if (hasCoordinates) {
      scan(table, new Tables.Selection(0, table.earliest() - 1, offsets, false), sort);
      scan(table, new Tables.Selection(table.latest() + 1, Long.MAX_VALUE, offsets, false), sort);
    }
  }

  /** Gives the rows of the records since the last call that may have a verified row's keys. */
  public void follow(Consumer<Row> visitor) {
    if (hasRivals()) {
      Map<TopicPartition, Long> ends = topics.ends();
      readRivals(followed, ends, Row.Role.UNCOMMITTED, visitor);
      followed = ends;
    }
  }

  /** Whether two records may give rows with the same keys. */
  public boolean hasRivals() {
    return !tables().stream().allMatch(CheckedTable::isKeyedByOffset);
  }

  private void readRivals(
      Map<TopicPartition, Long> from,
      Map<TopicPartition, Long> to,
      Row.Role role,
      Consumer<Row> visitor) {
    if (hasRivals()) {
      topics.read(
          from,
          to,
          record -> {
            if (!isVerified.test(record)) {
              convert(record, role);
              expected.rows.stream().filter(row -> table(row).spans(row.time())).forEach(visitor);
            }
            return true;
          });
    }
  }

  /** Reads a table's columns again. False if it has no rows to read. */
  public boolean refresh(CheckedTable table) {
    table.stored = questdb.read(List.of(table.name())).get(0);
    return table.stored.kind() == Table.Kind.WAL;
  }

  public void scan(CheckedTable table, Tables.Selection selection, Consumer<Row> visitor) {
    if (table.stored.kind() == Table.Kind.WAL) {
      questdb.scan(
          table.stored,
          selection,
          new StoredRows(
              table,
              cells,
              partitions,
              visitor.andThen(
                  row -> {
                    if (++rowsRead % 4096 == 0) {
                      deployment
                          .terminal()
                          .progress(() -> "Reading QuestDB: " + Terminal.count(rowsRead, "row"));
                    }
                  })));
    }
  }

  /**
   * Gives the verdicts in the order of table, time and keys. A row is called unexpected if it has
   * an offset in question, and the caller must see whether that offset has a record.
   */
  public void judge(Consumer<Verdict> visitor) {

    KeyRows keys =
        new KeyRows(
            verdict -> {
              Verdict inScope = inScope(verdict);
              if (inScope != null) {
                converters.saw(inScope);
                visitor.accept(inScope);
              }
            });
    long[] seen = {0};
    sorter.forEach(
        bytes -> {
          Row row = new Row(bytes);
          CheckedTable table = table(row);
          if (table.obstacle.isEmpty() && row.time() != Row.AT_ARRIVAL) {
            keys.add(row, table.hasDedup());
          } else if (row.role() == Row.Role.VERIFIED) {
            keys.finish();
            visitor.accept(Verdict.of(Verdict.Kind.UNCHECKED, row));
          }
          if (++seen[0] % 4096 == 0) {
            deployment
                .terminal()
                .progress(() -> "Comparing: " + Terminal.count(seen[0] / 2, "row"));
          }
        });
    keys.finish();
    deployment.terminal().endProgress();
  }

  private @Nullable Verdict inScope(Verdict verdict) {
    Row row = verdict.row();
    CheckedTable table = table(row);
    return switch (verdict.kind()) {
      case MISSING ->
          table.instant(row.time()).isBefore(table.expiredBefore)
              ? Verdict.of(Verdict.Kind.EXPIRED, row)
              : verdict;
      case UNEXPLAINED -> table.spans(row.time()) ? verdict : null;
      case UNEXPECTED -> partitions.includes(row.partition(), row.offset()) ? verdict : null;
      default -> verdict;
    };
  }

  /** Those that verified records have rows for. */
  public List<CheckedTable> tables() {
    return expected.tables.stream().filter(table -> table.hasVerifiedRows).toList();
  }

  public CheckedTable table(Row row) {
    return expected.tables.get(row.table());
  }

  /** What the table needs for the rows so far. */
  public TableChange change(CheckedTable table) {
    return pipeline.changes().stream()
        .filter(change -> change.table().key().equals(table.planned.key()))
        .findAny()
        .orElseThrow();
  }

  @Override
  public void close() {
    sorter.close();
  }
}
