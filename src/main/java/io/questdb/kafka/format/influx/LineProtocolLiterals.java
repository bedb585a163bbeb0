package io.questdb.kafka.format.influx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.io.NumberInput;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.time.EpochUnit;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.Value;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The unquoted values of line protocol. Each method gives null for bytes that are none. */
final class LineProtocolLiterals {
  private static final Pattern FLOAT =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d+)?");
  private static final Pattern INTEGER = Pattern.compile("[+-]?\\d+");
  private static final int MAX_LENGTH = 1000;

  private LineProtocolLiterals() {}

  static @Nullable Value field(byte[] bytes, int start, int end) {
    if (end == start || end - start > MAX_LENGTH) {
      return null;
    } else if (bytes[end - 1] == 'i' || bytes[end - 1] == 'u') {
      return bytes[end - 1] == 'u' && bytes[start] == '-'
          ? null
          : integer(bytes, start, end - 1, ColumnType.LONG);
    }
    Value value = shortFloat(bytes, start, end);
    if (value != null) {
      return value;
    }
    String text = new String(bytes, start, end - start, ISO_8859_1);
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "t", "true" -> Value.ofBoolean(true);
      case "f", "false" -> Value.ofBoolean(false);
      default -> {
        if (FLOAT.matcher(text).matches()) {
          yield Value.ofDouble(NumberInput.parseDouble(text, true), text);
        }
        yield Numbers.spellsNotFinite(Value.ofText(text, null))
            ? Value.ofNull()
            : timeWithUnit(bytes, start, end);
      }
    };
  }

  static @Nullable Value time(byte[] bytes, int start, int end) {
    Value count = end - start > MAX_LENGTH ? null : integer(bytes, start, end, null);
    return count != null || end == start || end - start > MAX_LENGTH
        ? count
        : timeWithUnit(bytes, start, end);
  }

  /** QuestDB's clients write times with a suffix for their unit. */
  private static @Nullable Value timeWithUnit(byte[] bytes, int start, int end) {
    EpochUnit unit =
        switch (bytes[end - 1]) {
          case 'm' -> EpochUnit.MILLIS;
          case 't' -> EpochUnit.MICROS;
          case 'n' -> EpochUnit.NANOS;
          default -> null;
        };
    Value count = integer(bytes, start, end - 1, null);
    return unit == null || count == null || count.kind != Value.Kind.WHOLE
        ? null
        : Value.ofTime(unit.toInstant(count.number, null), count.number);
  }

  private static @Nullable Value integer(
      byte[] bytes, int start, int end, @Nullable ColumnType type) {
    int first = start < end && bytes[start] == '-' ? start + 1 : start;
    long number = 0;
    int at = first;
    for (; at < end && at - first < 19 && bytes[at] >= '0' && bytes[at] <= '9'; at++) {
      number = 10 * number + (bytes[at] - '0');
    }
    // Nineteen digits that overflow a long make it negative.
    if (at == end && at > first && number >= 0) {
      return Value.ofWhole(first > start ? -number : number, type);
    }
    String text = new String(bytes, start, end - start, ISO_8859_1);
    return INTEGER.matcher(text).matches()
        ? Value.ofDecimal(new BigDecimal(text), ColumnType.LONG)
        : null;
  }

  private static @Nullable Value shortFloat(byte[] bytes, int start, int end) {
    boolean negative = bytes[start] == '-';
    long digits = 0;
    int count = 0;
    int point = -1;
    for (int at = negative ? start + 1 : start; at < end; at++) {
      if (bytes[at] >= '0' && bytes[at] <= '9' && count++ < Numbers.EXACT_DIGITS) {
        digits = 10 * digits + (bytes[at] - '0');
      } else if (bytes[at] == '.' && point < 0) {
        point = count;
      } else {
        return null;
      }
    }
    int decimals = point < 0 ? 0 : count - point;
    return count == 0
        ? null
        : Value.ofDouble(Numbers.shortDecimal(negative, digits, decimals), null);
  }
}
