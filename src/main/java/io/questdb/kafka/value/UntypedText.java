package io.questdb.kafka.value;

import com.fasterxml.jackson.core.io.NumberInput;
import java.math.BigInteger;
import java.util.regex.Pattern;

/** The values of formats that have only text. */
public final class UntypedText {
  private static final int MAX_NUMBER_LENGTH = 100;
  private static final int DIGITS_IN_A_LONG = 18;

  /** With a leading zero it is a code, and 12e3 is more likely an id than 12,000. */
  private static final Pattern WITH_EXPONENT =
      Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+[eE][-+]?|[eE][-+])\\d{1,3}");

  private final char mark;

  public UntypedText(boolean decimalComma) {
    mark = decimalComma ? ',' : '.';
  }

  public Value read(String text) {
    if (text.isEmpty()) {
      return Value.ofNull();
    }
    int start = text.charAt(0) == '-' ? 1 : 0;
    int point = digitsEnd(text, start);
    if (point == start
        || text.length() > MAX_NUMBER_LENGTH
        || (text.charAt(start) == '0' && point > start + 1)) {
      return Value.ofText(text, null);
    } else if (point == text.length()) {
      return point <= DIGITS_IN_A_LONG
          ? Value.ofWhole(Long.parseLong(text), null)
          : Value.ofWhole(new BigInteger(text));
    }
    int end = text.charAt(point) == mark ? digitsEnd(text, point + 1) : point;
    String literal = text.replace(mark, '.');
    boolean number =
        end == text.length()
            ? end > point + 1
            : Character.toLowerCase(text.charAt(end)) == 'e'
                && WITH_EXPONENT.matcher(literal).matches();
    return number
        ? Value.ofSpelled(NumberInput.parseDouble(literal, true), literal, text)
        : Value.ofText(text, null);
  }

  private static int digitsEnd(String text, int from) {
    int end = from;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }
}
