package io.questdb.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.schema.Names;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.worker.OriginalRecord;
import java.util.Base64;
import org.apache.kafka.connect.data.Values;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.sink.SinkRecord;

/** A record's headers as text. A binary one is base64, since as text it would lose bytes. */
public final class Headers {
  private Headers() {}

  /** The last header whose name would give the same column name. */
  public static Value find(SinkRecord record, String name) {
    String wanted = Names.key(Names.column(name));
    Header last = null;
    for (Header header : record.headers()) {
      if (header.key().length() == wanted.length()
          && Names.key(Names.column(header.key())).equals(wanted)) {
        last = header;
      }
    }
    return last == null ? Value.ofNull() : value(record, last);
  }

  public static Value all(SinkRecord record) {
    Value.Members members = new Value.Members();
    for (Header header : record.headers()) {
      members.add(header.key(), value(record, header));
    }
    return members.as(Value.Kind.OBJECT);
  }

  public static String text(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return isBinary(text) ? Base64.getEncoder().encodeToString(bytes) : text;
  }

  public static Value value(SinkRecord record, Header header) {
    if (header.value() == null) {
      return Value.ofNull();
    } else if (header.value() instanceof byte[] bytes) {
      return Value.ofText(text(bytes), null);
    }
    String text = Values.convertToString(header.schema(), header.value());
    // Connect's header converters have decoded the bytes already, but the worker still has them.
    byte[] original =
        isBinary(text) || text.isEmpty() ? OriginalRecord.header(record, header.key()) : null;
    return Value.ofText(
        original != null ? text(original) : isBinary(text) ? text(text.getBytes(UTF_8)) : text,
        null);
  }

  public static boolean isBinary(String decoded) {
    return decoded
        .chars()
        .anyMatch(c -> c == '\ufffd' || (c < ' ' && c != '\t' && c != '\n' && c != '\r'));
  }
}
