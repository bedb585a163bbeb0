package io.questdb.kafka.message;

import io.questdb.kafka.schema.Names;
import java.nio.charset.StandardCharsets;
import org.apache.kafka.connect.data.Values;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.sink.SinkRecord;

/** A record with its key and value read. */
public record Message(SinkRecord record, Value key, Value value) {
  /** The last header whose name would give the same column name, as text. */
  public Value header(String name) {
    String wanted = Names.key(Names.column(name));
    Header last = null;
    for (Header header : record.headers()) {
      if (header.key().length() == wanted.length()
          && Names.key(Names.column(header.key())).equals(wanted)) {
        last = header;
      }
    }
    if (last == null || last.value() == null) {
      return Value.ofNull();
    }
    return Value.ofText(
        last.value() instanceof byte[] bytes
            ? new String(bytes, StandardCharsets.UTF_8)
            : Values.convertToString(last.schema(), last.value()),
        null);
  }
}
