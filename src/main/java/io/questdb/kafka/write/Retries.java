package io.questdb.kafka.write;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.config.SinkConfig;
import org.apache.kafka.connect.errors.ConnectException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The state of an outage: when to try again, when to give up, and when to say so. */
final class Retries {
  private static final Logger LOG = LoggerFactory.getLogger(Retries.class);
  private static final long FIRST_BACKOFF_MILLIS = 100;
  private static final long LOG_INTERVAL = SECONDS.toNanos(30);

  /** How often QuestDB may blame one record, in unknown words, before the task gives up. */
  private static final int MAX_BLAMES = 30;

  private final SinkConfig config;
  private final TaskMetrics metrics;
  private final Throttle log = new Throttle(LOG_INTERVAL);
  private long failures;
  private long blames;
  private long since;
  private long due;
  private boolean logged;

  Retries(SinkConfig config, TaskMetrics metrics) {
    this.config = config;
    this.metrics = metrics;
  }

  /** Nanoseconds until the next try may start. */
  long delay(long now) {
    return failures == 0 ? 0 : Math.max(0, due - now);
  }

  void failed(String reason, long now) {
    since = failures++ == 0 ? now : since;
    long maxRetries = config.delivery().maxRetries();
    if (maxRetries >= 0 && failures > maxRetries) {
      throw new ConnectException(
          "QuestDB is still unavailable after the "
              + maxRetries
              + " retries of max.retries: "
              + reason
              + "."
              + config.connection().advice());
    }
    long backoff = FIRST_BACKOFF_MILLIS << Math.min(failures - 1, 20);
    due = now + MILLISECONDS.toNanos(Math.min(backoff, config.delivery().maxBackoffMillis()));
    metrics.retries.increment();
    if (log.allows(now)) {
      logged = true;
      LOG.warn(
          "QuestDB is unavailable, for {} s so far, and the task keeps trying: {}.{}",
          NANOSECONDS.toSeconds(now - since),
          reason,
          config.connection().advice());
    }
  }

  /** Neither dead-lettering a record that may be good nor retrying a bad one for ever will do. */
  void blamed(Entry entry, String reason, long now) {
    if (++blames > MAX_BLAMES) {
      throw new ConnectException(
          "QuestDB keeps failing on the record at "
              + entry
              + ", without showing whether the record or the server is at fault: "
              + reason);
    }
    failed(reason, now);
  }

  void succeeded(long now) {
    if (logged) {
      LOG.info("QuestDB is available again after {} s", NANOSECONDS.toSeconds(now - since));
    }
    failures = 0;
    blames = 0;
    logged = false;
  }
}
