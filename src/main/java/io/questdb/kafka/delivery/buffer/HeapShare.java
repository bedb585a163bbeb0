package io.questdb.kafka.delivery.buffer;

import io.questdb.kafka.config.DeliveryConfig;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongSupplier;

/** How much a task may buffer now. Tasks without max.buffered.bytes share a part of the heap. */
public final class HeapShare implements LongSupplier, AutoCloseable {
  private static final long SHARED_BYTES = Runtime.getRuntime().maxMemory() / 4;
  private static final AtomicInteger SHARING_TASKS = new AtomicInteger();

  private final long maxBytes;
  private boolean shares;

  public HeapShare(DeliveryConfig config) {
    maxBytes = config.maxBufferedBytes();
    shares = config.sharesHeap();
    if (shares) {
      SHARING_TASKS.incrementAndGet();
    }
  }

  @Override
  public long getAsLong() {
    return shares ? Math.min(maxBytes, SHARED_BYTES / SHARING_TASKS.get()) : maxBytes;
  }

  @Override
  public void close() {
    if (shares) {
      shares = false;
      SHARING_TASKS.decrementAndGet();
    }
  }
}
