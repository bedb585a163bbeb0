package io.questdb.kafka.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.value.Value;
import java.util.regex.Pattern;

/** Sentences that name the setting which would read a message that the present ones cannot. */
public final class FormatAdvice {
  private static final Pattern LINE_PROTOCOL =
      Pattern.compile(
          "\ufeff?(?:#.*+\\R)*+[^\\s{\\[\"](?:\\\\.|[^\\s\\\\])*+"
              + " (?:\\\\.|[^\\s=\\\\])++=[\\w\"+.-]");
  private static final int LOOKED_AT = 2000;

  private FormatAdvice() {}

  /** Empty if the bytes are in no known format. */
  public static String forBytes(byte[] bytes) {
    if (bytes.length > 1 && bytes[0] == 0x1f && bytes[1] == (byte) 0x8b) {
      return " The bytes are gzip. Have the producer send them plain, with Kafka's own"
          + " compression.type=gzip, or use a value.converter that unpacks them.";
    } else if (bytes.length >= 5 && bytes[0] == 0) {
      return " The bytes start like a schema registry's Avro or Protobuf. Set value.converter to"
          + " that registry's AvroConverter or ProtobufConverter, and remove value.format.";
    }
    return isLineProtocol(bytes)
        ? " The bytes look like InfluxDB line protocol: set value.format=influx."
        : "";
  }

  public static boolean isLineProtocol(byte[] bytes) {
    return LINE_PROTOCOL
        .matcher(new String(bytes, 0, Math.min(bytes.length, LOOKED_AT), UTF_8))
        .lookingAt();
  }

  /** Empty unless the value shows that the converter does not suit the messages. */
  public static String forValue(Value value) {
    Value first = value.kind == Value.Kind.OBJECT ? value.first() : null;
    boolean pair = first != null && first.next != null && first.next.next == null;
    if (pair && value.member("schema") != null && value.member("payload") != null) {
      return " The value is a schema and payload envelope: set value.converter.schemas.enable=true,"
          + " or value.format=json_envelope.";
    } else if (value.kind != Value.Kind.TEXT && value.kind != Value.Kind.BYTES) {
      return "";
    }
    byte[] bytes = value.kind == Value.Kind.TEXT ? value.text().getBytes(UTF_8) : value.bytes();
    return bytes.length > 0 && bytes[0] == '{'
        ? " The value is JSON that nothing has parsed: set value.format=json, or use JsonConverter"
            + " as value.converter. If one of those is set, the producer encodes its JSON twice,"
            + " which value.jq=fromjson undoes."
        : forBytes(bytes);
  }
}
