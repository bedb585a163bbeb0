package io.questdb.kafka.cli.rebuild;

import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.time.EpochUnit;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.Value;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.function.Consumer;

/** Hands an old column's cells on as values, for a column of another type. */
record Cast(ColumnType from, Consumer<Value> out) implements RowWriter.CellWriter {
  @Override
  public void symbol(String value) {
    string(value);
  }

  @Override
  public void string(String value) {
    out.accept(Value.ofText(value, null));
  }

  @Override
  public void longValue(long value) {
    out.accept(Value.ofWhole(value, null));
  }

  /** A message's whole number is a DOUBLE by default, and as text it had no fraction. */
  @Override
  public void doubleValue(double value) {
    if (value == Math.rint(value) && Numbers.isExactInDouble((long) value)) {
      longValue((long) value);
    } else {
      out.accept(
          from.kind() == ColumnType.Kind.FLOAT
              ? Value.ofFloat((float) value)
              : Value.ofDouble(value, null));
    }
  }

  @Override
  public void booleanValue(boolean value) {
    out.accept(Value.ofBoolean(value));
  }

  @Override
  public void timestamp(long time, EpochUnit unit) {
    out.accept(Value.ofTime(unit.toInstant(time, null)));
  }

  @Override
  public void decimal(BigDecimal value) {
    out.accept(Value.ofDecimal(value, from));
  }

  @Override
  public void long256(String hex) {
    string(hex);
  }

  @Override
  public void doubleArray(int[] shape, double[] elements) {
    string(Arrays.toString(elements));
  }
}
