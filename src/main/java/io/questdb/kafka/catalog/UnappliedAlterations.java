package io.questdb.kafka.catalog;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.TaskClock;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.connect.errors.ConnectException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings a known table up to date with the ALTERs that QuestDB has accepted but not yet applied.
 * Writes obey those at once, while {@code table_columns()} shows them only after all the rows
 * before them.
 */
final class UnappliedAlterations {
  private static final Logger LOG = LoggerFactory.getLogger(UnappliedAlterations.class);
  private static final long MAX_WAIT = SECONDS.toNanos(2);

  private final CatalogQueries queries;
  private final TaskClock clock;

  UnappliedAlterations(CatalogQueries queries, TaskClock clock) {
    this.queries = queries;
    this.clock = clock;
  }

  /** The other columns are those that this task has known, and that the entry may lack. */
  void catchUp(KnownTable entry, WalState wal, Collection<Column> otherColumns) {
    long altered = queries.lastAlteration(entry.table);
    entry.searchedAt = clock.nanoTime();
    if (altered > entry.currentThrough) {
      Table table = entry.table;
      entry.table =
          awaitApplied(wal, altered)
              ? queries.describe(List.of(table)).getOrDefault(table.key(), table)
              : probe(table.plus(otherColumns));
    }
    entry.advanceTo(wal);
    entry.currentThrough = Math.max(entry.currentThrough, altered);
  }

  private boolean awaitApplied(WalState first, long transaction) {
    long start = clock.nanoTime();
    WalState wal = first;
    for (int millis = 5;
        wal != null && wal.applied() < transaction;
        millis = Math.min(2 * millis, 200)) {
      if (wal.suspended() || clock.nanoTime() - start > MAX_WAIT) {
        return false;
      }
      try {
        clock.sleep(millis);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new UnavailableException("the task is stopping");
      }
      wal = queries.walStates().get(Names.key(first.table()));
    }
    return true;
  }

  private Table probe(Table table) {
    LOG.info(
        "Table {} has an ALTER that is not applied yet, so each column is checked",
        Text.quote(table.name()));
    try {
      return table.withColumns(
          table.columns().values().stream()
              .map(column -> queries.probe(table, column))
              .filter(Objects::nonNull)
              .toList());
    } catch (ConnectException mayNotAlter) {
      LOG.warn("The columns could not be checked: {}", mayNotAlter.getMessage());
      return table;
    }
  }
}
