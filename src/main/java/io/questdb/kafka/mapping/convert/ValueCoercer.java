package io.questdb.kafka.mapping.convert;

import io.questdb.kafka.config.list.NullValues;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.time.EpochUnit;
import io.questdb.kafka.time.InvalidTimeException;
import io.questdb.kafka.value.DebeziumPlaceholder;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.Locale;

/** Converts a value to a column's type: exactly, or with a {@link TypeMismatchException}. */
public final class ValueCoercer {
  private final TimestampConverter times;

  private final NullValues nullValues;
  private final boolean hasNullNumbers;

  private final boolean decimalComma;

  public ValueCoercer(TimestampConverter times, NullValues nullValues, boolean decimalComma) {
    this.decimalComma = decimalComma;
    this.times = times;
    this.nullValues = nullValues;
    this.hasNullNumbers = !nullValues.numbers().isEmpty();
  }

  public boolean isListedAsNull(Value value) {
    if (value.kind == Value.Kind.TEXT && nullValues.hasWord(value.text())) {
      return true;
    } else if (!hasNullNumbers
        || value.kind == Value.Kind.BOOLEAN
        || value.kind == Value.Kind.TIME) {
      return false;
    }
    try {
      for (BigDecimal listed : nullValues.numbers()) {
        // Comparing doubles first spares most values their BigDecimal.
        boolean near =
            value.kind == Value.Kind.DOUBLE
                ? value.asDouble() == listed.doubleValue()
                : value.kind != Value.Kind.TEXT || value.text().indexOf(':') < 0;
        if (near && !value.hasMembers() && Numbers.exact(value).compareTo(listed) == 0) {
          return true;
        }
      }
    } catch (TypeMismatchException notANumber) {
      return false;
    }
    return false;
  }

  /** Whether the value leaves a column of this type NULL. */
  public boolean isNullIn(ColumnType type, Value value) {
    if (value.isNull()) {
      return true;
    } else if (type.isText()
        || (type.kind() == ColumnType.Kind.ARRAY && value.kind == Value.Kind.ARRAY)) {
      return false;
    } else if (type.kind() == ColumnType.Kind.CHAR && value.kind == Value.Kind.TEXT) {
      return value.text().isEmpty();
    }
    return value.isEmpty() || (type.hasNull() && meansNoValue(type, value));
  }

  private boolean meansNoValue(ColumnType type, Value value) {
    return isListedAsNull(value)
        || (type.kind() != ColumnType.Kind.GEOHASH && Numbers.spellsNotFinite(value));
  }

  /** The lowest INT and LONG are left out because QuestDB reads them as NULL. */
  public void write(
      RowWriter.CellWriter cell, ColumnType type, Value given, ServerCapabilities server) {
    Value value =
        decimalComma
                && type.isNumber()
                && given.kind == Value.Kind.TEXT
                && !meansNoValue(type, given)
            ? Numbers.withDecimalPoint(given)
            : given;
    if (!type.hasNull() && meansNoValue(type, value)) {
      throw new TypeMismatchException("it means no value, and a " + type + " has no NULL");
    }
    switch (type.kind()) {
      case SYMBOL -> cell.symbol(text(value));
      case VARCHAR, STRING -> cell.string(text(value));
      case DOUBLE -> cell.doubleValue(Numbers.toDouble(value));
      case FLOAT -> cell.doubleValue(Numbers.toFloat(value));
      case LONG -> cell.longValue(Numbers.whole(value, -Long.MAX_VALUE, Long.MAX_VALUE));
      case INT -> cell.longValue(Numbers.whole(value, -Integer.MAX_VALUE, Integer.MAX_VALUE));
      case SHORT -> cell.longValue(Numbers.whole(value, Short.MIN_VALUE, Short.MAX_VALUE));
      case BYTE -> cell.longValue(Numbers.whole(value, Byte.MIN_VALUE, Byte.MAX_VALUE));
      case BOOLEAN -> cell.booleanValue(truth(value));
      case TIMESTAMP, TIMESTAMP_NS, DATE -> writeTime(cell, type, value);
      case DECIMAL -> cell.decimal(Numbers.toDecimal(value, type));
      case ARRAY ->
          NumberArrays.write(
              cell, value, type.size(), server, element -> isNullIn(ColumnType.DOUBLE, element));
      case CHAR -> cell.string(Identifiers.character(ValueText.of(value)));
      case UUID -> cell.string(Identifiers.uuid(ValueText.of(value)));
      case IPV4 -> cell.string(Identifiers.ipv4(ValueText.of(value)));
      case GEOHASH -> cell.string(Identifiers.geohash(ValueText.of(value), type.size()));
      case LONG256 -> cell.long256(Identifiers.long256(value));
      case UNWRITABLE ->
          throw new TypeMismatchException("QuestDB's line protocol cannot write that type");
    }
  }

