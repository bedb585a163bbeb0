package io.questdb.kafka.delivery;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.delivery.offset.Rewinds;
import io.questdb.kafka.text.LogThrottle;
import io.questdb.kafka.time.TaskClock;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.ConnectException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Over TCP, QuestDB answers a bad row by hanging up, and only the second write after that fails.
 * This notices it, says so, and goes back to the last commit.
 */
final class TcpRecovery {
  private static final Logger LOG = LoggerFactory.getLogger(TcpRecovery.class);

  /**
   * The limit if max.retries is not set. A bad row breaks the connection each time that it is sent.
   */
  private static final int MAX_REWINDS_PER_COMMIT = 3;

  private static final int PROBES = 2;
  private static final long PROBE_INTERVAL = MILLISECONDS.toNanos(300);

  /** A busy connection is never probed. One that has lasted this long has shown that it works. */
  private static final long PROVEN_AFTER = SECONDS.toNanos(10);

  private final long maxRetries;
  private final Rewinds rewinds;
  private final TaskClock clock;
  private final LogThrottle log = new LogThrottle(Duration.ofSeconds(10));
  private Map<TopicPartition, Long> lastCommit = Map.of();
  private int rewindsSinceCommit;
  private int breaksInARow;
  private int writes;
  private long firstWrite;
  private int probesLeft;
  private long probeAt;

  TcpRecovery(SinkConfig config, Rewinds rewinds, TaskClock clock) {

    this.maxRetries = config.delivery().maxRetries();
    this.rewinds = rewinds;
    this.clock = clock;
  }

  /** Takes in the offsets that the task has just called safe. */
  void committed(Map<TopicPartition, Long> safe) {
    rewindsSinceCommit = safe.equals(lastCommit) ? rewindsSinceCommit : 0;
    lastCommit = safe;
  }

  void sent() {
    long now = clock.nanoTime();
    firstWrite = writes++ == 0 ? now : firstWrite;
    breaksInARow = writes > PROBES && now - firstWrite > PROVEN_AFTER ? 0 : breaksInARow;
    probesLeft = PROBES;
    probeAt = now + PROBE_INTERVAL;
  }

  /** Nanoseconds until an empty line should test the connection, or -1 for never. */
  long timeUntilProbe() {
    return probesLeft == 0 ? -1 : Math.max(0, probeAt - clock.nanoTime());
  }

  void probed() {
    breaksInARow = --probesLeft == 0 ? 0 : breaksInARow;
    probeAt = clock.nanoTime() + PROBE_INTERVAL;
  }

  void connectionBroke(String reason) {
    String story =
        "QuestDB closed the connection ("
            + reason
            + "). It does that when it stops, and at a row that it refuses, which only its own log"
            + " shows. Rows may be lost. With an http:: client string, a bad row is named and costs"
            + " no others.";
    writes = 0;
    probesLeft = 0;
    boolean givesUp = maxRetries >= 0 && ++breaksInARow > maxRetries;
    if (maxRetries >= 0 || rewindsSinceCommit++ < MAX_REWINDS_PER_COMMIT) {
      rewinds.toLastCommit();
    }
    if (givesUp) {
      throw new ConnectException(
          "The " + maxRetries + " retries of max.retries are used up. " + story);
    } else if (log.allows(clock.nanoTime())) {
      LOG.warn("{}", story);
    }
  }
}
