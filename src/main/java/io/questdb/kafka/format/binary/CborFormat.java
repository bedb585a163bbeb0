package io.questdb.kafka.format.binary;

import com.fasterxml.jackson.dataformat.cbor.CBORParser;
import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.format.Format;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.format.Guess;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.format.TextMeter;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.RepeatedKeys;
import io.questdb.kafka.value.Value;
import java.io.IOException;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** CBOR, with its tags for times, big numbers and decimal fractions. */
public final class CborFormat implements Format {
  private static final int DATE_TIME_TAG = 0;
  private static final int EPOCH_TAG = 1;

  private final CborParsers parsers = new CborParsers();
  private final Payloads payloads;
  private final ParseLimits limits;
  private final Documents documents;
  private final TextMeter meter;

  public CborFormat(FieldConfig config, Payloads payloads, ParseLimits limits) {
    this.payloads = payloads;
    this.limits = limits;
    documents = new Documents(config);
    meter = new TextMeter(limits);
  }

  @Override
  public void read(Message blank, List<Message> messages) {
    byte[] bytes = payloads.requireBinary(blank.record());
    meter.reset();
    try (CBORParser in = parsers.open(bytes)) {
      while (in.nextToken() != null) {
        documents.add(value(in, 0), blank, messages);
      }
    } catch (IOException | RuntimeException e) {
      throw FormatAdvice.malformed("CBOR", e, bytes, Guess.CBOR);
    }
  }

  private Value value(CBORParser in, int depth) throws IOException {
    limits.countValue();
    int tag = in.getCurrentTag();
    return switch (in.currentToken()) {
      case START_OBJECT -> RepeatedKeys.refuseIn(members(in, Value.Kind.OBJECT, depth));
      case START_ARRAY -> members(in, Value.Kind.ARRAY, depth);
      case VALUE_STRING ->
          tag == DATE_TIME_TAG
              ? Value.ofTime(OffsetDateTime.parse(meter.count(in.getText())).toInstant())
              : Value.ofText(meter.count(in.getText()), null);
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> tag == EPOCH_TAG ? time(number(in)) : number(in);
      case VALUE_TRUE, VALUE_FALSE -> Value.ofBoolean(in.getBooleanValue());
      case VALUE_EMBEDDED_OBJECT -> {
        if (!(in.getEmbeddedObject() instanceof byte[] bytes)) {
          throw new IOException("a simple value has no meaning in RFC 8949");
        }
        yield Value.ofBytes(meter.count(bytes));
      }
      default -> Value.ofNull();
    };
  }

  private Value number(CBORParser in) throws IOException {
    return switch (in.getNumberType()) {
      case INT, LONG -> Value.ofWhole(in.getLongValue(), null);
      case BIG_INTEGER -> {
        meter.count(in.getBigIntegerValue().toString());
        yield Value.ofWhole(in.getBigIntegerValue());
      }
      case FLOAT -> Value.ofFloat(in.getFloatValue());
      case DOUBLE -> Value.ofDouble(in.getDoubleValue(), null);
      case BIG_DECIMAL ->
          Value.ofDouble(
              in.getDecimalValue().doubleValue(), meter.count(in.getDecimalValue().toString()));
    };
  }

  private static Value time(Value seconds) {
    return Value.ofTime(
        Instant.EPOCH.plus(
            Numbers.exact(seconds)
                .movePointRight(6)
                .setScale(0, RoundingMode.HALF_EVEN)
                .longValueExact(),
            ChronoUnit.MICROS));
  }

  private Value members(CBORParser in, Value.Kind kind, int depth) throws IOException {
    limits.checkDepth(depth);
    Value.Members members = new Value.Members();
    while (!in.nextToken().isStructEnd()) {
      String name = "";
      if (kind == Value.Kind.OBJECT) {
        name = meter.count(in.currentName());
        in.nextToken();
      }
      members.add(name, value(in, depth + 1));
    }
    return members.as(kind);
  }
}
