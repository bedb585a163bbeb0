package io.questdb.kafka.mapping;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.config.PayloadConfig;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableTemplate;
import io.questdb.kafka.config.ValueFormat;
import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.format.avro.AvroFormat;
import io.questdb.kafka.format.binary.BytesFormat;
import io.questdb.kafka.format.binary.CborFormat;
import io.questdb.kafka.format.binary.MessagePackFormat;
import io.questdb.kafka.format.binary.ProtobufFormat;
import io.questdb.kafka.format.influx.InfluxFormat;
import io.questdb.kafka.format.json.ConverterOutput;
import io.questdb.kafka.format.json.JsonFormat;
import io.questdb.kafka.format.registry.Frames;
import io.questdb.kafka.format.text.CsvFormat;
import io.questdb.kafka.format.text.TextFormat;
import io.questdb.kafka.format.text.XmlFormat;
import io.questdb.kafka.jq.JqStages;
import io.questdb.kafka.record.Headers;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.record.Origin;
import io.questdb.kafka.schema.RegisteredSchema;
import io.questdb.kafka.schema.SchemaId;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a record's key and value in the configured format, and runs jq on the result. */
public final class MessageReader {
  private static final Logger LOG = LoggerFactory.getLogger(MessageReader.class);

  /** The direct path takes no larger message, so a miss is cheap and the heap needs no guard. */
  private static final int MAX_UNREAD_BYTES = 32 << 10;

  private final boolean needsKey;
  private final boolean isPlainJson;
  private final boolean storesTombstones;

  final ParseLimits limits;
  private final ConverterOutput converted;
  private final Headers headers;
  private final Frames frames;
  private final Format format;
  private final @Nullable JqStages jq;
  private boolean warned;

  public MessageReader(SinkConfig sink, Warnings warnings) {
    FieldConfig config = sink.fields();

    limits = new ParseLimits(sink.delivery().maxBufferedBytes());
    converted = new ConverterOutput(sink, limits);
    storesTombstones = config.storesTombstones();
    headers = new Headers(sink.chain());
    Payloads payloads = new Payloads(config.payload(), limits);
    frames = new Frames(config, payloads, limits, warnings);
    format =
        switch (config.format()) {
          case CONNECT -> converted;
          case JSON -> new JsonFormat(config, payloads, converted, limits, false);
          case JSON_ENVELOPE -> new JsonFormat(config, payloads, converted, limits, true);
          case INFLUX -> new InfluxFormat(sink, payloads, limits);
          case CSV -> new CsvFormat(config.payload(), payloads, limits);
          case TEXT -> new TextFormat(payloads);
          case XML -> new XmlFormat(config, payloads, limits);
          case MSGPACK -> new MessagePackFormat(config, payloads, limits);
          case CBOR -> new CborFormat(config, payloads, limits);
          case PROTOBUF -> frames.orElse(unframedProtobuf(config.payload(), payloads, warnings));
          case AVRO -> frames.orElse(new AvroFormat(config, payloads, limits));
        };
    jq =
        config.jq().isEmpty()
            ? null
            : new JqStages(config.jq(), limits, config.payload().decimalComma(), warnings);
    warned = config.format() == ValueFormat.TEXT;
    isPlainJson =
        config.format() == ValueFormat.JSON
            && !config.makesSeveralRows()
            && config.payload().compression() == PayloadConfig.Compression.NONE;
    needsKey =
        config.includeKey()
            || sink.routing().template().uses(TableTemplate.Source.KEY)
            || (jq != null && jq.readsKey());
  }

  private Format unframedProtobuf(PayloadConfig config, Payloads payloads, Warnings warnings) {
    if (config.isKnownProtobuf()) {
      return new BytesFormat(payloads);
    }
    return config.protobufDescriptor().isEmpty()
        ? Frames.NO_OTHER
        : new ProtobufFormat(config, payloads, limits, warnings);
  }

  List<String> attributeObjects() {
    return jq == null ? List.of() : jq.attributeObjects();
  }

  public void learn(Map<SchemaId, RegisteredSchema> schemas) {
    frames.learn(schemas);
  }

  /**
   * Empty for a tombstone that is skipped, and for a record that jq leaves out. Throws {@link
   * SchemaNeeded} for a schema that it has not learnt.
   */
  public List<Message> read(SinkRecord record) {
    try {
      return messages(record);
    } finally {
      limits.endTurn();
    }
  }

  /** Like {@link #read}, but the caller must call {@link ParseLimits#endTurn}. */
  List<Message> messages(SinkRecord record) {
    limits.reset();
    if (record.value() == null && !converted.hasEmptied(record)) {
      return storesTombstones && record.key() != null
          ? List.of(
              new Message(
                  record, Origin.of(record), headers, readKey(record), Value.ofNull(), null, null))
          : List.of();
    }
    limits.expect(record.value() instanceof byte[] bytes ? bytes.length : 0);
    Value key = key(record);
    List<Message> messages = new ArrayList<>(1);
    (record.value() == null ? converted : format)
        .read(new Message(record, Origin.of(record), headers, key, key, null, null), messages);
    if (jq != null) {
      return jq.run(messages, format);
    } else if (!warned && !messages.isEmpty()) {
      warnOfConverter(messages.get(0).value());
    }
    return messages;
  }

  /** Whether the direct path may try the record: plain JSON that gives one row. */
  boolean mayStayUnread(SinkRecord record) {
    return isPlainJson
        && record.value() instanceof byte[] bytes
        && bytes.length <= MAX_UNREAD_BYTES;
  }

  Message unread(SinkRecord record) {
    limits.reset();
    return Message.unread(record, headers, key(record));
  }

  private Value key(SinkRecord record) {
    return needsKey ? readKey(record) : Value.ofNull();
  }

  private Value readKey(SinkRecord record) {
    Value framed = frames.key(record);
    return framed != null ? framed : converted.key(record);
  }

  private void warnOfConverter(Value value) {
    String advice = FormatAdvice.forValue(value);
    if (!advice.isEmpty()) {
      warned = true;
      LOG.warn("Check the converter settings.{}", advice);
    }
  }
}
