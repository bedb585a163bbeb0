package io.questdb.kafka.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.connect.ConnectReader;
import io.questdb.kafka.format.connect.LogicalTypes;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.worker.OriginalRecord;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * What a converter delivers. JsonConverter wraps big integers, rounds fractions, and drops repeated
 * keys and further documents, so a message that shows signs of those is read again from its bytes.
 */
public final class ConverterOutput implements Format {
  /** A factory would remember the names that it meets, and producers choose those. */
  private static final ObjectMapper LENIENT =
      new ObjectMapper(
          JsonFactory.builder()
              .enable(JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS)
              .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
              .build());

  private final ParseLimits limits;
  private final ConnectReader connect;
  private final JsonReader json;
  private final Envelope envelope;
  private final boolean takesSeveral;
  private final boolean mayBeTransformed;

  public ConverterOutput(SinkConfig config, ParseLimits limits) {
    this.limits = limits;
    connect = new ConnectReader(limits, config.fields().defaults());
    json = new JsonReader(limits);
    envelope = new Envelope(new LogicalTypes(config.fields().defaults()));
    takesSeveral = config.fields().makesSeveralRows();
    mayBeTransformed = config.chain().mayTransformValues();
  }

  @Override
  public void read(Message blank, List<Message> messages) {
    List<Value> documents = documents(blank.record());
    for (int i = 0; i < documents.size(); i++) {
      if (documents.get(i).kind != Value.Kind.NULL) {
        messages.add(blank.with(documents.get(i)));
      }
    }
  }

  /** Whether a record with no value is no tombstone, but a message that is blank or JSON's null. */
  public boolean hasEmptied(SinkRecord record) {
    byte[] sent = OriginalRecord.value(record);
    String start =
        sent == null ? null : new String(sent, 0, Math.min(sent.length, 64), UTF_8).strip();
    return start != null && (start.isEmpty() || start.startsWith("null"));
  }

  /** The record's key, with any number that JsonConverter wrapped or rounded as it was sent. */
  public Value key(SinkRecord record) {
    Value key = connect.read(record.keySchema(), record.key());
    byte[] sent =
        record.keySchema() == null && record.key() != null ? OriginalRecord.key(record) : null;
    if (sent == null) {
      return key;
    }
    JsonScan scan = new JsonScan(sent);
    try {
      return scan.mayWrap || scan.mayRound
          ? Objects.requireNonNullElse(restore(key, json.readOne(sent)), key)
          : key;
    } catch (Rejection notJson) {
      return key;
    }
  }

  List<Value> documents(SinkRecord record) {
    int before = limits.counted();
    Value converted = connect.read(record.valueSchema(), record.value());
    byte[] sent = OriginalRecord.value(record);
    boolean hasSchema = record.valueSchema() != null;
    if (sent == null || (hasSchema && !mayBeEnvelope(converted, sent))) {
      return List.of(converted);
    }
    JsonScan scan = new JsonScan(sent);
    boolean mayDiffer =
        scan.hasMore
            || scan.mayWrap
            || (!hasSchema && (scan.mayRound || scan.values > limits.counted() - before));
    if (!mayDiffer) {
      return List.of(converted);
    }
    limits.resetTo(before);
    List<Value> documents = hasSchema ? payloads(converted, sent) : asSent(converted, sent);
    if (documents.size() > 1 && !takesSeveral) {
      throw FormatAdvice.severalDocuments("JSON");
    } else if (documents.size() > 1 && mayBeTransformed) {
      throw Rejection.Cause.BAD_SHAPE.because(
          "The message has several JSON documents, and the transforms saw only the first. Send one"
              + " in each record, or use value.jq in place of the transforms.");
    }
    return documents;
  }

  private boolean mayBeEnvelope(Value converted, byte[] sent) {
    return !mayBeTransformed && converted.hasMembers() && sent.length > 0 && sent[0] == '{';
  }

  private List<Value> payloads(Value converted, byte[] sent) {
    Value first = firstDocument(sent);
    return first == null || first.member("schema") == null || first.member("payload") == null
        ? List.of(converted)
        : json.read(sent).stream().map(envelope::payload).toList();
  }

  /** The converted value alone if a transform has changed it, or another converter made it. */
  private List<Value> asSent(Value converted, byte[] sent) {
    List<Value> documents;
    try {
      documents = new ArrayList<>(json.read(sent));
    } catch (Rejection rejection) {
      Value first = firstDocument(sent);
      if (first != null && restore(converted, first) != null) {
        throw rejection;
      }
      return List.of(converted);
    }
    Value first = documents.isEmpty() ? null : restore(converted, documents.get(0));
    if (first == null) {
      return List.of(converted);
    }
    documents.set(0, first);
    return documents;
  }

  /** As JsonConverter takes it: the last of a repeated key, whatever follows. Null if not JSON. */
  private @Nullable Value firstDocument(byte[] sent) {
    int counted = limits.counted();
    try {
      limits.resetTo(0);
      return connect.read(null, LENIENT.readValue(sent, Object.class));
    } catch (IOException notJson) {
      return null;
    } finally {
      limits.resetTo(counted);
    }
  }

  /**
   * The converted value with the numbers that were sent, or null if JsonConverter would not make it
   * of that document. Its fields keep their order, as jq's rows and JSON text depend on that.
   */
  private static @Nullable Value restore(Value converted, Value sent) {
    if (converted.hasMembers()) {
      return converted.kind == sent.kind ? restoreMembers(converted, sent) : null;
    }
    boolean isSame =
        switch (converted.kind) {
          case WHOLE ->
              sent.kind == Value.Kind.DECIMAL
                  ? converted.number == sent.decimal().longValue()
                  : sent.kind == converted.kind && sent.number == converted.number;
          case DOUBLE -> sent.kind == converted.kind && sent.asDouble() == converted.asDouble();
          case TEXT -> sent.kind == converted.kind && sent.text().equals(converted.text());
          default -> sent.kind == converted.kind && sent.number == converted.number;
        };
    return isSame ? sent.copy() : null;
  }

  private static @Nullable Value restoreMembers(Value converted, Value sent) {
    boolean isObject = sent.kind == Value.Kind.OBJECT;
    Map<String, Value> byName = new HashMap<>();
    for (Value member = isObject ? sent.first() : null; member != null; member = member.next) {
      byName.put(member.name, member);
    }
    Value.Members restored = new Value.Members();
    Value inStep = sent.first();
    for (Value member = converted.first(); member != null; member = member.next) {
      Value twin = isObject ? byName.get(member.name) : inStep;
      Value exact = twin == null ? null : restore(member, twin);
      if (exact == null || inStep == null) {
        return null;
      }
      restored.add(member.name, exact);
      inStep = inStep.next;
    }
    return inStep == null ? restored.as(sent.kind) : null;
  }
}
