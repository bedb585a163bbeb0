package io.questdb.kafka.cli.deadletter;

import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.TimeRange;
import io.questdb.kafka.cli.compare.Comparison;
import io.questdb.kafka.cli.compare.Deployment;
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
import java.util.HashSet;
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

  public Replay(Deployment deployment, TimeRange range, RepairOptions options) {
    this.deployment = deployment;
    this.range = range;
    this.options = options;
  }

  /** What it reports is what a comparison found after the last write. */
  public ReplayOutcome run() throws IOException {
    try (Repair repair =
        new Repair(
            deployment, options, deployment.connector().config().fields().excluded().isEmpty())) {
      for (int round = 0; ; round++) {
        try (Comparison comparison = new Comparison(deployment, table -> true);
            RepairPlan plan = new RepairPlan(options.overwrite)) {
          ReplayOutcome outcome = compare(comparison, plan, round == 0);
          if (round == Repair.MAX_ROUNDS || !repair.run(comparison, plan)) {
            outcome.finish(comparison, repair);
            return outcome;
          }
        }
      }
    }
  }

  private ReplayOutcome compare(Comparison comparison, RepairPlan plan, boolean isFirstRound) {
    ReplayOutcome outcome =
        new ReplayOutcome(!deployment.connector().config().fields().excluded().isEmpty());
    Set<Identity> letters = readLetters(comparison, outcome);
    comparison.complete(comparison.oldest, record -> letters.contains(Identity.of(record)));
    // A row at another time, as after a change of the zone, would stay beside the new one.
    Set<Origin> storedOtherwise = new HashSet<>();
    comparison.judge(
        verdict -> {
          if (verdict.kind() == Verdict.Kind.UNEXPECTED) {
            storedOtherwise.add(origin(comparison, verdict.row()));
          }
        });
    comparison.converters.requireNoEnvelopes();
    comparison.judge(
        verdict -> {
          Row row = verdict.row();
          if (row.role() != Row.Role.VERIFIED) {
            return;
          }
          Origin origin = origin(comparison, row);
          if (verdict.kind() == Verdict.Kind.MISSING && storedOtherwise.contains(origin)) {
            outcome.add(origin, ReplayOutcome.Fate.DIFFERENT);
            return;
          } else if (row.time() == Row.AT_ARRIVAL && isFirstRound) {
            plan.addUnchecked(row);
          }
          plan.consider(verdict);
          outcome.add(origin, ReplayOutcome.Fate.of(verdict));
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
