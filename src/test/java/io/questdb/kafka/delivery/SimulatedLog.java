package io.questdb.kafka.delivery;

import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.schema.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** One history of one table: its transactions, and what they hold. */
final class SimulatedLog {
  /** The table's definition after each ALTER, by transaction. */
  final NavigableMap<Long, Table> versions = new TreeMap<>();

  private final List<Long> commitTimes = new ArrayList<>();
  private final List<Row> rows = new ArrayList<>();
  long applied;
  boolean suspended;
  private long purged;

  /** The server counts the transactions after this one, and the skipped ones among them. */
  private long countedAfter;

  private long skipped;

  private record Row(long transaction, Object content) {}

  SimulatedLog(Table table) {
    versions.put(0L, table);
  }

  /** As a server that starts on a copy of the files, up to this transaction, would find it. */
  SimulatedLog copyUpTo(long last) {
    SimulatedLog copy = new SimulatedLog(versions.get(0L));
    copy.versions.putAll(versions.headMap(last, true));
    copy.commitTimes.addAll(commitTimes.subList(0, (int) last));
    rows.stream().filter(row -> row.transaction <= last).forEach(copy.rows::add);
    copy.applied = Math.min(last, applied);
    copy.purged = Math.min(last, purged);
    copy.countedAfter = last;
    return copy;
  }

  long accepted() {
    return commitTimes.size();
  }

  Table latest() {
    return versions.lastEntry().getValue();
  }

  /** The next commit takes it in. */
  void add(Object content) {
    rows.add(new Row(accepted() + 1, content));
  }

  void commit(long millis) {
    commitTimes.add(millis);
  }

  long commitTime(long transaction) {
    return transaction > purged && transaction <= accepted()
        ? commitTimes.get((int) transaction - 1)
        : 0;
  }

  <T> List<T> contents(Class<T> type) {
    return rows.stream().map(Row::content).filter(type::isInstance).map(type::cast).toList();
  }

  /** Forgets the applied transactions but the last. */
  void purge() {
    purged = Math.max(0, applied - 1);
  }

  /**
   * Drops the rows of the next transactions, which stay in the log. Returns whether any had one.
   */
  boolean resumeSkipping(long count) {
    long first = applied + 1;
    applied += count;
    skipped += writesIn(first - 1, applied);
    suspended = false;
    return rows.removeIf(row -> row.transaction >= first && row.transaction <= applied);
  }

  WalState state(long now, boolean counts) {
    long lastWrite = accepted();
    while (lastWrite > 0 && versions.containsKey(lastWrite)) {
      lastWrite--;
    }
    return new WalState(
        latest().name(),
        latest().id(),
        accepted(),
        applied,
        suspended,
        "",
        now,
        counts && lastWrite > countedAfter
            ? new WalState.Counts(
                lastWrite, writesIn(0, accepted()), skipped + writesIn(applied, accepted()))
            : null);
  }

  private long writesIn(long after, long last) {
    long from = Math.min(last, Math.max(after, countedAfter));
    return last - from - versions.subMap(from, false, last, true).size();
  }
}
