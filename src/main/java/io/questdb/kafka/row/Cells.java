package io.questdb.kafka.row;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.questdb.kafka.config.ColumnType;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Writes a value as a column's type: exactly, or not at all. */
final class Cells {
  private static final int BINARY_DOUBLE = 16;

  private final Times times;

  Cells(Times times) {
    this.times = times;
  }

  /** Whether the value leaves a column of this type NULL. */
  static boolean isNullIn(ColumnType type, Value value) {
    if (value.isNull()) {
      return true;
    } else if (type.isText()
        || (type.kind() == ColumnType.Kind.ARRAY && value.kind == Value.Kind.ARRAY)) {
      return false;
    } else if (type.kind() == ColumnType.Kind.CHAR && value.kind == Value.Kind.TEXT) {
      return value.text().isEmpty();
    }
    return value.isEmpty()
        || (type.kind() != ColumnType.Kind.GEOHASH && Numbers.spellsNotFinite(value));
  }

  /** The lowest INT and LONG are left out because QuestDB reads them as NULL. */
  void write(Lines out, ColumnType type, Value value, Server server) {
    switch (type.kind()) {
      case SYMBOL -> out.word(ValueText.of(value));
      case VARCHAR, STRING -> out.string(ValueText.of(value));
      case DOUBLE -> fraction(out, Numbers.toDouble(value), server);
      case FLOAT -> fraction(out, Numbers.toFloat(value), server);
      case LONG -> whole(out, value, -Long.MAX_VALUE, Long.MAX_VALUE);
      case INT -> whole(out, value, -Integer.MAX_VALUE, Integer.MAX_VALUE);
      case SHORT -> whole(out, value, Short.MIN_VALUE, Short.MAX_VALUE);
      case BYTE -> whole(out, value, Byte.MIN_VALUE, Byte.MAX_VALUE);
      case BOOLEAN -> out.put(truth(value) ? 't' : 'f');
      case TIMESTAMP -> time(out, times.ofColumn(value), false);
      case TIMESTAMP_NS -> time(out, times.ofColumn(value), true);
      case DATE -> time(out, wholeMillis(times.ofColumn(value)), false);
      // As a string: the decimal kind corrupts a column whose type has just changed.
      case DECIMAL -> out.string(Numbers.toDecimal(value, type).toPlainString());
      case ARRAY -> NumberArrays.write(out, value, type.size(), server);
      case CHAR -> out.string(Identifiers.character(ValueText.of(value)));
      case UUID -> out.string(Identifiers.uuid(ValueText.of(value)));
      case IPV4 -> out.string(Identifiers.ipv4(ValueText.of(value)));
      case GEOHASH -> out.string(Identifiers.geohash(ValueText.of(value), type.size()));
      case LONG256 -> out.ascii(Identifiers.long256(value)).put('i');
      case UNWRITABLE -> throw new Misfit("QuestDB's line protocol cannot write that type");
    }
  }

  static void time(Lines out, Instant time, boolean nanos) {
    out.digits(Times.count(time, nanos ? 1_000_000_000 : 1_000_000)).put(nanos ? 'n' : 't');
  }

  private static void whole(Lines out, Value value, long min, long max) {
    out.digits(Numbers.whole(value, min, max)).put('i');
  }

  private static void fraction(Lines out, double number, Server server) {
    if (server.hasArrays()) {
      out.put('=').put(BINARY_DOUBLE).binaryDouble(number);
    } else {
      out.ascii(NumberOutput.toString(number, true));
    }
  }

  private static boolean truth(Value value) {
    if (value.kind == Value.Kind.BOOLEAN) {
      return value.number == 1;
    }
    return switch (ValueText.of(value).strip().toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "on", "1", "1.0" -> true;
      case "false", "f", "no", "n", "off", "0", "0.0" -> false;
      default -> throw new Misfit("expected true or false");
    };
  }

  private static Instant wholeMillis(Instant time) {
    if (time.get(ChronoField.NANO_OF_SECOND) % 1_000_000 != 0) {
      throw new Misfit("a DATE holds whole milliseconds");
    }
    return time;
  }
}
