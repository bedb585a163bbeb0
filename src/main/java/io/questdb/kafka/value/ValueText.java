package io.questdb.kafka.value;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.text.Text;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.Objects;

/** A value as text: for text columns, table names and messages. */
public final class ValueText {
  private static final JsonFactory JSON = new JsonFactory();
  private static final int MAX_PLAIN_ZEROS = 20;

  private ValueText() {}

  public static String of(Value value) {
    return switch (value.kind) {
      case NULL -> "null";
      case BOOLEAN -> value.number == 1 ? "true" : "false";
      case WHOLE -> Long.toString(value.number);
      case DOUBLE -> Objects.requireNonNullElseGet(value.spelling(), () -> fraction(value));
      case DECIMAL -> plain(value.decimal());
      case TEXT -> value.text();
      case BYTES -> Base64.getEncoder().encodeToString(value.bytes());
      case TIME -> value.time().toString();
      case OBJECT, ARRAY -> json(value);
    };
  }

  /** Shortened and on one line. */
  public static String shown(Value value) {
    return value.kind == Value.Kind.TEXT ? Text.quote(value.text()) : Text.oneLine(of(value), 100);
  }

  /** For a value that may hold excluded fields. */
  public static String content(Value value) {
    return Rejection.content(shown(value));
  }

  public static String json(Value value) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = JSON.createGenerator(text)) {
      write(json, value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString();
  }

  private static void write(JsonGenerator json, Value value) throws IOException {
    switch (value.isNull() ? Value.Kind.NULL : value.kind) {
      case OBJECT -> {
        json.writeStartObject();
        for (Value member = value.first(); member != null; member = member.next) {
          json.writeFieldName(member.name);
          write(json, member);
        }
        json.writeEndObject();
      }
      case ARRAY -> {
        json.writeStartArray();
        for (Value member = value.first(); member != null; member = member.next) {
          write(json, member);
        }
        json.writeEndArray();
      }
      case TEXT, BYTES, TIME -> json.writeString(of(value));
      case NULL -> json.writeNull();
      case DOUBLE -> json.writeRawValue(fraction(value));
      default -> json.writeRawValue(of(value));
    }
  }

  /** One spelling for each number, so that 1.50 gives the same text through every converter. */
  private static String fraction(Value value) {
    if (value.isNull()) {
      return Double.toString(value.asDouble());
    }
    try {
      String text = plain(Numbers.exact(value).stripTrailingZeros());
      return text.contains(".") || text.contains("E") ? text : text + ".0";
    } catch (TypeMismatchException outOfRange) {
      return String.valueOf(value.literal());
    }
  }

  private static String plain(BigDecimal number) {
    int zeros = Math.max(-number.scale(), number.scale() - number.precision());
    return zeros <= MAX_PLAIN_ZEROS ? number.toPlainString() : number.toString();
  }
}
