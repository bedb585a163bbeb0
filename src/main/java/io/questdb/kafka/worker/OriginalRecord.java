package io.questdb.kafka.worker;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that a record was converted from. Connect keeps them for the dead letter queue, in a
 * class of its runtime that plugins cannot be compiled against.
 */
public final class OriginalRecord {
  private static final String WORKERS_RECORD =
      "org.apache.kafka.connect.runtime.InternalSinkRecord";

  /** A constant, so that calling it costs no more than the getters. Null on an unknown worker. */
  private static final @Nullable MethodHandle ACCESSOR =
      // Kafka 3.6 has the first form, and later versions the second.
      chain("originalRecord").or(() -> chain("context", "original")).orElse(null);

  private OriginalRecord() {}

  static boolean isShown() {
    return ACCESSOR != null;
  }

  /** Negative if the worker does not show it. */
  public static long size(SinkRecord record) {
    ConsumerRecord<?, ?> original = of(record);
    if (original == null) {
      return -1;
    }
    long size =
        Math.max(0, original.serializedKeySize())
            + (long) Math.max(0, original.serializedValueSize());
    if (!record.headers().isEmpty()) {
      for (var header : original.headers()) {
        size += header.key().length() + (header.value() == null ? 0L : header.value().length);
      }
    }
    return size;
  }

  public static byte @Nullable [] header(SinkRecord record, String name) {
    ConsumerRecord<?, ?> original = of(record);
    var header = original == null ? null : original.headers().lastHeader(name);
    return header == null ? null : header.value();
  }

  private static @Nullable ConsumerRecord<?, ?> of(SinkRecord record) {
    try {
      return ACCESSOR != null
              && record.getClass().getName().equals(WORKERS_RECORD)
              && (Object) ACCESSOR.invokeExact(record) instanceof ConsumerRecord<?, ?> original
          ? original
          : null;
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable checked) {
      throw new IllegalStateException(checked);
    }
  }

  private static Optional<MethodHandle> chain(String... getters) {
    try {
      MethodHandle chain =
          MethodHandles.identity(
              Class.forName(WORKERS_RECORD, false, SinkRecord.class.getClassLoader()));
      for (String getter : getters) {
        MethodHandle next =
            MethodHandles.publicLookup().unreflect(chain.type().returnType().getMethod(getter));
        chain = MethodHandles.filterReturnValue(chain, next);
      }
      return Optional.of(chain.asType(MethodType.methodType(Object.class, SinkRecord.class)));
    } catch (ReflectiveOperationException | LinkageError absent) {
      return Optional.empty();
    }
  }
}
