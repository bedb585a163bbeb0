package io.questdb.kafka.metrics;

import io.questdb.kafka.catalog.MaterializedView;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.LogThrottle;
import io.questdb.kafka.text.Text;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Polls for suspended tables and invalid views, which give no error to a write or a query. */
public final class TableWatch implements Runnable {
  public static final long INTERVAL_SECONDS = 5;
  private static final Logger LOG = LoggerFactory.getLogger(TableWatch.class);

  /** QuestDB logs each query, so an idle task makes do with the logs that its spot checks read. */
  private static final long IDLE_LOG_AGE_MILLIS = 14_500;

  private static final int IDLE_RUNS_PER_VIEW_QUERY = 6;

  private final SqlQueries queries;
  private final TaskMetrics metrics;

  /** By the lower-cased names of the tables and views that are in trouble. */
  private final Map<String, LogThrottle> warned = new HashMap<>();

  private long lastWritten = -1;
  private long idleRuns;

  /** The queries must be this watch's own, since it runs on its own thread. */
  public TableWatch(SqlQueries queries, TaskMetrics metrics) {
    this.queries = queries;
    this.metrics = metrics;
  }

  @Override
  public void run() {
    try {
      if (!metrics.tables().isEmpty()) {
        watch();
      }
    } catch (RuntimeException e) {
      LOG.debug("Could not watch the tables. If that lasts, the next write says so", e);
    }
  }

  private void watch() {
    long written = metrics.rowsWritten();
    idleRuns = written == lastWritten ? idleRuns + 1 : 0;
    lastWritten = written;
    Map<String, WalState> wals =
        idleRuns == 0
            ? readLogs()
            : metrics.logsYoungerThan(IDLE_LOG_AGE_MILLIS).orElseGet(this::readLogs);
    metrics.tables().forEach(key -> watchLog(key, wals.get(key)));
    if (idleRuns % IDLE_RUNS_PER_VIEW_QUERY == 0) {
      List<MaterializedView> views = queries.views();
      metrics.tables().forEach(key -> watchViews(key, MaterializedView.on(key, views)));
    }
  }

  private Map<String, WalState> readLogs() {
    Map<String, WalState> wals = queries.walStates();
    metrics.sawLogs(wals);
    return wals;
  }

  private void watchLog(String key, @Nullable WalState wal) {
    metrics.wal(key, wal);
    if (wal == null || !wal.suspended()) {
      if (warned.remove(key) != null) {
        LOG.info("Table {} is no longer suspended", Text.quote(key));
      }
    } else if (mayWarn(key)) {
      LOG.warn(
          "Table {} is suspended, with {} transactions kept but not visible to queries. QuestDB's"
              + " reason: {}. Fix that, then run: ALTER TABLE {} RESUME WAL",
          Text.quote(wal.table()),
          wal.behind(),
          wal.error().isEmpty() ? "none given" : Text.oneLine(wal.error(), 500),
          Names.sql(wal.table()));
    }
  }

  private void watchViews(String key, List<MaterializedView> views) {
    for (MaterializedView view : views) {
      if (!view.invalid()) {
        warned.remove(Names.key(view.name()));
      } else if (mayWarn(Names.key(view.name()))) {
        LOG.warn(
            "Materialized view {} of {} is invalid, and gets no new rows. QuestDB's reason: {}. To"
                + " bring it back with its history, run: questdb-kafka-sink rollups {} --table {}"
                + " --repair",
            Text.quote(view.name()),
            Text.quote(view.base()),
            Text.oneLine(view.reason(), 500),
            Text.shellWord(metrics.connector),
            Text.shellWord(key));
      }
    }
    metrics.invalidViews(key, views.stream().filter(MaterializedView::invalid).count());
  }

  private boolean mayWarn(String key) {
    return warned
        .computeIfAbsent(key, k -> new LogThrottle(Duration.ofMinutes(1)))
        .allows(System.nanoTime());
  }
}
