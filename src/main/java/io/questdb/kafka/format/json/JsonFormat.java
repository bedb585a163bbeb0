package io.questdb.kafka.format.json;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.format.connect.LogicalTypes;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.util.List;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** JSON documents. One that a converter has parsed already is taken as it is. */
public final class JsonFormat implements Format {
  private final Payloads payloads;
  private final ConverterOutput converted;
  private final JsonReader json;
  private final boolean takesSeveral;
  private final @Nullable Envelope envelope;

  public JsonFormat(
      FieldConfig config,
      Payloads payloads,
      ConverterOutput converted,
      ParseLimits limits,
      boolean inEnvelope) {
    this.payloads = payloads;
    this.converted = converted;
    json = new JsonReader(limits);
    takesSeveral = config.makesSeveralRows();
    envelope = inEnvelope ? new Envelope(new LogicalTypes(config.defaults())) : null;
  }

  @Override
  public void read(Message blank, List<Message> messages) {
    SinkRecord record = blank.record();
    byte[] bytes = payloads.of(record);
    List<Value> documents = bytes == null ? converted.documents(record) : json.read(bytes);
    if (documents.size() > 1 && !takesSeveral) {
      throw FormatAdvice.severalDocuments("JSON");
    }
    for (Value document : documents) {
      Value value = envelope == null ? document : envelope.payload(document);
      if (value.kind != Value.Kind.NULL) {
        messages.add(blank.with(value));
      }
    }
  }
}
