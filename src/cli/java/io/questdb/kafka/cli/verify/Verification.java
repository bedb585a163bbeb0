package io.questdb.kafka.cli.verify;

import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.Topics;
import io.questdb.kafka.cli.compare.CheckedTable;
import io.questdb.kafka.cli.compare.Comparison;
import io.questdb.kafka.cli.compare.Deployment;
import io.questdb.kafka.cli.compare.Displacement;
import io.questdb.kafka.cli.compare.Verdict;
import io.questdb.kafka.cli.pipeline.ConversionChain;
import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.cli.repair.RepairPlan;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.record.ErrorContext;
import io.questdb.kafka.text.Text;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;

/** One pass over a connector's committed records and its tables. It changes nothing. */
final class Verification implements AutoCloseable {
  private static final Duration MAX_WAIT = Duration.ofMinutes(5);

  final Comparison comparison;
  final RepairPlan plan;
  final Findings.Extent lost = new Findings.Extent();

  /** What it did not check, and why. */
  final List<String> omissions = new ArrayList<>();

  /** The tables that may have their missing rows at another time or key. */
  final List<CheckedTable> suspects = new ArrayList<>();

  /** By partition, the offsets from the first to the second were all verified. */
  final Map<TopicPartition, Long> coveredFrom = new HashMap<>();

  final Map<TopicPartition, Long> coveredTo = new HashMap<>();

  /** Those where compaction may have removed some of these offsets' records. */
  final Set<TopicPartition> compacted = new HashSet<>();

  long records;
  long rejected;
  long skipped;
  boolean hasOverdueRecords;

  private final Connector connector;
  private final Topics topics;
  private final VerifyOptions options;
  private final boolean showsValues;
  private final OffsetMatching offsets;
  private final Map<CheckedTable, Findings> findings = new HashMap<>();
  private final Map<CheckedTable, Displacement> displacements = new HashMap<>();
  private final Map<TopicPartition, Long> starts;
  private long unreadable;

  Verification(Deployment deployment, VerifyOptions options, boolean showsValues) {
    this.options = options;
    this.showsValues = showsValues;
    connector = deployment.connector();
    topics = deployment.topics();
    comparison = new Comparison(deployment, options::wants);
    plan = new RepairPlan(options.replacing.overwrite);
    offsets = new OffsetMatching(comparison);
    OptionalLong from = options.range.from();
    starts = from.isPresent() ? topics.firstAt(from.getAsLong()) : comparison.oldest;
  }

  /** Records before --from are read only on demand, since they may be most of the topic. */
  void run(boolean readsOlderRecords) {
    readRecords();
    comparison.complete(
        options.range.isAll()
            ? comparison.committed
            : readsOlderRecords ? comparison.oldest : starts,
        this::isVerified);
    comparison.judge(this::take);
    offsets.match(
        topics, this::isVerified, this::count, readDeadLetters() ? lost : new Findings.Extent());
    if (options.table != null && comparison.tables().isEmpty()) {
      throw new CliException(
          "None of the records has a row for table " + Text.quote(options.table));
    } else if (readsOlderRecords || !olderRecordsMayExplainMore()) {
      comparison.converters.requireNoEnvelopes();
      comparison.converters.requireSomeMatch(unreadable == records && lost.count() > 0);
      comparison.tables().stream().filter(this::isSuspect).forEach(suspects::add);
      noteOmissions();
    }
  }

  private boolean isVerified(ConsumerRecord<?, ?> record) {
    return options.range.has(record)
        && record.offset()
            < comparison.committed.getOrDefault(
                new TopicPartition(record.topic(), record.partition()), 0L);
  }

  private void readRecords() {
    coveredFrom.putAll(starts);
    coveredTo.putAll(comparison.committed);
    Map<TopicPartition, Long> read = new HashMap<>();
    topics.read(
        starts,
        comparison.committed,
        record -> {
          if (options.range.has(record)) {
            add(record);
            read.merge(new TopicPartition(record.topic(), record.partition()), 1L, Long::sum);
          } else {
            coveredTo.merge(
                new TopicPartition(record.topic(), record.partition()), record.offset(), Math::min);
          }
          return true;
        });
    // The first or last offsets may be those of aborted records, which must have no rows.
    coveredFrom.forEach(
        (partition, from) -> {
          long to = coveredTo.getOrDefault(partition, 0L);
          if (read.getOrDefault(partition, 0L) < to - from
              && topics.isCompacted(partition.topic())) {
            compacted.add(partition);
          }
          if (from < to) {
            comparison.partitions.include(comparison.partitions.number(partition), from);
            comparison.partitions.include(comparison.partitions.number(partition), to - 1);
          }
        });
  }

