package io.questdb.kafka.cli.repair;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.cli.compare.CheckedTable;
import io.questdb.kafka.cli.compare.Comparison;
import io.questdb.kafka.cli.compare.Deployment;
import io.questdb.kafka.cli.compare.Row;
import io.questdb.kafka.cli.compare.Verdict;
import io.questdb.kafka.cli.table.Tables;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.text.Text;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Carries out plans, batch by batch. QuestDB has no conditional write, so each batch is checked
 * against the table just before it is sent, and against the topic just after.
 */
public final class Repair implements AutoCloseable {
  /** How often a command compares and repairs, before it leaves a table that keeps changing. */
  private static final int MAX_ROUNDS = 5;

  private static final int MAX_FOLLOW_UPS = 20;
  private static final int MAX_NOTES = 20;
  private static final int MAX_STOP_SECONDS = 30;

  /** Why rows were not written. */
  public final Set<String> notes = new LinkedHashSet<>();

  public final Backup backup;
  private final Deployment deployment;
  private final boolean showsValues;
  private final Semaphore betweenBatches = new Semaphore(1, true);
  private final Thread onCtrlC = new Thread(this::awaitBatch);

  /** The rows that this plan has added at the time and keys where its last batch ended. */
  private final Map<ByteBuffer, Integer> appended = new HashMap<>();

  private int rounds;
  private long written;
  private long postponed;

  /** A row that is ready to be sent, and the one that it replaces. */
  private record Due(Row row, @Nullable Row replaced, boolean overwrites) {}

  public Repair(Deployment deployment, RepairOptions options, boolean showsValues) {
    this.deployment = deployment;
    this.showsValues = showsValues;
    backup = new Backup(options.backupFolder);
    Runtime.getRuntime().addShutdownHook(onCtrlC);
  }

  public long written() {
    return written;
  }

  /** Returns whether the tables may now differ from what the comparison found. */
  public boolean run(Comparison comparison, RepairPlan plan) {
    if (plan.size() > 0 && ++rounds > MAX_ROUNDS) {
      notes.add(
          "Some rows were still unwritten after several rounds. Pause whatever writes at their"
              + " times, the connector too, and run this again.");
      return false;
    }
    long before = written + postponed;
    LaterRecords later = new LaterRecords(comparison, plan);
    appended.clear();
    plan.forEachBatch(
        batch -> {
          CheckedTable table = comparison.table(batch.get(0).row());
          betweenBatches.acquireUninterruptibly();
          try {
            if (table.hasDedup()) {
              upsert(comparison, table, batch, later);
            } else {
              append(comparison, table, batch);
            }
          } finally {
            betweenBatches.release();
          }
          deployment.terminal().progress(() -> "Repairing: " + Terminal.count(written, "row"));
        });
    deployment.terminal().endProgress();
    return written + postponed > before;
  }

  private void upsert(
      Comparison comparison, CheckedTable table, List<RepairPlan.Write> batch, LaterRecords later) {
    Row first = batch.get(0).row();
    later.catchUp(first);
    List<Due> due =
        unchanged(comparison, table, batch).stream()
            .map(
                one ->
                    new Due(
                        later.takeSuccessor(one.row).orElse(one.row), one.replaced, one.overwrites))
            .toList();
    backup.save(
        table,
        due.stream()
            .filter(Due::overwrites)
            .map(one -> Objects.requireNonNull(one.replaced))
            .toList(),
        deployment.terminal());
    written += send(comparison, table, due);
    // The connector may have stored a later record since the check, which the batch then undid.
    List<Due> standing = due;
    for (int round = 0; !due.isEmpty() && round < MAX_FOLLOW_UPS; round++) {
      later.catchUp(first);
      List<Due> successors = new ArrayList<>();
      List<Due> next = new ArrayList<>();
      for (Due one : standing) {
        Optional<Due> successor =
            later.takeSuccessor(one.row).map(row -> new Due(row, one.replaced, false));
        successor.ifPresent(successors::add);
        next.add(successor.orElse(one));
      }
      standing = next;
      due = successors;
      send(comparison, table, due);
    }
  }

