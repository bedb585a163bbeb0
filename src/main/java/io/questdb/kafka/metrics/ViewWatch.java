package io.questdb.kafka.metrics;

import io.questdb.kafka.catalog.MaterializedView;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.LogThrottle;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.TaskClock;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An invalid materialized view still answers queries, but with no row since it became so. */
public final class ViewWatch implements Runnable {
  private static final Logger LOG = LoggerFactory.getLogger(ViewWatch.class);

  private final SqlQueries queries;
  private final TaskMetrics metrics;
  private final TaskClock clock;
  private final Map<String, LogThrottle> warned = new HashMap<>();

  /** The queries must belong to the thread that runs this. */
  public ViewWatch(SqlQueries queries, TaskMetrics metrics, TaskClock clock) {
    this.queries = queries;
    this.metrics = metrics;
    this.clock = clock;
  }

  @Override
  public void run() {
    try {
      Map<String, MaterializedView> views = new HashMap<>();
      if (!metrics.tables().isEmpty()) {
        queries.views().forEach(view -> views.put(Names.key(view.name()), view));
      }
      Map<String, Integer> invalid = new HashMap<>();
      for (MaterializedView view : views.values()) {
        if (!view.invalid()) {
          warned.remove(view.name());
        } else if (metrics.tables().contains(tableOf(view, views))) {
          invalid.merge(tableOf(view, views), 1, Integer::sum);
          warn(view);
        }
      }
      metrics.invalidViews(invalid);
    } catch (RuntimeException e) {
      LOG.debug("Could not read materialized_views()", e);
    }
  }

  /** The lower-cased name of the table under the view and any views between. */
  private static String tableOf(MaterializedView view, Map<String, MaterializedView> views) {
    String base = Names.key(view.base());
    for (int depth = 0; views.containsKey(base) && depth < views.size(); depth++) {
      base = Names.key(views.get(base).base());
    }
    return base;
  }

  private void warn(MaterializedView view) {
    if (warned
        .computeIfAbsent(view.name(), name -> new LogThrottle(Duration.ofMinutes(1)))
        .allows(clock.nanoTime())) {
      LOG.warn(
          "Materialized view {} of {} is invalid, and gets no new rows. QuestDB's reason: {}. Copy"
              + " out any history that its base no longer has, which a rebuild discards, then run:"
              + " REFRESH MATERIALIZED VIEW {} FULL",
          Text.quote(view.name()),
          Text.quote(view.base()),
          Text.oneLine(view.reason(), 500),
          Names.sql(view.name()));
    }
  }
}
