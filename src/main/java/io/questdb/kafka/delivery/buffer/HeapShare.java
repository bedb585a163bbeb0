package io.questdb.kafka.delivery.buffer;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.text.LogThrottle;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tasks without max.buffered.bytes share a part of the heap. A record's rows may be larger than a
 * share, so one task at a time may exceed its own, until QuestDB has taken them. Each server has
 * its own turn, so that its outage holds up no other server's rows.
 */
public final class HeapShare implements BufferLimit, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HeapShare.class);
  private static final long SHARED_BYTES = Runtime.getRuntime().maxMemory() / 4;
  private static final AtomicInteger SHARING_TASKS = new AtomicInteger();
  private static final Map<Set<String>, Semaphore> OVERDRAFTS = new ConcurrentHashMap<>();
  private static final long OVERDRAFT_WAIT_MILLIS = 100;

  private final long maxBytes;
  private final Semaphore overdraft;
  private final LogThrottle waitLog = new LogThrottle(Duration.ofMinutes(1));
  private boolean shares;
  private boolean overdrawn;

  public HeapShare(SinkConfig config) {
    maxBytes = config.delivery().maxBufferedBytes();
    shares = config.delivery().sharesHeap();
    overdraft =
        OVERDRAFTS.computeIfAbsent(
            Set.copyOf(config.connection().client().addresses()), server -> new Semaphore(1, true));
    if (shares) {
      SHARING_TASKS.incrementAndGet();
    }
  }

  @Override
  public long bytes() {
    return shares ? Math.min(maxBytes, SHARED_BYTES / SHARING_TASKS.get()) : maxBytes;
  }

  @Override
  public boolean overdraw() {
    if (overdrawn || bytes() == maxBytes) {
      return true;
    }
    try {
      overdrawn = overdraft.tryAcquire(OVERDRAFT_WAIT_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    if (!overdrawn && waitLog.allows(System.nanoTime())) {
      LOG.info(
          "A large record waits until another task has sent its own, since their rows exceed a"
              + " task's share of the heap, {} bytes",
          bytes());
    }
    return overdrawn;
  }

  @Override
  public void repay() {
    if (overdrawn) {
      overdrawn = false;
      overdraft.release();
    }
  }

  @Override
  public void close() {
    repay();
    if (shares) {
      shares = false;
      SHARING_TASKS.decrementAndGet();
    }
  }
}