  /** False, with nothing written, unless the value needs no conversion and cannot mean NULL. */
  public boolean writeAsItIs(RowWriter.CellWriter cell, ColumnType type, Value value) {
    return switch (value.kind) {
      case TEXT -> writeAsItIs(cell, type, value.text());
      case DOUBLE -> writeAsItIs(cell, type, value.asDouble());
      case WHOLE -> writeAsItIs(cell, type, value.number);
      case BOOLEAN -> writeAsItIs(cell, type, value.number == 1);
      default -> false;
    };
  }

  private static boolean writeAsItIs(RowWriter.CellWriter cell, ColumnType type, String text) {
    if (!type.isText()
        || hasLoneSurrogate(text)
        || DebeziumPlaceholder.mayHaveLength(text.length())) {
      return false;
    } else if (type.kind() == ColumnType.Kind.SYMBOL) {
      cell.symbol(text);
    } else {
      cell.string(text);
    }
    return true;
  }

  /** The text must be valid UTF-8. */
  public boolean writeAsItIs(RowWriter.CellWriter cell, ColumnType type, byte[] text, int length) {
    if (!type.isText() || DebeziumPlaceholder.mayHaveLength(length)) {
      return false;
    } else if (type.kind() == ColumnType.Kind.SYMBOL) {
      cell.symbol(text, length);
    } else {
      cell.string(text, length);
    }
    return true;
  }

  public boolean writeAsItIs(RowWriter.CellWriter cell, ColumnType type, double number) {
    if (hasNullNumbers || type.kind() != ColumnType.Kind.DOUBLE || !Double.isFinite(number)) {
      return false;
    }
    cell.doubleValue(number);
    return true;
  }

  public boolean writeAsItIs(RowWriter.CellWriter cell, ColumnType type, long whole) {
    if (hasNullNumbers || type.kind() != ColumnType.Kind.LONG || whole == Long.MIN_VALUE) {
      return Numbers.isExactInDouble(whole) && writeAsItIs(cell, type, (double) whole);
    }
    cell.longValue(whole);
    return true;
  }

  public boolean writeAsItIs(RowWriter.CellWriter cell, ColumnType type, boolean truth) {
    if (hasNullNumbers || type.kind() != ColumnType.Kind.BOOLEAN) {
      return false;
    }
    cell.booleanValue(truth);
    return true;
  }

  private void writeTime(RowWriter.CellWriter cell, ColumnType type, Value value) {
    try {
      Instant time = times.ofColumn(value);
      if (type.kind() == ColumnType.Kind.DATE
          && time.get(ChronoField.NANO_OF_SECOND) % 1_000_000 != 0) {
        throw new TypeMismatchException("a DATE holds whole milliseconds");
      }
      EpochUnit unit = TimestampConverter.unitOf(type);
      cell.timestamp(unit.count(time), unit);
    } catch (InvalidTimeException e) {
      throw new TypeMismatchException(String.valueOf(e.getMessage()));
    }
  }

  private static String text(Value value) {
    String text = ValueText.of(value);
    if (hasLoneSurrogate(text)) {
      throw new TypeMismatchException(
          "the text holds half of a surrogate pair, which is no character");
    }
    return text;
  }

  private static boolean hasLoneSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return text.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE);
      }
    }
    return false;
  }

  private static boolean truth(Value value) {
    if (value.kind == Value.Kind.BOOLEAN) {
      return value.number == 1;
    }
    return switch (ValueText.of(value).strip().toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "on", "1", "1.0" -> true;
      case "false", "f", "no", "n", "off", "0", "0.0" -> false;
      default -> throw new TypeMismatchException("expected true or false");
    };
  }
}
