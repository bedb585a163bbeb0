package io.questdb.kafka.delivery.checkpoint;

import io.questdb.kafka.catalog.CatalogQueries;
import io.questdb.kafka.delivery.checkpoint.ServerLogs.Presence;
import io.questdb.kafka.delivery.checkpoint.ServerLogs.Resumption;
import io.questdb.kafka.time.TaskClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One comparison of claims with the server's logs. It runs on the writer thread. */
public final class Audit {
  private static final String RESTORED =
      "QuestDB has lost rows that it acknowledged, as after a restore";
  private static final String RESUMED =
      "QuestDB may have lost rows that it acknowledged, since a suspended table was resumed and"
          + " RESUME WAL FROM TXN skips transactions";

  private final ServerLogs logs;
  private final @Nullable CheckpointStore store;
  private @Nullable List<Checkpoint> checkpoints;

  /**
   * What became of a partition's rows.
   *
   * @param checkpoint the checkpoint table's transaction that its claim names from now on
   * @param rows the other transactions that its claim names from now on
   */
  record Finding(@Nullable Transaction checkpoint, List<Transaction> rows, @Nullable Loss loss) {}

  /**
   * Rows that are gone.
   *
   * @param intactUpTo the offset before which the run is known to be whole
   * @param obstacle why reading from there cannot, or cannot wholly, repair the loss; or empty
   */
  record Loss(String what, long intactUpTo, boolean rewinds, String obstacle) {}

  Audit(ServerLogs logs, @Nullable CheckpointStore store) {
    this.logs = logs;
    this.store = store;
  }

  /** For a command: whether the server has lost rows that any of the claims rests on. */
  public static boolean findsLoss(CatalogQueries queries, Map<TopicPartition, Claim> claims) {
    Audit audit = new Audit(new ServerLogs(queries, TaskClock.SYSTEM), null);
    return claims.entrySet().stream()
        .anyMatch(claim -> audit.of(claim.getKey(), claim.getValue(), false).loss() != null);
  }

  /** After an outage, a server with none of the tables is taken to have lost them. */
  Finding of(TopicPartition partition, Claim claim, boolean afterOutage) {
    List<Transaction> rows = new ArrayList<>();
    if (!claim.whole()) {
      checkpointsOf(partition, claim)
          .findFirst()
          .ifPresent(newest -> rows.addAll(newest.transactions()));
    }
    rows.addAll(claim.rows());
    Transaction marker = claim.checkpoint();
    boolean wentBack =
        Stream.concat(rows.stream(), Stream.ofNullable(marker)).anyMatch(this::isLost);
    // A table that is gone was dropped on purpose, unless the server has gone back too.
    Predicate<Transaction> isGone =
        t ->
            isLost(t)
                || (wentBack
                    && !logs.hasTableOf(t)
                    && rows.stream().anyMatch(own -> own.table() == t.table()));
    boolean isEmpty =
        rows.stream().anyMatch(t -> !isStandIn(t, marker))
            && rows.stream().noneMatch(logs::hasTableOf)
            && (marker == null ? afterOutage : !logs.hasTableOf(marker));
    // What a claim had no room for is known only from its checkpoint.
    boolean lacksCheckpoint = !claim.whole() && marker != null && isLost(marker);
    boolean restored =
        isEmpty
            || lacksCheckpoint
            || rows.stream().anyMatch(isGone.or(t -> isUnattested(t, partition, claim)));
    Map<Long, Long> skippedAfter = skips(rows);
    Transaction renewed = marker != null && isLost(marker) ? logs.lastBeside(marker) : marker;
    if (!restored && skippedAfter.isEmpty()) {
      return new Finding(renewed, renew(withStandIn(rows, renewed), false), null);
    }
    Predicate<Transaction> mayBeSkipped =
        t -> t.wasSuspended() || t.number() > skippedAfter.getOrDefault(t.table(), Long.MAX_VALUE);
    OptionalLong intact =
        checkpointsOf(partition, claim)
            .filter(
                checkpoint -> checkpoint.transactions().stream().noneMatch(mayBeSkipped.or(isGone)))
            .flatMapToLong(checkpoint -> checkpoint.offsetOf(partition, claim.run()).stream())
            .findFirst();
    long from = intact.orElse(claim.start());
    String hindrance = hindrance(isEmpty, marker, rows);
    String obstacle =
        !hindrance.isEmpty() || intact.isPresent() || from == 0
            ? hindrance
            : "the offset was moved there, or checkpoints began there, so what came before may have"
                + " been skipped on purpose";
    return new Finding(
        renewed,
        renew(rows, true),
        new Loss(restored ? RESTORED : RESUMED, from, hindrance.isEmpty(), obstacle));
  }

