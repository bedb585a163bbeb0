package io.questdb.kafka.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableTemplate;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.connect.ConnectReader;
import io.questdb.kafka.format.connect.LogicalTypes;
import io.questdb.kafka.format.influx.LineProtocolReader;
import io.questdb.kafka.format.json.Envelope;
import io.questdb.kafka.format.json.JsonReader;
import io.questdb.kafka.jq.JqProgram;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.record.Origin;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.RepeatedKeys;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a record's key and value in the configured format, and runs jq on the result. */
public final class MessageReader {
  private static final Logger LOG = LoggerFactory.getLogger(MessageReader.class);
  private static final String MEASUREMENT = "measurement";
  private static final String TIMESTAMP = "timestamp";

  private final FieldConfig.Format format;
  private final boolean takesSeveralDocuments;
  private final boolean storesMeasurement;
  private final boolean needsKey;
  private final boolean replaying;
  private final ParseLimits limits;
  private final JsonReader json;
  private final LineProtocolReader lines;
  private final ConnectReader connect;
  private final Envelope envelope;
  private final @Nullable JqProgram jq;
  private boolean warned;

  public MessageReader(SinkConfig sink) {
    FieldConfig config = sink.fields();
    TableTemplate table = sink.routing().template();
    format = config.format();
    replaying = sink.replaying();
    takesSeveralDocuments = config.makesSeveralRows();
    storesMeasurement = !table.uses(TableTemplate.Source.MEASUREMENT);
    limits = new ParseLimits(sink.delivery().maxBufferedBytes());
    json = new JsonReader(limits);
    lines = new LineProtocolReader(limits);
    LogicalTypes types = new LogicalTypes(config.defaults());
    connect = new ConnectReader(limits, types);
    envelope = new Envelope(types);
    jq = config.jq().isEmpty() ? null : new JqProgram(config.jq(), limits);
    needsKey =
        config.includeKey()
            || table.uses(TableTemplate.Source.KEY)
            || (jq != null && jq.readsKey());
  }

  /** Empty for a tombstone, and for a record that jq leaves out. */
  public List<Message> read(SinkRecord record) {
    limits.reset();
    if (record.value() == null) {
      return List.of();
    }
    Value key = needsKey ? connect.read(record.keySchema(), record.key()) : Value.ofNull();
    Message blank = new Message(record, Origin.of(record, replaying), key, key, null, null);
    List<Message> messages = new ArrayList<>(1);
    if (format == FieldConfig.Format.INFLUX) {
      lines.read(requireBytes(record), line -> messages.add(message(blank, line)));
    } else {
      for (Value document : documents(record)) {
        Value value =
            format == FieldConfig.Format.JSON_ENVELOPE ? envelope.payload(document) : document;
        if (value.kind != Value.Kind.NULL) {
          messages.add(blank.with(value));
        }
      }
    }
    if (jq != null) {
      return transform(jq, messages);
    } else if (!warned && !messages.isEmpty()) {
      warnOfConverter(messages.get(0).value());
    }
    return messages;
  }

  private List<Value> documents(SinkRecord record) {
    byte[] bytes = format == FieldConfig.Format.CONNECT ? null : bytes(record);
    if (bytes == null) {
      return List.of(connect.read(record.valueSchema(), record.value()));
    }
    List<Value> documents = json.read(bytes);
    if (documents.size() > 1 && !takesSeveralDocuments) {
      throw new Rejection(
          Rejection.Cause.BAD_SHAPE,
          "More JSON follows the end of the message. To store a row for each document, set"
              + " split.field to a single dot.");
    }
    return documents;
  }

  private static byte @Nullable [] bytes(SinkRecord record) {
    if (record.value() instanceof byte[] bytes) {
      return bytes;
    }
    return record.value() instanceof String text ? text.getBytes(UTF_8) : null;
  }

  private static byte[] requireBytes(SinkRecord record) {
    byte[] bytes = bytes(record);
    if (bytes == null) {
      throw new Rejection(
          Rejection.Cause.MALFORMED,
          "value.format=influx needs the message's bytes. Set"
              + " value.converter=org.apache.kafka.connect.converters.ByteArrayConverter.");
    }
    return bytes;
  }

  private Message message(Message blank, LineProtocolReader.Line line) {
    Value.Members members = new Value.Members();
    if (storesMeasurement || jq != null) {
      members.add(MEASUREMENT, Value.ofText(line.measurement(), ColumnType.SYMBOL));
    }
    if (jq != null) {
      members.add(TIMESTAMP, line.time() == null ? Value.ofNull() : line.time());
    }
    members.addAll(line.tagsAndFields());
    Value value = members.as(Value.Kind.OBJECT);
    return blank.with(
        jq == null ? value : RepeatedKeys.refuseIn(value), line.measurement(), line.time());
  }

  private List<Message> transform(JqProgram program, List<Message> inputs) {
    program.startRecord();
    List<Message> outputs = new ArrayList<>(1);
    for (Message input : inputs) {
      for (Value output : program.run(input)) {
        outputs.add(
            input.measurement() == null || output.kind != Value.Kind.OBJECT
                ? input.with(output)
                : asLine(output, input));
      }
    }
    return outputs;
  }

  /** An output without a measurement or a time keeps those of its line. */
  private Message asLine(Value output, Message input) {

    Value.Members members = new Value.Members();
    for (Value member = output.first(); member != null; member = member.next) {
      if (!member.name.equals(TIMESTAMP)
          && (storesMeasurement || !member.name.equals(MEASUREMENT))) {
        members.add(member.name, member.copy());
      }
    }
    Value measurement = output.member(MEASUREMENT);
    Value time = output.member(TIMESTAMP);
    return input.with(
        members.as(Value.Kind.OBJECT),
        measurement == null || measurement.isNull()
            ? input.measurement()
            : ValueText.of(measurement),
        time == null ? input.time() : time);
  }

  private void warnOfConverter(Value value) {
    String advice = FormatAdvice.forValue(value);
    if (!advice.isEmpty()) {
      warned = true;
      LOG.warn("Check the converter settings.{}", advice);
    }
  }
}
