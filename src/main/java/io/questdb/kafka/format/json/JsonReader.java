package io.questdb.kafka.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Guess;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.RepeatedKeys;
import io.questdb.kafka.value.Value;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a message's raw JSON. */
public final class JsonReader {
  private static final int MAX_NAME_LENGTH = 1024;

  /** A double gives back any literal of up to 15 digits. */
  private static final int LONGEST_EXACT_LITERAL = 16;

  private final ParseLimits limits;
  private JsonFactory factory = newFactory();
  private SharedParser shared = new SharedParser(factory);
  private long bytesRead;

  public JsonReader(ParseLimits limits) {
    this.limits = limits;
  }

  private static JsonFactory newFactory() {
    return JsonFactory.builder()
        .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
        .enable(JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS)
        .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
        .streamReadConstraints(
            StreamReadConstraints.builder()
                .maxNameLength(MAX_NAME_LENGTH)
                .maxStringLength(Integer.MAX_VALUE)
                .build())
        .build();
  }

  /** The message's documents, of which a blank message has none. */
  public List<Value> read(byte[] message) {
    try {
      return documents(withoutFraming(message));
    } catch (IOException e) {
      JsonLocation at = e instanceof JsonProcessingException json ? json.getLocation() : null;
      String cause =
          e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.getMessage();
      throw Rejection.Cause.MALFORMED.because(
          "The message is not valid JSON, which value.format asks for: %s%s.%s"
              .formatted(
                  Rejection.content(Text.oneLine(String.valueOf(cause), 200)),
                  at == null ? "" : " at byte " + at.getByteOffset(),
                  FormatAdvice.forBytes(message, Guess.JSON)));
    } catch (RuntimeException e) {
      throw FormatAdvice.malformed("valid JSON", e, message, Guess.JSON);
    } finally {
      forgetAfter(message.length);
    }
  }

  /** A value inside a message, and the place after its last byte. */
  record Part(Value value, int end) {}

  /** Null unless valid text, an array or an object starts there. */
  @Nullable Part readPart(byte[] message, int start, int depth) {
    if ("\"[{".indexOf(start < message.length ? message[start] : 0) < 0) {
      return null;
    }
    int length = 0;
    try (JsonParser parser = factory.createParser(message, start, message.length - start)) {
      Value value = read(parser, parser.nextToken(), depth);
      // There is no count of bytes if zeros made the parser take them for UTF-16.
      length = (int) Math.max(0, parser.currentLocation().getByteOffset());
      return length == 0 ? null : new Part(value, start + length);
    } catch (IOException e) {
      return null;
    } finally {
      forgetAfter(length == 0 ? message.length : length);
    }
  }

  public Value readOne(byte[] json) {
    List<Value> documents = read(json);
    if (documents.size() != 1) {
      throw Rejection.Cause.MALFORMED.because("The text is not one JSON document.");
    }
    return documents.get(0);
  }

  /**
   * A schema registry's serializer writes a zero and a schema id of four bytes, or Apicurio's
   * eight.
   */
  private static byte[] withoutFraming(byte[] message) {
    if (message.length > 0 && message[0] == 0) {
      for (int start : new int[] {5, 9}) {
        if (message.length > start && (message[start] == '{' || message[start] == '[')) {
          return Arrays.copyOfRange(message, start, message.length);
        }
      }
    }
    return message;
  }

  /** A factory remembers each name that its parsers meet, and the parser its last message. */
  private void forgetAfter(int length) {
    bytesRead += length;
    if (bytesRead > Math.max(limits.maxBytes() / 64, 64 << 10)) {
      factory = newFactory();
      shared = new SharedParser(factory);
      bytesRead = 0;
    }
  }

  private List<Value> documents(byte[] json) throws IOException {
    int counted = limits.counted();
    Value object = readObject(json);
    if (object != null) {
      return List.of(object);
    }
    limits.resetTo(counted);
    return readAlone(json);
  }

  /**
   * Null unless the message is exactly one valid object. The caller then reads it with a new
   * parser, whose offsets locate a fault.
   */
  private @Nullable Value readObject(byte[] json) {
    try {
      JsonParser parser = shared.start(json);
      Value object = parser == null ? null : read(parser, parser.nextToken(), 0);
      return object != null && shared.finish() ? object : null;
    } catch (IOException e) {
      return null;
    }
  }

  private List<Value> readAlone(byte[] json) throws IOException {
    List<Value> documents = new ArrayList<>(1);
    try (JsonParser parser = factory.createParser(json)) {
      for (JsonToken first = parser.nextToken(); first != null; first = parser.nextToken()) {
        documents.add(read(parser, first, 0));
      }
    }
    return documents;
  }

  private Value read(JsonParser parser, JsonToken token, int depth) throws IOException {
    limits.countValue();
    return switch (token) {
      case START_OBJECT -> object(parser, depth);
      case START_ARRAY -> array(parser, depth);
      case VALUE_STRING -> Value.ofText(parser.getText(), null);
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? Value.ofDecimal(parser.getDecimalValue(), ColumnType.LONG)
              : Value.ofWhole(parser.getLongValue(), null);
      case VALUE_NUMBER_FLOAT -> fraction(parser);
      case VALUE_TRUE -> Value.ofBoolean(true);
      case VALUE_FALSE -> Value.ofBoolean(false);
      default -> Value.ofNull();
    };
  }

  private Value object(JsonParser parser, int depth) throws IOException {
    limits.checkDepth(depth);
    Value.Members members = new Value.Members();
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      members.add(name, read(parser, parser.nextToken(), depth + 1));
    }
    return RepeatedKeys.refuseIn(members.as(Value.Kind.OBJECT));
  }

  private Value array(JsonParser parser, int depth) throws IOException {
    limits.checkDepth(depth);
    Value.Members members = new Value.Members();
    for (JsonToken t = parser.nextToken(); t != JsonToken.END_ARRAY; t = parser.nextToken()) {
      members.add("", read(parser, t, depth + 1));
    }
    return members.as(Value.Kind.ARRAY);
  }

  private static Value fraction(JsonParser parser) throws IOException {
    if (parser.isNaN()) {
      return Value.ofNull();
    }
    int length = parser.getTextLength();
    double value =
        NumberInput.parseDouble(parser.getTextCharacters(), parser.getTextOffset(), length, true);
    return Value.ofDouble(value, isExact(value, length) ? null : parser.getText());
  }

  /** Whether the double says all that its literal of this length does. */
  static boolean isExact(double value, int length) {
    return length <= LONGEST_EXACT_LITERAL
        && Double.isFinite(value)
        && Math.abs(value) >= Double.MIN_NORMAL;
  }
}
