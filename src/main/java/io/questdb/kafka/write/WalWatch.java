package io.questdb.kafka.write;

import static java.util.concurrent.TimeUnit.MINUTES;

import io.questdb.kafka.config.Names;
import io.questdb.kafka.config.Text;
import io.questdb.kafka.table.Wal;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * QuestDB acknowledges rows for a suspended table, where no query sees them. Only asking shows it.
 */
final class WalWatch implements Runnable {
  static final long INTERVAL_SECONDS = 5;

  private static final Logger LOG = LoggerFactory.getLogger(WalWatch.class);

  private final Supplier<Map<String, Wal>> reader;
  private final TaskMetrics metrics;
  private final Map<String, Throttle> suspended = new HashMap<>();

  WalWatch(Supplier<Map<String, Wal>> reader, TaskMetrics metrics) {
    this.reader = reader;
    this.metrics = metrics;
  }

  @Override
  public void run() {
    try {
      Map<String, Wal> all = metrics.tables().isEmpty() ? Map.of() : reader.get();
      all.forEach(
          (key, wal) -> {
            if (metrics.tables().contains(key)) {
              report(key, wal);
            }
          });
    } catch (RuntimeException e) {
      LOG.debug("Could not read wal_tables(). If that lasts, the next write says so", e);
    }
  }

  private void report(String key, Wal wal) {
    metrics.wal(key, wal);
    if (!wal.suspended()) {
      if (suspended.remove(key) != null) {
        LOG.info("Table {} is no longer suspended", Text.quote(wal.table()));
      }
    } else if (suspended
        .computeIfAbsent(key, k -> new Throttle(MINUTES.toNanos(1)))
        .allows(System.nanoTime())) {
      LOG.warn(
          "Table {} is suspended, with {} transactions kept but not visible to queries. QuestDB's"
              + " reason: {}. Mend that, then run: ALTER TABLE {} RESUME WAL",
          Text.quote(wal.table()),
          wal.behind(),
          wal.error().isEmpty() ? "none given" : Text.oneLine(wal.error(), 500),
          Names.sql(wal.table()));
    }
  }
}
