package io.questdb.kafka.delivery.checkpoint;

import io.questdb.kafka.catalog.CatalogQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.delivery.checkpoint.ServerLogs.Presence;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.sql.SqlException;
import io.questdb.kafka.time.TaskClock;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The requests that {@link CheckpointCoordinator} has the writer thread make. A failure is a reply
 * like any other: it neither fails the task nor counts as a retry.
 */
public final class Auditor {
  private static final Logger LOG = LoggerFactory.getLogger(Auditor.class);

  private final CatalogQueries queries;
  private final Runnable failOver;
  private final @Nullable CheckpointStore store;
  private final TaskClock clock;

  /** What came of a request. */
  public sealed interface Reply {}

  record Unreachable() implements Reply {}

  record Failed(String reason) implements Reply {}

  record Audited(Map<String, WalState> logs, Map<PartitionTransactions, Audit.Finding> findings)
      implements Reply {}

  /** The server has not gone back, if it {@code holds} the sampled transactions. */
  record SpotChecked(Map<String, WalState> logs, boolean holds, long nanos, @Nullable Saved saved)
      implements Reply {}

  /** The transaction is the checkpoint table's, or null if the checkpoint was not written. */
  record Saved(Draft draft, @Nullable Transaction transaction) implements Reply {}

  /** A checkpoint that is yet to be saved. */
  record Draft(
      List<PartitionTransactions> partitions,
      List<Checkpoint.Position> positions,
      List<Transaction> transactions) {}

  /** Without a store, a loss is only reported, and only while the task runs. */
  public Auditor(
      CatalogQueries queries, Runnable failOver, @Nullable CheckpointStore store, TaskClock clock) {
    this.queries = queries;
    this.failOver = failOver;
    this.store = store;
    this.clock = clock;
  }

  boolean keepsCheckpoints() {
    return store != null;
  }

  Reply audit(Map<PartitionTransactions, Claim> claims, boolean afterOutage) {
    return withLogs(
        logs -> {
          Audit audit = new Audit(logs, store);
          Map<PartitionTransactions, Audit.Finding> findings = new HashMap<>();
          claims.forEach(
              (partition, claim) ->
                  findings.put(
                      partition, audit.of(partition.tracker.partition, claim, afterOutage)));
          return findings.values().stream().anyMatch(finding -> finding.loss() != null)
                  && !logs.namesStillHold()
              ? new Failed("a table was replaced during the audit")
              : new Audited(logs.byName, findings);
        });
  }

  /**
   * Looks for a few transactions, and saves the draft if they are there.
   *
   * @param marker the checkpoint table's last transaction. If it is there, purged ones count as
   *     there
   */
  Reply spotCheck(
      Collection<Transaction> samples, @Nullable Transaction marker, @Nullable Draft draft) {
    return withLogs(
        logs -> {
          long start = clock.nanoTime();
          boolean holds =
              samples.stream()
                  .map(logs::of)
                  .allMatch(
                      presence ->
                          presence == Presence.PRESENT
                              || (presence == Presence.PURGED
                                  && marker != null
                                  && logs.of(marker) == Presence.PRESENT));
          long nanos = clock.nanoTime() - start;
          if (!holds || draft == null) {
            return new SpotChecked(logs.byName, holds, nanos, null);
          }
          List<Transaction> noted = draft.transactions.stream().map(logs::withSuspension).toList();
          return new SpotChecked(
              logs.byName, true, nanos, save(new Draft(draft.partitions, draft.positions, noted)));
        });
  }

  Saved save(Draft draft) {
    return new Saved(
        draft, store == null ? null : store.save(draft.positions, draft.transactions).orElse(null));
  }

  private Reply withLogs(Function<ServerLogs, Reply> request) {
    ServerLogs logs = null;
    try {
      logs = new ServerLogs(queries, clock);
      return request.apply(logs);
    } catch (UnavailableException | SqlException | ConnectException e) {
      LOG.debug("QuestDB's logs could not be read", e);
      if (logs == null && e instanceof UnavailableException) {
        failOver.run();
        return new Unreachable();
      }
      return new Failed(String.valueOf(e.getMessage()));
    }
  }
}
