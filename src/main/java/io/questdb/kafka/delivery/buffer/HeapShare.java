package io.questdb.kafka.delivery.buffer;

import io.questdb.kafka.config.DeliveryConfig;
import io.questdb.kafka.text.LogThrottle;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Tasks without max.buffered.bytes share a part of the heap. A record's rows may be larger than a
 * share, so one task at a time may exceed its own.
 */
public final class HeapShare implements BufferLimit, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(HeapShare.class);
  private static final long SHARED_BYTES = Runtime.getRuntime().maxMemory() / 4;
  private static final AtomicInteger SHARING_TASKS = new AtomicInteger();
  private static final Semaphore OVERDRAFT = new Semaphore(1, true);
  private static final long OVERDRAFT_WAIT_MILLIS = 100;

  private final long maxBytes;
  private final LogThrottle waitLog = new LogThrottle(Duration.ofMinutes(1));
  private boolean shares;
  private boolean overdrawn;

  public HeapShare(DeliveryConfig config) {
    maxBytes = config.maxBufferedBytes();
    shares = config.sharesHeap();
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
      overdrawn = OVERDRAFT.tryAcquire(OVERDRAFT_WAIT_MILLIS, TimeUnit.MILLISECONDS);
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
      OVERDRAFT.release();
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
