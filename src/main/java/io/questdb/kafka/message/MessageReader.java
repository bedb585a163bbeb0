package io.questdb.kafka.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.config.FieldConfig.Format;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableTemplate;
import java.util.List;
import org.apache.kafka.connect.sink.SinkRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a record's key and value in the configured format. */
public final class MessageReader {
  private static final Logger LOG = LoggerFactory.getLogger(MessageReader.class);

  private final FieldConfig config;
  private final boolean needsKey;
  private final ParseLimits limits;
  private final JsonReader json;
  private final ConnectReader connect;
  private boolean warned;

  public MessageReader(SinkConfig sink) {
    config = sink.fields();
    needsKey = config.includeKey() || sink.routing().template().uses(TableTemplate.Source.KEY);
    limits = new ParseLimits(sink.delivery().maxBufferedBytes());
    json = new JsonReader(limits);
    connect = new ConnectReader(limits);
  }

  /** Empty for a tombstone. */
  public List<Message> read(SinkRecord record) {
    limits.reset();
    Value value = value(record);
    if (value.kind == Value.Kind.NULL) {
      return List.of();
    }
    if (!warned) {
      warnOfConverter(value);
    }
    Value key = needsKey ? connect.read(record.keySchema(), record.key()) : Value.ofNull();
    return List.of(new Message(record, key, value));
  }

  private Value value(SinkRecord record) {
    Object content = record.value();
    Value value;
    if (config.format() != Format.CONNECT && content instanceof byte[] bytes) {
      value = json.read(bytes);
    } else if (config.format() != Format.CONNECT && content instanceof String text) {
      value = json.read(text.getBytes(UTF_8));
    } else {
      value = connect.read(record.valueSchema(), content);
    }
    if (config.format() != Format.JSON_ENVELOPE || value.kind == Value.Kind.NULL) {
      return value;
    }
    Value payload = value.member("payload");
    if (payload == null) {
      throw new Rejection(
          Rejection.Cause.BAD_SHAPE,
          "The message "
              + ValueText.shown(value)
              + " has no field \"payload\". For plain JSON, set value.format=json.");
    }
    return payload;
  }

  private void warnOfConverter(Value value) {
    String advice = converterAdvice(value);
    if (!advice.isEmpty()) {
      warned = true;
      LOG.warn("Check the converter settings.{}", advice);
    }
  }

  /** Sentences to add where a value shows that the converter does not suit the messages. */
  public static String converterAdvice(Value value) {
    Value first = value.kind == Value.Kind.OBJECT ? value.first() : null;
    boolean pair = first != null && first.next != null && first.next.next == null;
    if (pair && value.member("schema") != null && value.member("payload") != null) {
      return " The value is a schema and payload envelope: set"
          + " value.converter.schemas.enable=true, or value.format=json_envelope.";
    }
    boolean unparsed =
        (value.kind == Value.Kind.TEXT && value.text().startsWith("{"))
            || (value.kind == Value.Kind.BYTES
                && value.bytes().length > 0
                && value.bytes()[0] == '{');
    return unparsed
        ? " The value is JSON that nothing has parsed: set value.format=json, or use JsonConverter"
            + " as value.converter. If one of those is set, the producer encodes its JSON twice."
        : "";
  }
}
