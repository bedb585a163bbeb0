package io.questdb.kafka.delivery.checkpoint;

import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.delivery.offset.OffsetTracker;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The transactions that hold one partition's stored rows. The task thread owns it. */
final class PartitionTransactions {
  /**
   * Bounds a claim while audits fail. A table's oldest two always stay: the last that was checked,
   * and the last from before the doubt.
   */
  private static final int MAX_KEPT = 4;

  /** A log that is behind by no more transactions has worked off its suspension. */
  private static final int CAUGHT_UP = 20;

  final OffsetTracker tracker;
  private final long firstRun;
  @Nullable Transaction checkpoint;
  Claim.Gap gap = Claim.Gap.NONE;
  private long start = -1;
  private boolean whole = true;

  /** The last of each table, the newest last. */
  private final Map<Long, Transaction> latest = new LinkedHashMap<>();

  /** Earlier ones of each table. If the server has gone back since, no later one shows that. */
  private final Map<Long, List<Transaction>> kept = new HashMap<>();

  PartitionTransactions(OffsetTracker tracker, long run) {
    this.tracker = tracker;
    firstRun = run;
  }

  /** Takes on the transactions of a committed claim, and its run's start if this carries it on. */
  void resume(Claim claim) {
    start = claim.run() == firstRun ? claim.start() : -1;
    checkpoint = claim.checkpoint();
    whole = claim.whole();
    gap = claim.gap();
    for (Transaction transaction : claim.rows()) {
      add(transaction);
      keep(transaction);
    }
  }

  /** Returns whether the table is new to it. */
  boolean add(Transaction transaction) {
    Transaction before = latest.remove(transaction.table());
    latest.put(
        transaction.table(),
        before != null && before.wasSuspended()
            ? transaction.withSuspension(before.suspendedAt())
            : transaction);
    return before == null;
  }

  /** Keeps the latest transactions in the claim, even when later ones come. */
  void keepLatest() {
    latest.values().forEach(this::keep);
  }

  private void keep(Transaction transaction) {
    List<Transaction> ofTable = kept.computeIfAbsent(transaction.table(), id -> new ArrayList<>());
    if (!ofTable.contains(transaction)) {
      ofTable.add(transaction);
    }
    if (ofTable.size() > MAX_KEPT) {
      ofTable.remove(2);
    }
  }

  /** The server has been shown to have those that were kept. */
  void forgetKept() {
    kept.clear();
  }

  /**
   * Notes suspended tables, and returns whether the logs alone call for an audit: a table is gone,
   * its log is shorter than it was, or it has got past a suspension.
   */
  boolean compare(Map<Long, WalState> logs) {
    latest.replaceAll((table, transaction) -> transaction.seenIn(logs.get(table)));
    return latest.values().stream()
        .anyMatch(
            transaction -> {
              WalState log = logs.get(transaction.table());
              return log == null
                  || log.accepted() < transaction.number()
                  || (transaction.wasSuspended()
                      && !log.suspended()
                      && log.applied() >= transaction.number()
                      && log.behind() <= CAUGHT_UP);
            });
  }

  /** Whether it has a transaction of the same table with this number or a higher one. */
  boolean hasReached(Transaction transaction) {
    Transaction own = latest.get(transaction.table());
    return own != null && own.number() >= transaction.number();
  }

  void audited(Audit.Finding finding) {
    checkpoint = finding.checkpoint();
    whole = true;
    latest.clear();
    kept.clear();
    finding.rows().forEach(this::add);
  }

  Collection<Transaction> latest() {
    return latest.values();
  }

  /** The kept transactions, and then the latest. */
  List<Transaction> all() {
    Stream<Transaction> earlier =
        kept.values().stream().flatMap(List::stream).filter(t -> !t.equals(latest.get(t.table())));
    return Stream.concat(earlier, latest.values().stream()).toList();
  }

  /** A topic that is made again uses the same offsets, so it must not match the old checkpoints. */
  long run() {
    return firstRun + tracker.restarts();
  }

  /** Whether its first offset is known. */
  boolean hasStarted() {
    return tracker.first() >= 0;
  }

  /** False until an audit has fetched the tables that the committed claim had no room for. */
  boolean isWhole() {
    return whole;
  }

  Claim claim(long offset, long auditFailingSince) {
    long first = start >= 0 ? Math.min(start, tracker.first()) : tracker.first();
    return new Claim(run(), first, offset, checkpoint, all(), whole, gap, auditFailingSince);
  }
}
