package io.questdb.kafka.metrics;

import io.questdb.kafka.catalog.CatalogQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.LogThrottle;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.TaskClock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * QuestDB acknowledges rows for a suspended table, where no query sees them. Only asking shows it.
 */
public final class WalWatch implements Runnable {
  public static final long INTERVAL_SECONDS = 5;

  private static final Logger LOG = LoggerFactory.getLogger(WalWatch.class);

  private final CatalogQueries queries;
  private final TaskMetrics metrics;
  private final TaskClock clock;
  private final Map<String, LogThrottle> suspended = new HashMap<>();

  /** The queries must be this watch's own, since it runs on its own thread. */
  public WalWatch(CatalogQueries queries, TaskMetrics metrics, TaskClock clock) {
    this.queries = queries;
    this.metrics = metrics;
    this.clock = clock;
  }

  @Override
  public void run() {
    try {
      List<String> tables = List.copyOf(metrics.tables());
      Map<String, WalState> wals = tables.isEmpty() ? Map.of() : queries.walStates();
      tables.forEach(key -> report(key, wals.get(key)));
    } catch (RuntimeException e) {
      LOG.debug("Could not read wal_tables(). If that lasts, the next write says so", e);
    }
  }

  private void report(String key, @Nullable WalState wal) {
    metrics.wal(key, wal);
    if (wal == null || !wal.suspended()) {
      if (suspended.remove(key) != null) {
        LOG.info("Table {} is no longer suspended", Text.quote(key));
      }
    } else if (suspended
        .computeIfAbsent(key, k -> new LogThrottle(Duration.ofMinutes(1)))
        .allows(clock.nanoTime())) {
      LOG.warn(
          "Table {} is suspended, with {} transactions kept but not visible to queries. QuestDB's"
              + " reason: {}. Fix that, then run: ALTER TABLE {} RESUME WAL",
          Text.quote(wal.table()),
          wal.behind(),
          wal.error().isEmpty() ? "none given" : Text.oneLine(wal.error(), 500),
          Names.sql(wal.table()));
    }
  }
}
