package io.questdb.kafka.format.registry;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.schema.RegisteredSchema;
import io.questdb.kafka.schema.SchemaId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The schemas that were used last, as readers of their frames. It is for one thread. */
final class SchemaCache<T> {
  /** By the size of the registry's answers, which is several times that of the readers. */
  private static final int MAX_BYTES = 16 << 20;

  /** So that at most 4,096 are held. */
  private static final int LEAST_BYTES = 4 << 10;

  /** An id may yet be registered, or reach a replica, so a refusal is soon asked about again. */
  private static final long REFUSAL_NANOS = SECONDS.toNanos(1);

  private final Map<SchemaId, Entry<T>> entries = new LinkedHashMap<>(16, 0.75f, true);
  private final LongSupplier nanoTime;
  private long bytes;

  private static final class Entry<T> {
    final T reader;
    final int bytes;
    final boolean isRefusal;

    /**
     * A refusal expires from its first use, so that it cannot expire before its record is tried.
     */
    @Nullable Long firstUse;

    Entry(T reader, RegisteredSchema schema) {
      this.reader = reader;
      bytes = Math.max(LEAST_BYTES, schema.size());
      isRefusal = schema instanceof RegisteredSchema.Unusable;
    }
  }

  SchemaCache(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
  }

  void put(SchemaId id, RegisteredSchema schema, T reader) {
    remove(id);
    Entry<T> entry = new Entry<>(reader, schema);
    entries.put(id, entry);
    bytes += entry.bytes;
    while (bytes > MAX_BYTES) {
      remove(entries.keySet().iterator().next());
    }
  }

  @Nullable T get(SchemaId id) {
    Entry<T> entry = entries.get(id);
    if (entry != null && entry.isRefusal) {
      long now = nanoTime.getAsLong();
      entry.firstUse = Objects.requireNonNullElse(entry.firstUse, now);
      if (now - entry.firstUse > REFUSAL_NANOS) {
        remove(id);
        return null;
      }
    }
    return entry == null ? null : entry.reader;
  }

  private void remove(SchemaId id) {
    Entry<T> entry = entries.remove(id);
    bytes -= entry == null ? 0 : entry.bytes;
  }
}
