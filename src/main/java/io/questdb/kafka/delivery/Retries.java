package io.questdb.kafka.delivery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.metrics.TaskMetrics;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.text.LogThrottle;
import io.questdb.kafka.time.TaskClock;
import java.time.Duration;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The state of an outage: when to try again, when to give up, and when to say so. */
final class Retries {
  private static final Logger LOG = LoggerFactory.getLogger(Retries.class);
  private static final long FIRST_BACKOFF_MILLIS = 100;

  /**
   * The most retries of an error that may be permanent, and the most table changes in a row before
   * the task backs off.
   */
  private static final int MAX_UNEXPLAINED = 10;

  private final SinkConfig config;
  private final TaskMetrics metrics;
  private final TaskClock clock;
  private final LogThrottle log = new LogThrottle(Duration.ofSeconds(25));
  private long failures;
  private long unexplained;
  private long tableChanges;
  private long since;
  private long due;

  /** The server whose outage has been logged, if any. */
  private @Nullable String logged;

  Retries(SinkConfig config, TaskMetrics metrics, TaskClock clock) {
    this.config = config;
    this.metrics = metrics;
    this.clock = clock;
  }

  /** Nanoseconds until the next try may start. */
  long delay() {
    return failures == 0 ? 0 : Math.max(0, due - clock.nanoTime());
  }

  void failed(UnavailableException outage) {
    String server = outage.isRegistry() ? "The schema registry" : "QuestDB";
    String reason =
        outage.getMessage() + "." + (outage.isRegistry() ? "" : config.connection().advice());
    long maxRetries = config.delivery().maxRetries();
    if (outage.mayBePermanent() && ++unexplained > MAX_UNEXPLAINED) {
      throw new ConnectException(
          "QuestDB keeps giving an error that does not look like an outage: " + reason);
    } else if (maxRetries >= 0 && failures >= maxRetries) {
      throw new ConnectException(
          server
              + " is still unavailable after the "
              + maxRetries
              + " retries of max.retries: "
              + reason);
    }
    backOff();
    if (log.allows(clock.nanoTime())) {
      logged = server;
      LOG.warn(
          "{} is unavailable, for {} s so far, and the task keeps trying: {}",
          server,
          NANOSECONDS.toSeconds(clock.nanoTime() - since),
          reason);
    }
  }

  void backOff() {
    long now = clock.nanoTime();
    since = failures++ == 0 ? now : since;
    long backoff = FIRST_BACKOFF_MILLIS << Math.min(failures - 1, 20);
    due = now + MILLISECONDS.toNanos(Math.min(backoff, config.delivery().maxBackoffMillis()));
    metrics.retries.increment();
  }

  void tablesChanged() {
    if (++tableChanges > MAX_UNEXPLAINED) {
      failed(new UnavailableException("a table changes each time before its rows can be sent"));
    }
  }

  void succeeded() {
    if (logged != null) {
      LOG.info(
          "{} is available again after {} s",
          logged,
          NANOSECONDS.toSeconds(clock.nanoTime() - since));
    }
    failures = 0;
    unexplained = 0;
    tableChanges = 0;
    logged = null;
  }
}
