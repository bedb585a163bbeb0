package io.questdb.kafka.cli.verify;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.toSet;

import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.TimeRange;
import io.questdb.kafka.cli.client.TopicReader;
import io.questdb.kafka.cli.compare.Sorter;
import io.questdb.kafka.cli.pipeline.ConversionChain;
import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.record.ErrorContext;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** One pass: the records' rows and the stored rows are sorted together on disk, and compared. */
final class Verification implements AutoCloseable {
  private static final long SORTER_BYTES = 32 << 20;
  private static final long MAX_APPLY_WAIT = SECONDS.toNanos(60);

  /** What it could not check, and why. */
  final List<String> notes = new ArrayList<>();

  final VerifiedOffsets offsets;
  final Findings.Extent lost = new Findings.Extent();
  long records;
  long rejected;
  long skipped;
  long repaired;

  private final Connector connector;
  private final TopicReader kafka;
  private final Terminal terminal;
  private final Cells cells = new Cells();
  private final Sorter sorter = new Sorter(SORTER_BYTES);
  private final ExpectedRows expected;
  private final Pipeline pipeline;
  private final SqlQueries queries;
  private final List<TopicPartition> partitions;

  Verification(
      Connector connector,
      ConversionChain chain,
      TopicReader kafka,
      List<TopicPartition> partitions,
      Predicate<String> isWanted,
      Terminal terminal) {
    this.connector = connector;
    this.kafka = kafka;
    this.partitions = partitions;
    this.terminal = terminal;
    offsets = new VerifiedOffsets(partitions);
    expected = new ExpectedRows(cells, sorter, isWanted);
    pipeline = new Pipeline(connector.config(), chain, expected, true);
    queries = connector.queries();
  }

  /** Those that verified records have rows for. */
  List<CheckedTable> tables() {
    return expected.tables.stream()
        .filter(
            table ->
                table.earliest <= table.latest || table.findings.count(Findings.Kind.UNCHECKED) > 0)
        .toList();
  }

  boolean isClean() {
    return lost.offsets.isEmpty()
        && tables().stream().allMatch(table -> table.findings.wrong.isEmpty());
  }

  void run(
      Map<TopicPartition, Long> starts,
      Map<TopicPartition, Long> ends,
      TimeRange range,
      boolean repairs)
      throws InterruptedException {
    kafka.read(
        starts,
        ends,
        record -> convert(record, range.has(record) ? Row.Role.VERIFIED : Row.Role.OUTSIDE));
    StoredRows stored = new StoredRows(queries, cells, sorter, offsets, terminal);
    Map<String, WalState> logs = awaitApplied();
    List<CheckedTable> checked = tables();
    List<Table> now = queries.read(checked.stream().map(table -> table.planned.name()).toList());
    for (int i = 0; i < now.size(); i++) {
      read(checked.get(i), now.get(i), logs, stored);
    }
    // Read last, so that whatever the connector wrote before the tables were read is among them.
    if (!checked.stream().allMatch(CheckedTable::isKeyedByOffset)) {
      kafka.read(
          ends,
          kafka.consumer.endOffsets(partitions),
          record -> convert(record, Row.Role.UNCOMMITTED));
    }
    compare(repairs);
    matchOffsets(rejected == 0 || readDeadLetters());
  }

  private boolean convert(ConsumerRecord<byte[], byte[]> record, Row.Role role) {
    int partition = offsets.numberOf(record.topic(), record.partition());
    expected.source = new Row.Source(role, partition, record.offset(), record.timestamp());
    Pipeline.Verdict verdict = pipeline.convert(record);
    if (verdict.rows() > 0) {
      expected.keep();
    }
    if (role == Row.Role.VERIFIED) {
      records++;
      offsets.verified(partition, record.offset());
      if (verdict.stopsTask()) {
        throw new CliException(verdict.reason());
      } else if (verdict.isRejected()) {
        rejected++;
        offsets.rejected(partition, record.offset());
      } else if (verdict.rows() == 0) {
        skipped++;
      }
    }
    return true;
  }

