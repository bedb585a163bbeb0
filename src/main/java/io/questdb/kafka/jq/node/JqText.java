package io.questdb.kafka.jq.node;

import com.fasterxml.jackson.core.io.NumberOutput;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.Locale;
import java.util.function.IntPredicate;

/** Values as jq prints them. */
public final class JqText {
  private static final int SHOWN = 14;

  /** A fraction as a message or a program wrote it. It keeps its point, as in 1.0. */
  @SuppressWarnings("serial")
  public static final class Literal extends DoubleNode {
    public Literal(double value) {
      super(value);
    }
  }

  private final StringBuilder text = new StringBuilder();
  private final IntPredicate hasRoom;

  private JqText(IntPredicate hasRoom) {
    this.hasRoom = hasRoom;
  }

  /** Text as it is, and anything else as JSON. */
  public static String of(JsonNode value, JqMeter meter) {
    return value.isTextual() ? value.textValue() : json(value, meter);
  }

  public static String json(JsonNode value, JqMeter meter) {
    JqText printer =
        new JqText(
            more -> {
              meter.make(more);
              return true;
            });
    printer.print(value);
    return printer.text.toString();
  }

  static String start(JsonNode value) {
    int[] room = {2 * SHOWN};
    JqText printer = new JqText(more -> (room[0] -= Math.min(more, 1)) >= 0);
    printer.print(value);
    return printer.text.length() > SHOWN
        ? printer.text.substring(0, SHOWN - 3) + "..."
        : printer.text.toString();
  }

  private void print(JsonNode value) {
    if (value.isTextual()) {
      quote(value.textValue());
    } else if (!value.isContainerNode()) {
      add(value.isNumber() ? number(value) : value.asText());
    } else {
      add(value.isArray() ? "[" : "{");
      Iterator<String> keys = value.fieldNames();
      String separator = "";
      for (JsonNode member : value) {
        if (!add(separator)) {
          return;
        } else if (keys.hasNext()) {
          quote(keys.next());
          add(":");
        }
        print(member);
        separator = ",";
      }
      add(value.isArray() ? "]" : "}");
    }
  }

  private void quote(String string) {
    add("\"");
    for (int i = 0; i < string.length(); i++) {
      char c = string.charAt(i);
      int named = "\"\\\b\f\n\r\t".indexOf(c);
      if (named >= 0) {
        add("\\" + "\"\\bfnrt".charAt(named));
      } else if (c < ' ' || c == 0x7f) {
        add("\\u00" + HexFormat.of().toHexDigits((byte) c));
      } else if (i % 64 != 0 || hasRoom.test(Math.min(64, string.length() - i))) {
        text.append(c);
      } else {
        return;
      }
    }
    add("\"");
  }

  private boolean add(String part) {
    boolean fits = hasRoom.test(part.length());
    text.append(fits ? part : "");
    return fits;
  }

  private static String number(JsonNode value) {
    if (!value.isDouble()) {
      return value.isBigDecimal() ? value.decimalValue().toString() : value.asText();
    } else if (Double.isNaN(value.doubleValue())) {
      return "null";
    }
    double finite = Math.max(-Double.MAX_VALUE, Math.min(value.doubleValue(), Double.MAX_VALUE));
    BigDecimal shortest = new BigDecimal(NumberOutput.toString(finite, true)).stripTrailingZeros();
    int exponent = shortest.precision() - shortest.scale() - 1;
    if (value instanceof Literal) {
      return (shortest.scale() < 1 && exponent < 17 ? shortest.setScale(1) : shortest).toString();
    } else if (exponent >= -4 && -shortest.scale() <= 15) {
      return shortest.toPlainString();
    }
    return shortest.movePointLeft(exponent).toPlainString()
        + String.format(Locale.ROOT, "e%+03d", exponent);
  }
}
