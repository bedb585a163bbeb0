package io.questdb.kafka.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import org.jspecify.annotations.Nullable;

/** Sentences that name the setting which would read a message that the present ones cannot. */
public final class FormatAdvice {

  private FormatAdvice() {}

  /** Empty if the bytes are in no known format. */
  public static String forBytes(byte[] bytes) {
    return forBytes(bytes, Guess.JSON);
  }

  /** For bytes that could not be read as the expected format. */
  public static String forBytes(byte[] bytes, Guess expected) {
    if (bytes.length >= 5 && bytes[0] == 0) {
      return " The bytes start like a schema registry's Avro or Protobuf. Set value.converter to"
          + " that registry's AvroConverter or ProtobufConverter, and remove value.format.";
    }
    Guess guess = Guess.of(bytes);
    return guess == expected ? "" : guess.advice;
  }

  public static Rejection malformed(
      String format, @Nullable String problem, byte[] bytes, Guess expected) {
    return Rejection.Cause.MALFORMED.because(
        "The message is not %s, which value.format asks for: %s.%s"
            .formatted(
                format,
                Rejection.content(Text.oneLine(String.valueOf(problem), 200)),
                forBytes(bytes, expected)));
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
        : forBytes(bytes, Guess.CSV);
  }

  public static Rejection severalDocuments(String format) {
    return Rejection.Cause.BAD_SHAPE.because(
        "More "
            + format
            + " follows the end of the message. To store a row for each document, set split.field"
            + " to a single dot.");
  }
}
