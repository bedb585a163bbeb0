package io.questdb.kafka.mapping.convert;

import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.Value;
import java.util.Arrays;
import java.util.function.Predicate;

/** Regular arrays of numbers, which QuestDB stores as DOUBLE[] of any depth. */
public final class NumberArrays {

  private NumberArrays() {}

  /** How many dimensions the array has, or 0 unless it is a regular array of numbers. */
  public static int dimensions(Value array) {
    int dimensions = 0;
    for (Value level = array;
        level != null && level.kind == Value.Kind.ARRAY;
        level = level.first()) {
      dimensions++;
    }
    if (dimensions > ColumnType.MAX_DIMENSIONS) {
      return 0;
    }
    int[] shape = shape(array, dimensions);
    return shape[dimensions - 1] > 0 && isRegular(array, shape, 0) && holdsDoubles(array)
        ? dimensions
        : 0;
  }

  static void write(
      RowWriter.CellWriter cell,
      Value array,
      int dimensions,
      ServerCapabilities server,
      Predicate<Value> isNull) {
    if (!server.hasArrays()) {
      throw new TypeMismatchException("arrays need QuestDB 9.0 and protocol_version 2");
    }
    int[] shape = shape(array, dimensions);
    if (!isRegular(array, shape, 0)) {
      throw new TypeMismatchException(
          "expected a regular array of numbers with " + dimensions + " dimension(s)");
    }
    double[] elements = new double[Arrays.stream(shape).reduce(1, Math::multiplyExact)];
    copyElements(array, elements, 0, isNull);
    cell.doubleArray(shape, elements);
  }

  private static int[] shape(Value array, int dimensions) {
    int[] shape = new int[dimensions];
    Value level = array;
    for (int d = 0; d < dimensions && level != null && level.kind == Value.Kind.ARRAY; d++) {
      for (Value member = level.first(); member != null; member = member.next) {
        shape[d]++;
      }
      level = level.first();
    }
    return shape;
  }

  private static boolean isRegular(Value value, int[] shape, int depth) {
    if (depth == shape.length || value.kind != Value.Kind.ARRAY) {
      return depth == shape.length && !value.hasMembers();
    }
    int length = 0;
    for (Value member = value.first(); member != null; member = member.next, length++) {
      if (!isRegular(member, shape, depth + 1)) {
        return false;
      }
    }
    return length == shape[depth];
  }

  private static boolean holdsDoubles(Value value) {
    if (value.kind != Value.Kind.ARRAY) {
      return value.isNull()
          || (value.kind == Value.Kind.DOUBLE && Double.isFinite(value.asDouble()))
          || (value.kind == Value.Kind.WHOLE && Numbers.isExactInDouble(value.number))
          || (value.kind == Value.Kind.DECIMAL && value.decimal().precision() <= 15);
    }
    for (Value member = value.first(); member != null; member = member.next) {
      if (!holdsDoubles(member)) {
        return false;
      }
    }
    return true;
  }

  /** Returns the index after the last element. */
  private static int copyElements(
      Value array, double[] elements, int start, Predicate<Value> isNull) {
    int at = start;
    for (Value member = array.first(); member != null; member = member.next) {
      if (member.kind == Value.Kind.ARRAY) {
        at = copyElements(member, elements, at, isNull);
      } else {
        elements[at++] = isNull.test(member) ? Double.NaN : Numbers.toDouble(member);
      }
    }
    return at;
  }
}
