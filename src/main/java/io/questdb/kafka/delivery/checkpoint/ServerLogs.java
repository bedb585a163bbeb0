package io.questdb.kafka.delivery.checkpoint;

import io.questdb.kafka.catalog.CatalogQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.time.TaskClock;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** One reading of the server's write-ahead logs, and what they say of transactions. */
final class ServerLogs {
  private static final int MAX_POLLS = 20;
  private static final int POLL_MILLIS = 100;

  /** What a table's log says of a transaction. */
  enum Presence {
    PRESENT,
    /** The log is shorter, or has another transaction of that number. */
    LOST,
    /** The log is long enough, but has forgotten that part. */
    PURGED,
    NO_TABLE
  }

  /** What became of a transaction that waited in a suspended table. */
  enum Resumption {
    WAITING,
    APPLIED,
    MAY_BE_SKIPPED
  }

  final Map<String, WalState> byName;
  private final CatalogQueries queries;
  private final TaskClock clock;
  private final Map<Long, WalState> byId;
  private final Map<List<Long>, Long> commitTimes = new HashMap<>();
  private final Map<Long, WalState> settled = new HashMap<>();

  ServerLogs(CatalogQueries queries, TaskClock clock) {
    this.queries = queries;
    this.clock = clock;
    byName = queries.walStates();
    byId = byId(byName.values());
  }

  static Map<Long, WalState> byId(Collection<WalState> logs) {
    Map<Long, WalState> byId = new HashMap<>();
    logs.forEach(log -> byId.put(log.id(), log));
    return byId;
  }

  boolean hasTableOf(Transaction transaction) {
    return byId.containsKey(transaction.table());
  }

  Presence of(Transaction transaction) {
    if (!hasTableOf(transaction)) {
      return Presence.NO_TABLE;
    } else if (log(transaction).accepted() < transaction.number()) {
      return Presence.LOST;
    } else if (transaction.number() == 0) {
      return Presence.PRESENT;
    }
    long millis = commitTime(transaction);
    if (millis == 0) {
      return Presence.PURGED;
    }
    return transaction.mayBeCommittedAt(millis) ? Presence.PRESENT : Presence.LOST;
  }

  /** With its exact commit time, if it is present. */
  Transaction exact(Transaction transaction) {
    return transaction.number() > 0 && of(transaction) == Presence.PRESENT
        ? transaction.committedAt(commitTime(transaction))
        : transaction;
  }

  /** The last transaction of the same table. */
  Transaction lastBeside(Transaction transaction) {
    return exact(Transaction.between(null, log(transaction), transaction.replayable()));
  }

  Transaction withSuspension(Transaction transaction) {
    return transaction.seenIn(byId.get(transaction.table()));
  }

  /** A log is asked for by name, so a table's successor may have answered for it. */
  boolean namesStillHold() {
    Map<String, WalState> now = queries.walStates();
    return commitTimes.keySet().stream()
        .map(key -> Objects.requireNonNull(byId.get(key.get(0))))
        .allMatch(
            log -> {
              WalState named = now.get(Names.key(log.table()));
              return named != null && named.id() == log.id();
            });
  }

  /** A skip leaves no trace in the log, so only the server's count of rows can rule one out. */
  Resumption resumptionOf(Transaction waited) {
    if (log(waited).suspended()) {
      return Resumption.WAITING;
    }
    WalState log = settled.computeIfAbsent(waited.table(), id -> awaitQuiet(log(waited)));
    if (log.suspended()
        || log.applied() < log(waited).accepted()
        || log.applied() < waited.number()) {
      return Resumption.WAITING;
    }
    return log.hasSkippedNoRowAfter(waited.suspendedAt())
        ? Resumption.APPLIED
        : Resumption.MAY_BE_SKIPPED;
  }

  /** Rows that are yet to be applied count like skipped ones, and the count lags a little. */
  private WalState awaitQuiet(WalState first) {
    WalState log = first;
    int quietPolls = 0;
    for (int poll = 0;
        poll < MAX_POLLS
            && quietPolls < 2
            && !log.suspended()
            && (log.hasPendingRows() || log.applied() < first.accepted());
        poll++) {
      try {
        clock.sleep(POLL_MILLIS);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new UnavailableException("the task is stopping");
      }
      WalState next = byId(queries.walStates().values()).getOrDefault(log.id(), log);
      quietPolls = log.applied() == next.accepted() ? quietPolls + 1 : 0;
      log = next;
    }
    return log;
  }

  private long commitTime(Transaction transaction) {
    return commitTimes.computeIfAbsent(
        List.of(transaction.table(), transaction.number()),
        key -> queries.commitTime(log(transaction).table(), transaction.number()));
  }

  private WalState log(Transaction transaction) {
    return Objects.requireNonNull(byId.get(transaction.table()));
  }
}
