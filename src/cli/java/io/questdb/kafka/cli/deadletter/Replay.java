package io.questdb.kafka.cli.deadletter;

import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.TimeRange;
import io.questdb.kafka.cli.compare.CheckedTable;
import io.questdb.kafka.cli.compare.Comparison;
import io.questdb.kafka.cli.compare.Deployment;
import io.questdb.kafka.cli.compare.Displacement;
import io.questdb.kafka.cli.compare.Row;
import io.questdb.kafka.cli.compare.Verdict;
import io.questdb.kafka.cli.repair.Repair;
import io.questdb.kafka.cli.repair.RepairOptions;
import io.questdb.kafka.cli.repair.RepairPlan;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.record.ErrorContext;
import io.questdb.kafka.record.Origin;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;

/**
 * Stores the rows of dead letters. It is a repair whose records are the letters, so a row that a
 * newer record or anybody else has written stays.
 */
public final class Replay {
  /** The heap that a letter takes, with room for the sorting. */
  private static final int LETTER_BYTES = 600;

  private static final int SAMPLE = 50;

  private final Deployment deployment;
  private final TimeRange range;
  private final RepairOptions options;

  /** A dead letter's record. A topic that is made again has other records at the same offsets. */
  private record Identity(Origin origin, int content) {
    static Identity of(ConsumerRecord<byte[], byte[]> record) {
      return new Identity(
          new Origin(record.topic(), record.partition(), record.offset()),
          31 * Arrays.hashCode(record.key()) + Arrays.hashCode(record.value()));
    }
  }

  /** What a stored row says of its record. The timestamp is Kafka's, or -1. */
  private record Place(Origin origin, long timestamp) {}

  public Replay(Deployment deployment, TimeRange range, RepairOptions options) {
    this.deployment = deployment;
    this.range = range;
    this.options = options;
  }

  /** What it reports is what a comparison found after the last write. */
  public ReplayOutcome run() throws IOException {
    requireWorkersConverters();
    try (Repair repair =
        new Repair(
            deployment, options, deployment.connector().config().fields().excluded().isEmpty())) {
      for (boolean isFirst = true; ; isFirst = false) {
        try (Comparison comparison = new Comparison(deployment, table -> true);
            RepairPlan plan = new RepairPlan(options.overwrite)) {
          ReplayOutcome outcome = compare(comparison, plan, isFirst);
          if (outcome.needsConsent || !repair.run(comparison, plan)) {
            outcome.finish(comparison, repair);
            return outcome;
          }
        }
      }
    }
  }

  /** Dead letters have no rows to show how the worker converts, so its latest records must. */
  private void requireWorkersConverters() {
    try (Comparison sample = new Comparison(deployment, table -> true)) {
      Map<TopicPartition, Long> from = new HashMap<>(sample.committed);
      from.replaceAll(
          (partition, end) -> Math.max(sample.oldest.getOrDefault(partition, 0L), end - SAMPLE));
      deployment
          .topics()
          .read(
              from,
              sample.committed,
              record -> {
                sample.add(record);
                return true;
              });
      if (sample.converters.assumption().isPresent()) {
        sample.complete(
            sample.committed,
            record ->
                record.offset()
                    < sample.committed.getOrDefault(
                        new TopicPartition(record.topic(), record.partition()), 0L));
        sample.judge(verdict -> {});
        sample.converters.requireSomeMatch(false);
      }
    }
  }

