package io.questdb.kafka.known.row;

import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;

/** A measured number, which may be whole in one message and a fraction in the next. */
public final class Reading {
  private Reading() {}

  /** The member {@code value}, for a DOUBLE column, or {@code text} if a DOUBLE would lose it. */
  public static Value of(Value number) {
    Value reading =
        switch (number.kind) {
          case WHOLE, DECIMAL ->
              isRounded(number)
                  ? Value.ofText(ValueText.of(number), null)
                  : number.forColumnOf(ColumnType.DOUBLE);
          case DOUBLE ->
              Double.isInfinite(number.asDouble())
                  ? Value.ofText(ValueText.of(number), null)
                  : number;
          default -> number;
        };
    reading.name =
        reading.kind == Value.Kind.TEXT && number.kind != Value.Kind.TEXT ? "text" : "value";
    return reading;
  }

  private static boolean isRounded(Value number) {
    try {
      Numbers.toDouble(number);
      return false;
    } catch (TypeMismatchException e) {
      return true;
    }
  }
}