  /**
   * A restore may bring a dropped table back, without its last rows. So the last checkpoint before
   * the drop stands in for it: a server that has lost that one has gone back to before the drop.
   */
  private List<Transaction> withStandIn(List<Transaction> rows, @Nullable Transaction marker) {
    if (marker == null || rows.stream().allMatch(logs::hasTableOf)) {
      return rows;
    }
    boolean replayable =
        rows.stream()
            .filter(t -> !logs.hasTableOf(t) || isStandIn(t, marker))
            .allMatch(Transaction::replayable);
    return Stream.concat(rows.stream(), Stream.of(marker.withReplayable(replayable))).toList();
  }

  private static boolean isStandIn(Transaction transaction, @Nullable Transaction marker) {
    return marker != null && transaction.table() == marker.table();
  }

  /** Why no record may be read again, or empty. */
  private String hindrance(boolean isEmpty, @Nullable Transaction marker, List<Transaction> rows) {
    if (isEmpty) {
      return "the server has none of its tables";
    } else if (marker == null) {
      return "no checkpoints are kept";
    }
    Predicate<Transaction> staysDropped =
        t -> isStandIn(t, marker) && logs.of(t) == Presence.PRESENT;
    return rows.stream().allMatch(staysDropped.or(Transaction::replayable))
        ? ""
        : "reading again would double the rows of a table without DEDUP, or with the time of"
            + " arrival";
  }

  private boolean isLost(Transaction transaction) {
    return logs.of(transaction) == Presence.LOST;
  }

  /**
   * Whether the transaction is purged from its log, and no checkpoint vouches for it. A restore
   * takes the checkpoint table back too, so a checkpoint that names this or a later transaction
   * shows that the server has it.
   */
  private boolean isUnattested(Transaction transaction, TopicPartition partition, Claim claim) {
    Transaction marker = claim.checkpoint();
    if (logs.of(transaction) != Presence.PURGED || marker == null || !logs.hasTableOf(marker)) {
      return false;
    } else if (store == null) {
      return isLost(marker);
    }
    // A later checkpoint that is behind the claim comes from a recovery that did not finish.
    return checkpointsOf(partition, claim)
        .filter(
            checkpoint ->
                checkpoint.writtenAt() <= marker.latest()
                    || checkpoint.offsetOf(partition, claim.run()).orElse(0) >= claim.offset())
        .flatMap(checkpoint -> checkpoint.transactions().stream())
        .noneMatch(
            named ->
                named.table() == transaction.table()
                    && named.number() >= transaction.number()
                    && named.latest() >= transaction.earliest()
                    && !isLost(named));
  }

  /** By table id, the last transaction that was applied before some may have been skipped. */
  private Map<Long, Long> skips(List<Transaction> rows) {
    Map<Long, Long> after = new HashMap<>();
    for (Transaction transaction : rows) {
      if (is(transaction, Resumption.MAY_BE_SKIPPED)) {
        after.merge(transaction.table(), transaction.suspendedAt(), Math::min);
      }
    }
    return after;
  }

  private boolean is(Transaction transaction, Resumption resumption) {
    return transaction.wasSuspended()
        && logs.hasTableOf(transaction)
        && logs.resumptionOf(transaction) == resumption;
  }

  /** For each table that is left, one transaction that a later audit can look for. */
  private List<Transaction> renew(List<Transaction> rows, boolean afterLoss) {
    Map<Long, Transaction> byTable = new LinkedHashMap<>();
    rows.stream().filter(logs::hasTableOf).forEach(t -> byTable.put(t.table(), t));
    return byTable.values().stream().map(t -> renew(t, afterLoss)).toList();
  }

  private Transaction renew(Transaction old, boolean afterLoss) {
    Transaction renewed =
        afterLoss || logs.of(old) == Presence.PURGED ? logs.lastBeside(old) : logs.exact(old);
    boolean waits = is(old, Resumption.WAITING) && old.suspendedAt() < renewed.number();
    return logs.withSuspension(
        renewed.withSuspension(waits ? old.suspendedAt() : Transaction.NOT_SUSPENDED));
  }

  /** The newest first. */
  private Stream<Checkpoint> checkpointsOf(TopicPartition partition, Claim claim) {
    if (store == null || claim.checkpoint() == null) {
      return Stream.empty();
    }
    checkpoints = checkpoints != null ? checkpoints : store.load();
    return checkpoints.stream()
        .filter(checkpoint -> checkpoint.offsetOf(partition, claim.run()).isPresent());
  }
}
