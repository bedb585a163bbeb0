package io.questdb.kafka.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.config.FieldConfig.Format;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableTemplate;
import io.questdb.kafka.config.Text;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a record's key and value in the configured format, and finds the array to split. */
final class MessageReader {
  private static final Logger LOG = LoggerFactory.getLogger(MessageReader.class);

  private final FieldConfig config;
  private final boolean needsKey;
  private final Budget budget;
  private final JsonReader json;
  private final ConnectReader connect;
  private boolean warned;

  MessageReader(SinkConfig sink) {
    config = sink.fields();
    needsKey = config.includeKey() || sink.tables().template().uses(TableTemplate.Source.KEY);
    budget = new Budget(sink.delivery().maxBufferedBytes());
    json = new JsonReader(budget);
    connect = new ConnectReader(budget);
  }

  /** Null for a tombstone. */
  @Nullable Message read(SinkRecord record, Fields fields) {
    budget.reset();
    Value value = value(record);
    if (value.kind == Value.Kind.NULL) {
      return null;
    }
    if (!warned) {
      warnOfConverter(value);
    }
    Value key = needsKey ? connect.read(record.keySchema(), record.key()) : Value.ofNull();
    return new Message(record, key, value, split(value, fields));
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
          "The message "
              + ValueText.shown(value)
              + " has no field \"payload\". For plain JSON, set value.format=json.");
    }
    return payload;
  }

  private @Nullable Value split(Value value, Fields fields) {
    String name = config.splitField();
    if (name.isEmpty()) {
      Value first = value.kind == Value.Kind.ARRAY ? value.first() : null;
      if (first != null && first.kind == Value.Kind.OBJECT) {
        throw new Rejection(
            "The message is an array of objects, "
                + ValueText.shown(value)
                + ". To store a row for each, set split.field to a single dot.");
      }
      return null;
    }
    Value array = name.equals(".") ? value : Fields.find(value, fields.value, name);
    if (array == null || array.kind != Value.Kind.ARRAY || !holdsObjects(array)) {
      throw new Rejection(
          "split.field names "
              + Text.quote(name)
              + ", which is "
              + (array == null ? "missing" : ValueText.shown(array))
              + ": expected an array of one or more objects.");
    }
    return array;
  }

  private static boolean holdsObjects(Value array) {
    for (Value element = array.first(); element != null; element = element.next) {
      if (element.kind != Value.Kind.OBJECT) {
        return false;
      }
    }
    return array.first() != null;
  }

  private void warnOfConverter(Value value) {
    String advice = converterAdvice(value);
    if (!advice.isEmpty()) {
      warned = true;
      LOG.warn("Check the converter settings.{}", advice);
    }
  }

  /** Sentences to add where a value shows that the converter does not suit the messages. */
  static String converterAdvice(Value value) {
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
