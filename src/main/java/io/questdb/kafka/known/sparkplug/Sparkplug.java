package io.questdb.kafka.known.sparkplug;

import static com.google.protobuf.WireFormat.FieldType.BYTES;
import static com.google.protobuf.WireFormat.FieldType.STRING;
import static com.google.protobuf.WireFormat.FieldType.UINT64;
import static io.questdb.kafka.known.proto.ProtoField.field;
import static io.questdb.kafka.known.sparkplug.SparkplugMetrics.METRICS;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.config.PayloadConfig;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.known.proto.Proto;
import io.questdb.kafka.known.proto.ProtoField;
import io.questdb.kafka.known.proto.Protos;
import io.questdb.kafka.known.row.KnownMessage;
import io.questdb.kafka.known.row.Row;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.io.IOException;
import java.util.Base64;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code sparkplug}: a row for each metric of a Sparkplug B payload, or one if it has none. */
public final class Sparkplug implements KnownMessage {
  private static final ProtoField TIMESTAMP = field(1, "timestamp", UINT64);
  private static final ProtoField SEQ = field(3, "seq", UINT64);
  private static final ProtoField UUID = field(4, "uuid", STRING);
  private static final ProtoField BODY = field(5, "body", BYTES);

  private static final String COMPRESSED = "SPBV1.0_COMPRESSED";
  private static final Pattern MQTT_TOPIC =
      Pattern.compile("spBv1\\.0/([^/]+)/([ND](?:BIRTH|DEATH|DATA|CMD))(/[^/]+(?:/[^/]+)?)$");

  private final ParseLimits limits;
  private final Protos protos;
  private final SparkplugMetrics metrics;

  public Sparkplug(ParseLimits limits, Warnings warnings) {
    this.limits = limits;
    protos = new Protos(limits, warnings);
    metrics = new SparkplugMetrics(limits);
  }

  @Override
  public void read(Value value, Message context, Consumer<Value> rows) {
    Proto outer = protos.open(value);
    Proto payload = outer.text(UUID).equals(COMPRESSED) ? unpack(outer) : outer;
    payload.expect(METRICS, TIMESTAMP, SEQ, UUID, BODY);
    protos.warnOfUnknownFields(payload, "payload", 5);
    Proto timed = payload.has(TIMESTAMP) ? payload : outer;
    Long sent =
        timed.has(TIMESTAMP) ? Long.valueOf(timed.whole(TIMESTAMP)) : context.record().timestamp();

    Row.Shared shared = shared(payload, context.key());
    payload.forEach(METRICS, metric -> rows.accept(metrics.row(metric, sent, 0).build(shared)));
    if (payload.has(BODY) || !payload.has(METRICS)) {
      rows.accept(
          new Row(limits)
              .millis("timestamp", sent)
              .text("text", Base64.getEncoder().encodeToString(payload.bytes(BODY)))
              .build(shared));
    }
  }

  private Row.Shared shared(Proto payload, Value key) {
    Row row = new Row(limits);
    Matcher topic =
        MQTT_TOPIC.matcher(
            key.kind == Value.Kind.BYTES
                ? new String(key.bytes(), UTF_8)
                : key.kind == Value.Kind.TEXT ? key.text() : "");
    if (topic.find()) {
      row.symbol("node", topic.group(1) + topic.group(3)).symbol("message_type", topic.group(2));
    }
    if (payload.has(SEQ)) {
      row.unsigned("seq", payload.whole(SEQ));
    }
    return row.text("uuid", payload.text(UUID)).share();
  }

  /** The one metric of the outer payload names the algorithm, unless it is the default. */
  private Proto unpack(Proto outer) {
    PayloadConfig.Compression[] compression = {PayloadConfig.Compression.ZLIB};
    outer.forEach(
        METRICS,
        metric -> {
          String name = metric.text(SparkplugMetrics.NAME);
          String algorithm = metric.text(SparkplugMetrics.VALUE.string());
          if (!name.equals("algorithm") || !algorithm.matches("(?i)GZIP|DEFLATE")) {
            throw new IllegalArgumentException(
                "it is compressed, and its metrics are not the algorithm GZIP or DEFLATE");
          } else if (algorithm.equalsIgnoreCase("GZIP")) {
            compression[0] = PayloadConfig.Compression.GZIP;
          }
        });
    Proto inner;
    try {
      inner = protos.open(Payloads.inflate(outer.bytes(BODY), compression[0], limits));
    } catch (IOException e) {
      throw new IllegalArgumentException("its body cannot be unpacked: " + e.getMessage(), e);
    }
    if (inner.text(UUID).equals(COMPRESSED)) {
      throw new IllegalArgumentException("it is compressed twice");
    }
    return inner;
  }
}
