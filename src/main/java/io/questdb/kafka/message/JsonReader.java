package io.questdb.kafka.message;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.text.Text;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a message's raw JSON. */
final class JsonReader {
  private static final int MAX_NAME_LENGTH = 1024;

  /** A double gives back any literal of up to 15 digits. */
  private static final int LONGEST_EXACT_LITERAL = 16;

  private final ParseLimits limits;
  private JsonFactory factory = newFactory();
  private SharedParser shared = new SharedParser(factory);
  private long bytesRead;

  JsonReader(ParseLimits limits) {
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

  /** A blank message reads as null, as it does to JsonConverter. */
  Value read(byte[] json) {
    // A factory remembers each name that its parsers meet, and producers choose the names.
    if (bytesRead > Math.max(limits.maxBytes() / 64, 64 << 10)) {
      factory = newFactory();
      shared = new SharedParser(factory);
      bytesRead = 0;
    }
    bytesRead += json.length;
    Value object = readObject(json);
    return object != null ? object : readAlone(json);
  }

  /** Null for all but one valid object. A parser of its own can say where the fault is. */
  private @Nullable Value readObject(byte[] json) {
    try {
      JsonParser parser = shared.start(json);
      Value object = parser == null ? null : read(parser, parser.nextToken(), 0);
      return object != null && shared.finish() ? object : null;
    } catch (IOException e) {
      return null;
    }
  }

  private Value readAlone(byte[] json) {
    limits.reset();
    try (JsonParser parser = factory.createParser(json)) {
      JsonToken first = parser.nextToken();
      Value message = first == null ? Value.ofNull() : read(parser, first, 0);
      if (first != null && parser.nextToken() != null) {
        throw new Rejection(
            Rejection.Cause.MALFORMED,
            "More JSON follows the end of the message. Send one document per record, or an array"
                + " with split.field=.");
      }
      return message;
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      throw malformed(
          e.getOriginalMessage() + (at == null ? "" : " at byte " + at.getByteOffset()));
    } catch (IOException e) {
      throw malformed(String.valueOf(e.getMessage()));
    }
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
    return members.as(Value.Kind.OBJECT);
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
    boolean exact =
        length <= LONGEST_EXACT_LITERAL
            && Double.isFinite(value)
            && Math.abs(value) >= Double.MIN_NORMAL;
    return Value.ofDouble(value, exact ? null : parser.getText());
  }

  private static Rejection malformed(String cause) {
    return new Rejection(
        Rejection.Cause.MALFORMED,
        "The message is not valid JSON, which value.format asks for: " + Text.oneLine(cause, 300));
  }
}