  private ReplayOutcome compare(Comparison comparison, RepairPlan plan, boolean isFirstRound) {
    ReplayOutcome outcome =
        new ReplayOutcome(!deployment.connector().config().fields().excluded().isEmpty());
    Set<Identity> letters = readLetters(comparison, outcome);
    Set<Origin> inTopic = new HashSet<>();
    comparison.complete(
        comparison.oldest,
        record -> {
          Identity identity = Identity.of(record);
          if (letters.contains(identity)) {
            inTopic.add(identity.origin);
          }
          return letters.contains(identity);
        });
    // A row at another time, as after a change of the zone, would stay beside the new one.
    Set<Place> storedOtherwise = new HashSet<>();
    Map<CheckedTable, Displacement> displacements = new HashMap<>();
    comparison.judge(
        verdict -> {
          displacements
              .computeIfAbsent(comparison.table(verdict.row()), table -> new Displacement())
              .consider(verdict);
          if (verdict.kind() == Verdict.Kind.UNEXPECTED) {
            storedOtherwise.add(
                new Place(
                    origin(comparison, verdict.row()), Math.max(-1, verdict.row().timestamp())));
          }
        });
    comparison.converters.requireNoEnvelopes();
    outcome.needsConsent =
        !options.yes
            && isFirstRound
            && displacements.entrySet().stream()
                .anyMatch(table -> table.getValue().isLikely(comparison, table.getKey(), 0));
    comparison.judge(
        found -> {
          Row row = found.row();
          if (row.role() != Row.Role.VERIFIED) {
            return;
          }
          Origin origin = origin(comparison, row);
          // The offsets of a topic that was made again do not tell which record is newer.
          Verdict verdict =
              found.kind() == Verdict.Kind.STALE && !inTopic.contains(origin)
                  ? found.as(Verdict.Kind.DIFFERENT)
                  : found;
          if (verdict.kind() == Verdict.Kind.MISSING
              && (storedOtherwise.contains(new Place(origin, -1))
                  || storedOtherwise.contains(new Place(origin, row.timestamp())))) {
            outcome.add(origin, ReplayOutcome.Fate.DIFFERENT);
          } else if (comparison.wasTooFarAhead(verdict)) {
            outcome.add(origin, ReplayOutcome.Fate.REJECTED);
          } else if (row.time() == Row.AT_ARRIVAL) {
            outcome.needsConsent |= !options.yes;
            outcome.add(
                origin, options.yes ? ReplayOutcome.Fate.STORED : ReplayOutcome.Fate.UNWRITTEN);
            if (isFirstRound) {
              plan.addUnchecked(row);
            }
          } else {
            plan.consider(verdict);
            outcome.add(origin, ReplayOutcome.Fate.of(verdict));
          }
        });
    return outcome;
  }

  private static Origin origin(Comparison comparison, Row row) {
    TopicPartition partition = comparison.partitions.get(row.partition());
    return new Origin(partition.topic(), partition.partition(), row.offset());
  }

  /** A record that was rejected several times counts once. */
  private Set<Identity> readLetters(Comparison comparison, ReplayOutcome outcome) {
    Connector connector = deployment.connector();
    Set<Identity> letters = new HashSet<>();
    deployment
        .topics()
        .readDeadLetters(
            letter -> {
              Optional<ConsumerRecord<byte[], byte[]>> restored =
                  ErrorContext.of(connector.name(), ErrorContext.headers(letter))
                      .map(context -> restore(letter, context));
              outcome.others += restored.isEmpty() ? 1 : 0;
              restored
                  .filter(record -> range.has(record) && letters.add(Identity.of(record)))
                  .ifPresent(record -> outcome.add(record, comparison.add(record)));
              if (letters.size() > Runtime.getRuntime().maxMemory() / LETTER_BYTES) {
                throw new CliException(
                    "Over "
                        + Terminal.count(letters.size() - 1L, "dead letter")
                        + " do not fit in memory. Narrow --from and --to, or run verify --repair");
              }
              return true;
            });
    if (letters.isEmpty() && outcome.others > 0 && range.isAll()) {
      throw new CliException(
          "None of the %s in %s says that it is this connector's. Without errors.deadletterqueue.context.headers.enable=true they have lost their origin, so run verify --repair instead"
              .formatted(
                  Terminal.count(outcome.others, "dead letter"), connector.deadLetterTopic()));
    }
    return letters;
  }

  private static ConsumerRecord<byte[], byte[]> restore(
      ConsumerRecord<byte[], byte[]> letter, ErrorContext context) {
    Origin origin = context.origin();
    return new ConsumerRecord<>(
        origin.topic(),
        origin.partition(),
        origin.offset(),
        context.timestamp(letter),
        letter.timestampType(),
        letter.serializedKeySize(),
        letter.serializedValueSize(),
        letter.key(),
        letter.value(),
        new RecordHeaders(Arrays.copyOf(letter.headers().toArray(), context.start())),
        Optional.empty());
  }
}