  private void add(ConsumerRecord<byte[], byte[]> record) {
    Pipeline.Verdict outcome = comparison.add(record);
    records++;
    if (outcome.isRejected()) {
      rejected++;
      unreadable += outcome.cause().equals(ConversionChain.CONVERTER_FAILED) ? 1 : 0;
      offsets.rejected(comparison.partitions.number(record), record.offset());
    } else if (outcome.rows() == 0) {
      skipped++;
    }
  }

  private void take(Verdict verdict) {
    if (verdict.kind() == Verdict.Kind.UNEXPECTED) {
      offsets.stray(verdict.row());
      return;
    }
    if (comparison.wasTooFarAhead(verdict)) {
      rejected++;
      offsets.rejected(verdict.row().partition(), verdict.row().offset());
      return;
    }
    count(verdict);
    if (verdict.kind().isWrong()) {
      displacements
          .computeIfAbsent(comparison.table(verdict.row()), table -> new Displacement())
          .consider(verdict);
    }
    if (options.repair) {
      plan.consider(verdict);
    }
  }

  private void count(Verdict verdict) {
    findings(comparison.table(verdict.row())).add(verdict);
  }

  Findings findings(CheckedTable table) {
    return findings.computeIfAbsent(
        table, absent -> new Findings(table, comparison.partitions, showsValues));
  }

  long count(Verdict.Kind kind) {
    return findings.values().stream().mapToLong(table -> table.count(kind)).sum();
  }

  /** Records before --from could show that a row is stale, or that no other writer made it. */
  boolean olderRecordsMayExplainMore() {
    return !starts.equals(comparison.oldest)
        && comparison.hasRivals()
        && comparison.tables().stream()
            .anyMatch(
                table -> !findings(table).extents.isEmpty() || !table.foreignColumns().isEmpty());
  }

  private boolean isSuspect(CheckedTable table) {
    Findings found = findings(table);
    return found.count(Verdict.Kind.MISSING) > 0
        && (found.count(Verdict.Kind.UNEXPLAINED) + found.count(Verdict.Kind.UNEXPECTED) > 0
            || Objects.requireNonNull(displacements.get(table))
                .isLikely(comparison, table, records));
  }

  /** False if some letters do not say which records they are. */
  private boolean readDeadLetters() {
    long[] nameless = {0};
    if (rejected > 0) {
      topics.readDeadLetters(
          letter -> {
            List<ErrorContext> sets = ErrorContext.all(ErrorContext.headers(letter));
            nameless[0] += sets.isEmpty() ? 1 : 0;
            sets.stream()
                .filter(
                    set ->
                        connector.name().isEmpty()
                            || set.get("connector.name").equals(connector.name()))
                .forEach(set -> offsets.deadLetter(set.origin()));
            return true;
          });
    }
    if (nameless[0] > 0) {
      omissions.add(
          Terminal.count(nameless[0], "dead letter")
              + " cannot be told apart, so lost records are not counted. Set"
              + " errors.deadletterqueue.context.headers.enable=true.");
    }
    return nameless[0] == 0;
  }

  private void noteOmissions() {
    for (CheckedTable table : comparison.tables()) {
      if (findings(table).count(Verdict.Kind.UNCHECKED) > 0) {
        omissions.add(
            "Table %s %s, so it was not checked."
                .formatted(
                    Text.quote(table.name()),
                    table.obstacle.isEmpty()
                        ? "has rows with their time of arrival"
                        : table.obstacle));
      }
    }
    long gone =
        starts.entrySet().stream()
            .filter(start -> start.getValue().equals(comparison.oldest.get(start.getKey())))
            .mapToLong(Map.Entry::getValue)
            .sum();
    if (gone > 0) {
      omissions.add(
          "Kafka no longer has the first "
              + Terminal.count(gone, "offset")
              + ", so their rows were not checked.");
    }
    if (!compacted.isEmpty()) {
      omissions.add("Compaction has removed records, so their rows were not checked.");
    }
    notePendingRecords();
    if (topics.hasOpenTransaction()) {
      omissions.add("Records in or behind an open transaction were not checked.");
    }
  }

  private void notePendingRecords() {
    long[] pending = {0};
    long overdue = System.currentTimeMillis() - MAX_WAIT.toMillis();
    topics
        .ends()
        .forEach(
            (partition, end) ->
                // Only reading tells a waiting record from a transaction's marker.
                topics.read(
                    comparison.committed,
                    Map.of(partition, end),
                    first -> {
                      pending[0] += end - first.offset();
                      hasOverdueRecords |= first.timestamp() < overdue;
                      return false;
                    }));
    if (pending[0] > 0) {
      omissions.add(
          "The last %s are not committed yet%s, so they were not checked."
              .formatted(
                  Terminal.count(pending[0], "offset"),
                  hasOverdueRecords ? ", some after over five minutes" : ""));
    }
  }

  @Override
  public void close() {
    comparison.close();
    plan.close();
    offsets.close();
  }
}
