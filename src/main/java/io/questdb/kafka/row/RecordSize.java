package io.questdb.kafka.row;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.Map;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** How large a record is. Connect does not say, so all but raw values are estimated from above. */
public final class RecordSize {
  /** The objects in which Connect and the consumer wrap each record. */
  private static final int WRAPPERS = 450;

  private static final int NUMBER = 24;
  private static final int PUNCTUATION = 12;
  private static final int SCHEMA_PER_FIELD = 64;

  private RecordSize() {}

  /** The message's length, near enough for limits and quick enough for every record. */
  public static long payload(SinkRecord record) {
    return of(record, false);
  }

  /** What a record with this payload keeps on the heap: its bytes, and what was made of them. */
  public static long heap(SinkRecord record, long payload) {
    return WRAPPERS + (record.value() instanceof byte[] ? payload : 3 * payload);
  }

  /** The message's length in Kafka, allowing for escapes and indentation. */
  public static long inKafka(SinkRecord record) {
    return of(record, true);
  }

  private static long of(SinkRecord record, boolean escaped) {
    long size = whole(record.key(), escaped) + whole(record.value(), escaped);
    if (!record.headers().isEmpty()) {
      for (Header header : record.headers()) {
        size += PUNCTUATION + whole(header.key(), escaped) + whole(header.value(), escaped);
      }
    }
    return size;
  }

  private static long whole(@Nullable Object value, boolean escaped) {
    if (value instanceof byte[] bytes) {
      return bytes.length;
    } else if (value instanceof String text && escaped) {
      return Utils.utf8Length(text);
    }
    return value == null ? 0 : part(value, escaped);
  }

  private static long part(@Nullable Object value, boolean escaped) {
    long size = 0;
    if (value instanceof String text) {
      size = escaped ? text.chars().mapToLong(RecordSize::escapedLength).sum() : text.length();
    } else if (value instanceof Number) {
      size = NUMBER + (value instanceof BigDecimal decimal ? decimal.precision() : 0L);
    } else if (value instanceof Map<?, ?> map) {
      for (Map.Entry<?, ?> entry : map.entrySet()) {
        size += PUNCTUATION + part(entry.getKey(), escaped) + part(entry.getValue(), escaped);
      }
    } else if (value instanceof Collection<?> list) {
      for (Object element : list) {
        size += PUNCTUATION + part(element, escaped);
      }
    } else if (value instanceof Struct struct) {
      for (var field : struct.schema().fields()) {
        size += SCHEMA_PER_FIELD + 2L * field.name().length() + part(struct.get(field), escaped);
      }
    } else if (value instanceof byte[] bytes) {
      size = base64Length(bytes.length);
    } else {
      size = value instanceof ByteBuffer buffer ? base64Length(buffer.remaining()) : NUMBER;
    }
    return size;
  }

  private static long base64Length(int bytes) {
    return bytes * 4L / 3 + 4;
  }

  private static long escapedLength(int c) {
    if (c < ' ' || c > '~' || c == '<' || c == '>' || c == '&') {
      return 6;
    }
    return c == '"' || c == '\\' || c == '/' ? 2 : 1;
  }
}
