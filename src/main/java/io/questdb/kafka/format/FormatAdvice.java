package io.questdb.kafka.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.function.Supplier;

/** Sentences that name the setting which would read a message that the present ones cannot. */
public final class FormatAdvice {

  private FormatAdvice() {}

  /** For bytes that could not be read as the expected format. Empty if they show no other. */
  public static String forBytes(byte[] bytes, Guess expected) {
    if (bytes.length >= 5 && bytes[0] == 0) {
      return ByteBuffer.wrap(bytes).getInt(1) == 0
          ? " The bytes may start with Apicurio's id of eight bytes. Have the producer write"
              + " Confluent's frame, or use Apicurio's converter in place of value.format."
          : " The bytes start like a schema registry's Avro or Protobuf. Set schema.registry.url,"
              + " and value.format=avro or protobuf with the converter ByteArrayConverter.";
    }
    Guess guess = Guess.of(bytes);
    return guess == expected ? "" : guess.advice;
  }

  /** The rejection for whatever a format or its library threw on these bytes. */
  public static RuntimeException malformed(
      String format, Exception thrown, byte[] bytes, Guess expected) {
    return rejection(
        "The message is not " + format + ", which value.format asks for",
        thrown,
        () -> forBytes(bytes, expected));
  }

  /** A limit that stopped the reading is passed on as it is. */
  public static RuntimeException rejection(
      String start, Exception thrown, Supplier<String> advice) {
    if (thrown instanceof Rejection || thrown instanceof ParseLimits.NotItsTurn) {
      return (RuntimeException) thrown;
    }
    return Rejection.Cause.MALFORMED.because(
        start + ": " + Rejection.content(Text.oneLine(problem(thrown), 200)) + "." + advice.get());
  }

  private static String problem(Exception thrown) {
    return thrown instanceof JsonProcessingException jackson
        ? jackson.getOriginalMessage()
        : Objects.toString(thrown.getMessage(), "it is cut short or damaged").replace('\n', ' ');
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
