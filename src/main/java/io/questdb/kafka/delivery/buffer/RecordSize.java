package io.questdb.kafka.delivery.buffer;

import io.questdb.kafka.worker.OriginalRecord;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** How large a record is, on the heap and in Kafka. */
public final class RecordSize {
  /** The objects in which Connect and the consumer wrap each record, and each header. */
  private static final int WRAPPERS = 400;

  private static final int HEADER = 250;

  /** The heap of a HashMap and its table, of each entry, and of other objects without content. */
  private static final int MAP = 128;

  private static final int MAP_ENTRY = 44;
  private static final int OBJECT = 40;
  private static final int NUMBER = 24;

  private RecordSize() {}

  /** What a record keeps alive: the bytes from Kafka, and what the converters made of them. */
  public static long heap(SinkRecord record) {
    long converted;
    try {
      converted = heap(record.key()) + heap(record.value());
    } catch (RuntimeException reportedWhenConverted) {
      converted = 0;
    }
    long original = OriginalRecord.size(record);
    if (record.value() instanceof byte[] bytes) {
      // ByteArrayConverter hands on the same array.
      original = Math.max(0, original - bytes.length);
    }
    return WRAPPERS
        + (long) HEADER * record.headers().size()
        + converted
        + (original < 0 ? converted / 4 : original);
  }

  private static long heap(@Nullable Object value) {
    long size = 0;
    if (value instanceof byte[] bytes) {
      size = bytes.length;
    } else if (value instanceof String text) {
      size = OBJECT + (long) text.length() * (seemsLatin1(text) ? 1 : 2);
    } else if (value instanceof Number) {
      size =
          NUMBER + (value instanceof BigDecimal decimal ? OBJECT + (long) decimal.precision() : 0);
    } else if (value instanceof Map<?, ?> map) {
      size = MAP;
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        // Parsers share the names that repeat, so a key counts for less than a value.
        size += MAP_ENTRY + heap(entry.getKey()) / 2 + heap(entry.getValue());
      }
    } else if (value instanceof Collection<?> list) {
      size = OBJECT + (long) Integer.BYTES * Math.max(list.size(), list.isEmpty() ? 0 : 10);
      for (Object element : list) {
        size += heap(element);
      }
    } else if (value instanceof Struct struct) {
      size = OBJECT;
      for (var field : struct.schema().fields()) {
        size += Integer.BYTES + heap(struct.get(field));
      }
    } else if (value != null) {
      size = NUMBER + (value instanceof ByteBuffer buffer ? (long) buffer.capacity() : 0);
    }
    return size;
  }

  private static boolean seemsLatin1(String text) {
    int length = text.length();
    return length < 16
        || (text.charAt(length / 4) | text.charAt(length / 2) | text.charAt(length - 2)) <= 0xff;
  }

  /** The message's length in Kafka: exact if the worker shows it, else an estimate. */
  public static long inKafka(SinkRecord record) {
    long size = OriginalRecord.size(record);
    return size >= 0 ? size : heap(record) * 4 / 5;
  }
}