  private void append(Comparison comparison, CheckedTable table, List<RepairPlan.Write> batch) {
    List<RepairPlan.Write> passed = passedByConnector(comparison, table, batch);
    if (passed.isEmpty()) {
      return;
    }
    // After a failure the request may still arrive, so the lease is then left to run out.
    Tables.Lease lease = deployment.tables().lease();
    List<Due> due = unchanged(comparison, table, passed);
    if (lease.allowsWrite()) {
      written += send(comparison, table, due);
      due.forEach(one -> appended.merge(one.row.keys(), 1, Integer::sum));
      appended.keySet().retainAll(Set.of(batch.get(batch.size() - 1).row().keys()));
    } else {
      postponed += due.size();
      if (due.stream().anyMatch(one -> one.row.time() == Row.AT_ARRIVAL)) {
        note(table, "answered so slowly that rows were not written");
      }
    }
    lease.release();
  }

  /** The connector will itself write each record that it has yet to read. */
  private List<RepairPlan.Write> passedByConnector(
      Comparison comparison, CheckedTable table, List<RepairPlan.Write> batch) {
    Map<TopicPartition, OffsetAndMetadata> committed = deployment.topics().committed();
    List<RepairPlan.Write> passed =
        batch.stream()
            .filter(
                write -> {
                  TopicPartition partition = comparison.partitions.get(write.row().partition());
                  OffsetAndMetadata next = committed.get(partition);
                  return write.row().offset()
                      < Math.max(
                          next == null ? 0 : next.offset(),
                          comparison.oldest.getOrDefault(partition, Long.MAX_VALUE));
                })
            .toList();
    if (passed.size() < batch.size()) {
      note(
          table,
          "has no DEDUP, so records that the connector has not committed were left to it. Start the"
              + " connector, or they would be stored twice");
    }
    return passed;
  }

  /** Leaves out the writes whose rows somebody has changed since the comparison. */
  private List<Due> unchanged(
      Comparison comparison, CheckedTable table, List<RepairPlan.Write> batch) {
    String obstacle =
        deployment.tables().awaitApplied(Set.of(table.planned().key())).get(table.planned().key());
    if (obstacle != null) {
      note(table, obstacle + ", so rows were not written");
      return List.of();
    }
    CurrentRows current =
        new CurrentRows(comparison, table, batch.stream().map(RepairPlan.Write::row).toList());
    List<Due> due = new ArrayList<>();
    for (RepairPlan.Write write : batch) {
      Row replaced = table.hasDedup() ? current.any(write.row()) : null;
      if (current.fingerprint(write.row()) != write.fingerprint()
          || hasNewNeighbour(write, current)) {
        postponed++;
      } else if (replaced != null && table.hasUnwritableColumn()) {
        note(
            table,
            "has a column that cannot be written, whose values a new row would lose, so no row was"
                + " replaced");
      } else {
        due.add(new Due(write.row(), replaced, write.overwrites()));
      }
    }
    return due;
  }

  /** It may be this very row, which another repair has written and somebody has updated since. */
  private boolean hasNewNeighbour(RepairPlan.Write write, CurrentRows current) {
    return write.neighbours() != Verdict.UNCOUNTED
        && current.neighbours(write.row())
            > write.neighbours() + appended.getOrDefault(write.row().keys(), 0);
  }

  /** Returns how many rows QuestDB took. */
  private int send(Comparison comparison, CheckedTable table, List<Due> due) {
    if (due.isEmpty()) {
      return 0;
    }
    Map<Integer, String> refusals =
        deployment
            .tables()
            .write(
                comparison.change(table),
                due.stream()
                    .<Consumer<RowWriter.TableWriter>>map(
                        one -> out -> table.write(one.row, one.replaced, out))
                    .toList());
    refusals.forEach(
        (index, reason) ->
            note(
                table,
                "refused the row of %s, offset %s. %s"
                    .formatted(
                        comparison.partitions.describe(due.get(index).row.partition()),
                        due.get(index).row.offset(),
                        showsValues
                            ? reason
                            : "For the reason, which may hold its values, add --show-values")));
    return due.size() - refusals.size();
  }

  private void note(CheckedTable table, String what) {
    if (notes.size() < MAX_NOTES) {
      notes.add("Table " + Text.quote(table.name()) + " " + what + ".");
    }
  }

  /** A batch that is cut off before its follow-up may leave a stale row. */
  private void awaitBatch() {
    try {
      if (!betweenBatches.tryAcquire(MAX_STOP_SECONDS, SECONDS)) {
        deployment
            .terminal()
            .err
            .println("Stopped in the middle of a write. Run the command again");
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() throws IOException {
    backup.close();
    try {
      Runtime.getRuntime().removeShutdownHook(onCtrlC);
    } catch (IllegalStateException alreadyStopping) {
      // The hook has nothing left to wait for.
    }
  }
}
