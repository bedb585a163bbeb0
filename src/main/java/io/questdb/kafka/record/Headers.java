package io.questdb.kafka.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.config.ChainConfig;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.worker.OriginalRecord;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.data.Values;
import org.apache.kafka.connect.header.Header;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.storage.SimpleHeaderConverter;
import org.jspecify.annotations.Nullable;

/**
 * Reads headers as the text that was sent, unless a transform set them or the connector names a
 * converter. A binary one is base64, since as text it would lose bytes.
 */
public final class Headers {
  private final ChainConfig chain;

  public Headers(ChainConfig chain) {
    this.chain = chain;
  }

  /** The last header whose name would give the same column name. */
  public Value find(SinkRecord record, String name) {
    String wanted = Names.key(Names.column(name));
    Header last = null;
    for (Header header : record.headers()) {
      if (header.key().length() == wanted.length()
          && Names.key(Names.column(header.key())).equals(wanted)) {
        last = header;
      }
    }
    return last == null ? Value.ofNull() : value(last, sent(record).get(last.key()));
  }

  /** Of several with one name, the last. */
  public Value all(SinkRecord record) {
    Map<String, Header> last = new LinkedHashMap<>();
    record.headers().forEach(header -> last.put(header.key(), header));
    Map<String, byte[]> sent = sent(record);
    Value.Members members = new Value.Members();
    last.forEach((name, header) -> members.add(name, value(header, sent.get(name))));
    return members.as(Value.Kind.OBJECT);
  }

  public static String text(byte[] bytes) {
    String text = new String(bytes, UTF_8);
    return isBinary(text) ? Base64.getEncoder().encodeToString(bytes) : text;
  }

  private static Map<String, byte[]> sent(SinkRecord record) {
    Map<String, byte[]> sent = new HashMap<>();
    OriginalRecord.headers(record).forEach(header -> sent.put(header.key(), header.value()));
    return sent;
  }

  private Value value(Header header, byte @Nullable [] sent) {
    if (sent != null && !chain.namesHeaderConverter() && !isSetByTransform(header, sent)) {
      return Value.ofText(text(sent), null);
    } else if (header.value() == null) {
      return Value.ofNull();
    } else if (header.value() instanceof byte[] bytes) {
      return Value.ofText(text(bytes), null);
    }
    String text = Values.convertToString(header.schema(), header.value());
    // A converter that decodes binary bytes as text loses some of them.
    boolean isDecoded = isBinary(text) || text.isEmpty();
    return Value.ofText(
        text(
            sent != null && isDecoded && !isSetByTransform(header, sent)
                ? sent
                : text.getBytes(UTF_8)),
        null);
  }

  /** Whether the header is not what Connect's default converter makes of the bytes. */
  private boolean isSetByTransform(Header header, byte[] sent) {
    if (!chain.hasTransforms()) {
      return false;
    }
    String text = new String(sent, UTF_8);
    return !text.equals(header.value())
        && !Objects.equals(
            header.value(),
            new SimpleHeaderConverter().toConnectHeader("", header.key(), sent).value());
  }

  public static boolean isBinary(String decoded) {
    return decoded
        .chars()
        .anyMatch(c -> c == '\ufffd' || (c < ' ' && c != '\t' && c != '\n' && c != '\r'));
  }
}