  /** Waits for the transactions so far, and gives the logs that have not applied them. */
  private Map<String, WalState> awaitApplied() throws InterruptedException {
    Map<String, WalState> due = queries.walStates();
    due.keySet().retainAll(tables().stream().map(table -> table.planned.key()).collect(toSet()));
    for (long start = System.nanoTime(); ; Thread.sleep(100)) {
      Map<String, WalState> now = queries.walStates();
      due.entrySet()
          .removeIf(
              log ->
                  !now.containsKey(log.getKey())
                      || (now.get(log.getKey()).applied() >= log.getValue().accepted()
                          && !now.get(log.getKey()).suspended()));
      if (due.keySet().stream().map(now::get).allMatch(log -> log != null && log.suspended())
          || System.nanoTime() - start > MAX_APPLY_WAIT) {
        now.keySet().retainAll(due.keySet());
        return now;
      }
      terminal.progress(() -> "Waiting for QuestDB to apply its write-ahead log");
    }
  }

  private void read(
      CheckedTable checked, Table table, Map<String, WalState> behind, StoredRows stored) {
    String name = "Table " + Text.quote(table.name());
    if (checked.findings.count(Findings.Kind.UNCHECKED) > 0) {
      notes.add(name + " has rows with their time of arrival, which cannot be checked.");
    }
    WalState log = behind.get(table.key());
    if (log != null) {
      checked.obstacle =
          log.suspended()
              ? " is suspended, so it was not checked. See the command status."
              : " has not applied its write-ahead log within a minute, so it was not checked.";
      notes.add(name + checked.obstacle);
    } else if (table.kind() == Table.Kind.WAL && checked.earliest <= checked.latest) {
      stored.read(checked, table);
    }
  }

  private void compare(boolean repairs) {
    try (Repair repair =
        new Repair(connector.config(), cells, expected.tables, pipeline.changes(), notes)) {
      Comparison comparison =
          new Comparison(
              expected.tables,
              cells,
              offsets,
              !connector.config().fields().excluded().isEmpty(),
              repairs ? repair::write : row -> {});
      long[] seen = {0};
      sorter.forEach(
          bytes -> {
            comparison.add(new Row(bytes));
            if (++seen[0] % 4096 == 0) {
              terminal.progress(
                  () ->
                      (repairs ? "Comparing and repairing: " : "Comparing: ")
                          + Terminal.count(seen[0] / 2, "row"));
            }
          });
      comparison.finish();
      repair.finish();
      repaired = repair.written;
    } finally {
      terminal.endProgress();
    }
  }

  /** False if some letters do not say which records they are. */
  private boolean readDeadLetters() {
    long[] nameless = {0};
    kafka.readAll(
        connector.deadLetterTopic().isEmpty()
            ? List.of()
            : kafka.partitionsOf(connector.deadLetterTopic()),
        letter -> {
          List<ErrorContext> sets = ErrorContext.all(ErrorContext.headers(letter));
          nameless[0] += sets.isEmpty() ? 1 : 0;
          sets.stream()
              .filter(
                  set ->
                      connector.name().isEmpty()
                          || set.get("connector.name").equals(connector.name()))
              .map(ErrorContext::origin)
              .forEach(
                  origin ->
                      offsets.deadLetter(
                          offsets.numberOf(origin.topic(), origin.partition()), origin.offset()));
          return true;
        });
    if (nameless[0] > 0) {
      notes.add(
          Terminal.count(nameless[0], "dead letter")
              + " cannot be told apart, so lost records are not counted. Set"
              + " errors.deadletterqueue.context.headers.enable=true.");
    }
    return nameless[0] == 0;
  }

  private void matchOffsets(boolean countsLost) {
    offsets.match(
        new VerifiedOffsets.Listener() {
          @Override
          public void unexpected(int number, int partition, long offset, long time) {
            CheckedTable table = expected.tables.get(number);
            table.findings.note(
                Findings.Kind.UNEXPECTED,
                partition,
                offset,
                time,
                () ->
                    Comparison.example(
                        table,
                        offsets.describe(partition),
                        offset,
                        time,
                        "is none of that record's"));
          }

          @Override
          public void lost(int partition, long offset) {
            if (countsLost) {
              lost.offsets
                  .computeIfAbsent(partition, absent -> new LongSummaryStatistics())
                  .accept(offset);
            }
          }
        });
  }

  @Override
  public void close() {
    sorter.close();
    offsets.close();
  }
}
