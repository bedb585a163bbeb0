package io.questdb.kafka.cli.rebuild;

import io.questdb.kafka.cli.compare.Deployment;
import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** Reads the topics on, stretch by stretch, and gives the rows of one table to a sink. */
final class TopicRows {
  /** Takes the rows of one record after another. */
  interface Sink {
    RowWriter writer();

    /** The table that its rows are for. */
    Table table();

    /**
     * Takes the rows that are in the writer.
     *
     * @param change what the table needs for them
     * @param isDue false if they are only to be compared
     */
    void add(ConsumerRecord<?, ?> record, int rows, TableChange change, boolean isDue);
  }

  final Map<TopicPartition, RecordFates> fates = new HashMap<>();
  final LongSummaryStatistics times = new LongSummaryStatistics();

  private final Deployment deployment;
  private final SinkConfig config;
  private final Counts counts;
  private final Map<TopicPartition, Long> committedAtStart;
  private final Map<TopicPartition, Long> positions;
  private long mostRowsOfARecord = 1;

  TopicRows(Deployment deployment, SinkConfig config, Counts counts) {
    this.deployment = deployment;
    this.config = config;
    this.counts = counts;
    positions = new HashMap<>(deployment.topics().oldest());
    positions.forEach((partition, start) -> fates.put(partition, new RecordFates(start)));
    committedAtStart = committed();
  }

  Map<TopicPartition, Long> committed() {
    Map<TopicPartition, Long> offsets = new HashMap<>();
    deployment
        .topics()
        .committed()
        .forEach((partition, next) -> offsets.put(partition, next.offset()));
    return offsets;
  }

  boolean isPast(Map<TopicPartition, Long> offsets) {
    return positions.entrySet().stream()
        .anyMatch(
            position ->
                position.getValue()
                    > Math.max(
                        offsets.getOrDefault(position.getKey(), 0L),
                        Objects.requireNonNull(fates.get(position.getKey())).start));
  }

  /** Returns how many records it has read. */
  long readTo(Map<TopicPartition, Long> ends, Sink sink) {
    long before = counts.records;
    read(positions, ends, sink, true);
    ends.forEach(
        (partition, end) ->
            positions.computeIfPresent(partition, (same, position) -> Math.max(position, end)));
    return counts.records - before;
  }

  /** Reads to the topics' ends, and will give those records again. */
  void lookAhead(Sink sink) {
    read(positions, deployment.topics().ends(), sink, false);
  }

  /** Shows the records that have been read once more. */
  void lookBack(Sink sink) {
    read(deployment.topics().oldest(), positions, sink, false);
  }

  /** An aborted record leaves a hole as a compacted one does, but its rows must not be copied. */
  void findAborted() {
    Map<TopicPartition, Long> starts = new HashMap<>();
    Map<TopicPartition, Long> ends = deployment.topics().ends();
    fates.forEach(
        (partition, read) -> {
          if (read.hasHoles || read.end < ends.getOrDefault(partition, 0L)) {
            starts.put(partition, read.hasHoles ? read.start : read.end);
            ends.put(partition, Math.max(read.end, positions.getOrDefault(partition, 0L)));
          }
        });
    deployment
        .topics()
        .readWithAborted(
            starts,
            ends,
            record -> {
              RecordFates read = fatesOf(record);
              if (read.get(record.offset()) == RecordFates.Fate.GONE) {
                read.put(record.offset(), record.timestamp(), RecordFates.Fate.SKIPPED);
              }
              return true;
            });
  }

  /** Rows of records that Kafka deletes from now on would be neither read nor copied. */
  void requireUnreadRecords() {

    deployment
        .topics()
        .oldest()
        .forEach(
            (partition, oldest) -> {
              if (oldest > positions.getOrDefault(partition, 0L)) {
                throw new CliException(
                    "Kafka deleted records of "
                        + partition
                        + " before they were read. Raise its retention, and run this again");
              }
            });
  }

  /** The row time from which the topics gave every row. */
  long wholeFrom(long now) {
    long from = 0;
    for (Map.Entry<TopicPartition, RecordFates> partition : fates.entrySet()) {
      RecordFates read = partition.getValue();
      if (read.hasHoles && deployment.topics().isCompacted(partition.getKey().topic())) {
        return now;
      } else if (read.start > 0) {
        from = Math.max(from, read.openingTime < 0 ? now : read.openingTime);
      }
    }
    return from;
  }

  /**
   * At most how many rows the connector, which has stopped, has written since the rebuild began.
   */
  long connectorsRows() {
    return mostRowsOfARecord
        * committed().entrySet().stream()
            .mapToLong(
                next ->
                    Math.max(0, next.getValue() - committedAtStart.getOrDefault(next.getKey(), 0L)))
            .sum();
  }

  private RecordFates fatesOf(ConsumerRecord<?, ?> record) {
    return Objects.requireNonNull(
        fates.get(new TopicPartition(record.topic(), record.partition())));
  }

  private void read(
      Map<TopicPartition, Long> starts, Map<TopicPartition, Long> ends, Sink sink, boolean isDue) {
    Table table = sink.table();
    OneTable rows = new OneTable(table.key(), sink.writer());
    Pipeline pipeline =
        new Pipeline(config, deployment.chain(), rows, names -> tables(names, table));
    deployment
        .topics()
        .read(
            starts,
            ends,
            record -> {
              Pipeline.Verdict outcome = pipeline.convert(record);
              if (outcome.stopsTask()) {
                throw new CliException(outcome.reason());
              }
              int count = outcome.rows() == 0 ? 0 : rows.count;
              RecordFates read = fatesOf(record);
              read.put(
                  record.offset(),
                  record.timestamp(),
                  count > 0
                      ? RecordFates.Fate.ROWS
                      : outcome.isRejected()
                          ? RecordFates.Fate.REJECTED
                          : RecordFates.Fate.SKIPPED);
              if (isDue) {
                counts.records++;
                counts.rejected += outcome.isRejected() ? 1 : 0;
              }
              if (count > 0) {
                read.sawRow(rows.lastTime);
                mostRowsOfARecord = Math.max(mostRowsOfARecord, count);
                times.accept(rows.lastTime);
                sink.add(record, count, pipeline.lastChange(table.key()), isDue);
              }
              return true;
            });
  }

  /** Another table may be waiting for its own rebuild, with keys that would stop the conversion. */
  private List<Table> tables(List<String> names, Table rebuilt) {
    return deployment.tables().read(names).stream()
        .map(
            table -> {
              TableConfig.Dedup dedup = config.routing().forTable(table.name()).dedup();
              if (table.key().equals(rebuilt.key())) {
                return rebuilt;
              }
              return dedup == TableConfig.Dedup.KEYS || dedup == TableConfig.Dedup.NONE
                  ? Table.empty(table.name(), Table.Kind.ABSENT, table.server())
                  : table;
            })
        .toList();
  }
}
