package io.questdb.kafka.worker;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * The bytes that a record was converted from. Connect keeps them for the dead letter queue, in a
 * class of its runtime that plugins cannot be compiled against.
 */
public final class OriginalRecord {
  private static final String WORKERS_RECORD =
      "org.apache.kafka.connect.runtime.InternalSinkRecord";

  /** A constant, so that the JIT compiler inlines it. Null on an unknown worker. */
  private static final @Nullable MethodHandle ACCESSOR =
      // Kafka 3.6 has the first form, and later versions the second.
      chain("originalRecord").or(() -> chain("context", "original")).orElse(null);

  private OriginalRecord() {}

  /** For code that runs the converters itself: the record as a worker would hand it to a task. */
  public static SinkRecord attach(SinkRecord converted, ConsumerRecord<?, ?> original) {
    return new Attached(converted, original);
  }

  private static final class Attached extends SinkRecord {
    private final ConsumerRecord<?, ?> original;

    Attached(SinkRecord record, ConsumerRecord<?, ?> original) {
      super(
          record.topic(),
          record.kafkaPartition(),
          record.keySchema(),
          record.key(),
          record.valueSchema(),
          record.value(),
          record.kafkaOffset(),
          record.timestamp(),
          record.timestampType(),
          record.headers(),
          original.topic(),
          original.partition(),
          original.offset());
      this.original = original;
    }
  }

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

  /** Null for a tombstone, and if the worker does not show it. */
  public static byte @Nullable [] value(SinkRecord record) {
    ConsumerRecord<?, ?> original = of(record);
    return original != null && original.value() instanceof byte[] bytes ? bytes : null;
  }

  public static byte @Nullable [] key(SinkRecord record) {
    ConsumerRecord<?, ?> original = of(record);
    return original != null && original.key() instanceof byte[] bytes ? bytes : null;
  }

  public static Iterable<Header> headers(SinkRecord record) {
    ConsumerRecord<?, ?> original = of(record);
    return original == null ? List.of() : original.headers();
  }

  static @Nullable ConsumerRecord<?, ?> of(SinkRecord record) {
    if (record instanceof Attached attached) {
      return attached.original;
    }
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
