package io.questdb.kafka.value;

import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.TypeMismatchException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.Set;
import java.util.stream.DoubleStream;

/** Values as numbers: exact, or a {@link TypeMismatchException}. */
public final class Numbers {
  public static final long MAX_EXACT_IN_DOUBLE = 1L << 53;

  /** Bounds the work that a text such as 1e999999999 can cause. */
  private static final int MAX_DIGITS = 1000;

  /** As many digits, in binary. Printing millions of them would take minutes. */
  private static final int MAX_DECIMAL_BYTES = 416;

  /** Up to this many digits and their power of ten are exact doubles, so dividing rounds once. */
  public static final int EXACT_DIGITS = 15;

  private static final double[] POWERS_OF_TEN =
      DoubleStream.iterate(1, power -> power * 10).limit(EXACT_DIGITS + 1).toArray();

  private static final Set<String> NOT_FINITE =
      Set.of("nan", "inf", "+inf", "-inf", "infinity", "+infinity", "-infinity");

  private Numbers() {}

  /** Whether the value is the text of NaN or an infinity, which QuestDB defines as NULL. */
  public static boolean spellsNotFinite(Value value) {
    if (value.kind != Value.Kind.TEXT) {
      return false;
    }
    String text = value.text().strip();
    return !text.isEmpty()
        && text.length() <= "-infinity".length()
        && text.charAt(text.length() - 1) > '9'
        && NOT_FINITE.contains(text.toLowerCase(Locale.ROOT));
  }

  public static BigDecimal exact(Value value) {
    BigDecimal number =
        switch (value.kind) {
          case BOOLEAN, WHOLE, TIME -> BigDecimal.valueOf(value.number);
          case DECIMAL -> value.decimal();
          case TEXT -> parse(value.text());
          case DOUBLE -> {
            String literal = value.literal();
            yield parse(literal != null ? literal : NumberOutput.toString(value.asDouble(), true));
          }
          default -> throw new TypeMismatchException("expected a number");
        };
    if (Math.abs((long) number.scale()) > MAX_DIGITS) {
      throw new TypeMismatchException("the number is out of range");
    }
    return number;
  }

  /** From the two's complement of its digits. Throws IllegalArgumentException. */
  public static BigDecimal decimal(byte[] unscaled, int scale) {
    if (unscaled.length > MAX_DECIMAL_BYTES || Math.abs((long) scale) > MAX_DIGITS) {
      throw new IllegalArgumentException("a decimal has more than " + MAX_DIGITS + " digits");
    }
    return new BigDecimal(new BigInteger(unscaled), scale);
  }

  private static BigDecimal parse(String text) {
    if (text.length() > MAX_DIGITS) {
      throw new TypeMismatchException("expected a number of at most " + MAX_DIGITS + " digits");
    }
    try {
      return new BigDecimal(text.replace('\u00a0', ' ').strip().replace('\u2212', '-'));
    } catch (NumberFormatException e) {
      throw new TypeMismatchException(
          text.contains(",")
              ? "expected a number with no comma, since that could mark decimals or thousands. For"
                  + " decimals, set decimal.separator to a comma"
              : "expected a number");
    }
  }

  public static long whole(Value value, long min, long max) {
    try {
      long whole = value.kind == Value.Kind.WHOLE ? value.number : exact(value).longValueExact();
      if (whole >= min && whole <= max) {
        return whole;
      }
    } catch (ArithmeticException fractionOrTooLarge) {
      // Answered below, like any number out of range.
    }
    throw new TypeMismatchException("expected a whole number from " + min + " to " + max);
  }

  /** A fraction gives the nearest double. A whole number must stay what it is. */
  public static double toDouble(Value value) {
    if (value.kind == Value.Kind.DOUBLE) {
      return finite(value.asDouble());
    } else if (value.kind == Value.Kind.WHOLE && isExactInDouble(value.number)) {
      return (double) value.number;
    } else if (value.kind == Value.Kind.TEXT && isShortAndPlain(value.text())) {
      return NumberInput.parseDouble(value.text(), true);
    }
    BigDecimal exact = exact(value);
    return unchangedIfWhole(exact, NumberInput.parseDouble(exact.toString(), true));
  }

  public static double toFloat(Value value) {
    float nearest = (float) toDouble(value);
    return value.kind == Value.Kind.DOUBLE
        ? finite(nearest)
        : unchangedIfWhole(exact(value), nearest);
  }

  public static BigDecimal toDecimal(Value value, ColumnType type) {
    BigDecimal exact = exact(value);
    BigDecimal scaled = exact.setScale(type.scale(), RoundingMode.DOWN);
    if (scaled.compareTo(exact) != 0 || scaled.precision() > type.size()) {
      throw new TypeMismatchException(
          "expected at most %s digits before the point and %s after it"
              .formatted((type.size() - type.scale()), type.scale()));
    }
    return scaled;
  }

  /**
   * The nearest double to a number of at most {@link #EXACT_DIGITS} digits, given without its
   * point.
   */
  public static double shortDecimal(boolean negative, long digits, int decimals) {
    double magnitude = (double) digits / POWERS_OF_TEN[decimals];
    return negative ? -magnitude : magnitude;
  }

  public static boolean isExactInDouble(long whole) {
    return whole >= -MAX_EXACT_IN_DOUBLE && whole <= MAX_EXACT_IN_DOUBLE;
  }

  private static double unchangedIfWhole(BigDecimal exact, double nearest) {
    if (exact.scale() == 0 && new BigDecimal(finite(nearest)).compareTo(exact) != 0) {
      throw new TypeMismatchException("the whole number would be rounded");
    }
    return finite(nearest);
  }

  private static double finite(double number) {
    if (!Double.isFinite(number)) {
      throw new TypeMismatchException("the number is out of range");
    }
    return number;
  }

  /** Prices are often sent as strings, and need no BigDecimal on their way to a double. */
  private static boolean isShortAndPlain(String text) {
    if (text.length() > EXACT_DIGITS) {
      return false;
    }
    int digits = 0;
    int points = 0;
    for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9') {
        digits++;
      } else if (c != '.' || ++points > 1) {
        return false;
      }
    }
    return digits > 0;
  }

  /** For text under {@code decimal.separator=,}. */
  public static Value withDecimalPoint(Value text) {
    if (text.text().contains(".")) {
      throw new TypeMismatchException(
          "expected a number with no point, since decimal.separator is a comma");
    }
    return Value.ofText(text.text().replace(',', '.'), null);
  }
}
