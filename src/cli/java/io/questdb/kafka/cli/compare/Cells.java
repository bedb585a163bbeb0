package io.questdb.kafka.cli.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.time.EpochUnit;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One row's cells as bytes that are equal exactly if QuestDB holds the same values. Both the rows
 * that records give and those that a query gives are put in this form.
 */
public final class Cells {
  /** A cell is its column's number, one of these, its length and its value. */
  private static final int HEADER = Short.BYTES + 1 + Integer.BYTES;

  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> keys = new ArrayList<>();
  private ByteBuffer buffer = ByteBuffer.allocate(1024);
  private ByteBuffer scratch = ByteBuffer.allocate(1024);

  /** The columns that the open row has a value for, false and 0 included. */
  public final BitSet filled = new BitSet();

  /** For each cell of the open row: its column's number, and where it starts. */
  private long[] places = new long[64];

  private int count;

  /** Gives a column its number, which is the same in every table. */
  public int number(String columnKey) {
    return numbers.computeIfAbsent(
        columnKey,
        key -> {
          keys.add(key);
          if (keys.size() > Character.MAX_VALUE) {
            throw new CliException(
                "The tables have too many different columns for one run. Pick one with --table");
          }
          return keys.size() - 1;
        });
  }

  public String key(int number) {
    return keys.get(number);
  }

  public void clear() {
    buffer.clear();
    filled.clear();
    count = 0;
  }

  public int size() {
    return buffer.position();
  }

  /** An empty buffer of at least this size, which the next call reuses. */
  ByteBuffer scratch(int bytes) {
    scratch = scratch.capacity() >= bytes ? scratch.clear() : ByteBuffer.allocate(2 * bytes);
    return scratch;
  }

  /** Appends the open row's cells in these columns, in a fixed order. */
  public void copyTo(ByteBuffer out, IntPredicate columns) {
    Arrays.sort(places, 0, count);
    for (int i = 0; i < count; i++) {
      int start = (int) places[i];
      if (columns.test((int) (places[i] >>> 32))) {
        out.put(buffer.array(), start, HEADER + buffer.getInt(start + 3));
      }
    }
  }

  /** Of the open row's cells in these columns. */
  public long hash(IntPredicate columns) {
    byte[] bytes = new byte[size()];
    ByteBuffer out = ByteBuffer.wrap(bytes);
    copyTo(out, columns);
    return hash(bytes, 0, out.position());
  }

  static long hash(byte[] bytes, int from, int to) {
    long hash = 1;
    for (int i = from; i < to; i++) {
      hash = Long.rotateLeft((hash ^ bytes[i]) * 0x9e3779b97f4a7c15L, 31);
    }
    return hash;
  }

  /** The open row's whole number, or time in milliseconds, in this column. Negative for none. */
  public long count(int column) {
    int start = find(column);
    return switch (start < 0 ? ' ' : (char) buffer.get(start + Short.BYTES)) {
      case 'l' -> buffer.getLong(start + HEADER);
      case 'u' -> buffer.getLong(start + HEADER) / 1000;
      case 'n' -> buffer.getLong(start + HEADER) / 1_000_000;
      default -> -1;
    };
  }

  public @Nullable String text(int column) {
    int start = find(column);
    return start < 0
        ? null
        : new String(buffer.array(), start + HEADER, buffer.getInt(start + 3), UTF_8);
  }

  boolean isSymbol(int column) {
    int start = find(column);
    return start >= 0 && buffer.get(start + Short.BYTES) == 'y';
  }

  private int find(int column) {
    for (int i = 0; i < count; i++) {
      if (places[i] >>> 32 == column) {
        return (int) places[i];
      }
    }
    return -1;
  }

  /** False and 0 are left out where they are what an absent value becomes. */
  public RowWriter.CellWriter writer(Column column) {
    int number = number(column.key());
    boolean hasNull = column.type().hasNull();
    return new RowWriter.CellWriter() {
      private ByteBuffer start(char kind, int length) {
        if (buffer.remaining() < HEADER + length) {
          buffer =
              ByteBuffer.allocate(2 * (buffer.position() + HEADER + length)).put(buffer.flip());
        }
        places = count < places.length ? places : Arrays.copyOf(places, 2 * count);
        filled.set(number);
        places[count++] = (long) number << 32 | buffer.position();
        return buffer.putChar((char) number).put((byte) kind).putInt(length);
      }

      private void text(char kind, String value) {
        byte[] bytes = value.getBytes(UTF_8);
        start(kind, bytes.length).put(bytes);
      }

      @Override
      public void symbol(String value) {
        text('y', value);
      }

      @Override
      public void string(String value) {
        text('s', value);
      }

      @Override
      public void longValue(long value) {
        filled.set(number);
        if (value != 0 || hasNull) {
          start('l', Long.BYTES).putLong(value);
        }
      }

      @Override
      public void doubleValue(double value) {
        start('d', Double.BYTES).putDouble(value + 0.0);
      }

      @Override
      public void booleanValue(boolean value) {
        filled.set(number);
        if (value) {
          start('b', 0);
        }
      }

      @Override
      public void timestamp(long time, EpochUnit unit) {
        start(unit == EpochUnit.NANOS ? 'n' : 'u', Long.BYTES).putLong(time);
      }

      @Override
      public void decimal(BigDecimal value) {
        text('s', value.toPlainString());
      }

      @Override
      public void long256(String hex) {
        text('h', hex);
      }

      @Override
      public void doubleArray(int[] shape, double[] elements) {
        ByteBuffer cell =
            start('a', 1 + Integer.BYTES * shape.length + Double.BYTES * elements.length)
                .put((byte) shape.length);
        Arrays.stream(shape).forEach(length -> cell.putInt(elements.length == 0 ? 0 : length));
        Arrays.stream(elements)
            .forEach(element -> cell.putDouble(Double.isNaN(element) ? Double.NaN : element + 0.0));
      }
    };
  }

  /** Begins a row with these cells. Of two for one column, the first counts. */
  public void write(
      List<ByteBuffer> parts,
      Table table,
      Function<String, Column> columns,
      RowWriter.TableWriter out) {
    Set<String> written = new HashSet<>();
    out.beginRow();
    parts.forEach(
        part -> replay(part, key -> written.add(key) ? out.column(columns.apply(key)) : null));
    if (written.isEmpty()) {
      writeAnyDefault(table, out);
    }
  }

  /** A line needs a cell, and false and 0 are left out of the sorted rows. */
  private static void writeAnyDefault(Table table, RowWriter.TableWriter out) {
    table.columns().values().stream()
        .filter(column -> !column.type().hasNull())
        .findAny()
        .ifPresent(
            column -> {
              if (column.type().equals(ColumnType.BOOLEAN)) {
                out.column(column).booleanValue(false);
              } else {
                out.column(column).longValue(0);
              }
            });
  }

  /** Hands each cell to the writer of its column's lower-cased name, if it has one. */
  private void replay(ByteBuffer cells, Function<String, RowWriter.@Nullable CellWriter> writers) {
    while (cells.hasRemaining()) {
      RowWriter.CellWriter out = writers.apply(keys.get(cells.getChar()));
      char kind = (char) cells.get();
      int length = cells.getInt();
      ByteBuffer value = cells.slice(cells.position(), length);
      cells.position(cells.position() + length);
      if (out == null) {
        continue;
      }
      switch (kind) {
        case 'y' -> out.symbol(UTF_8.decode(value).toString());
        case 's' -> out.string(UTF_8.decode(value).toString());
        case 'h' -> out.long256(UTF_8.decode(value).toString());
        case 'l' -> out.longValue(value.getLong());
        case 'd' -> out.doubleValue(value.getDouble());
        case 'b' -> out.booleanValue(true);
        case 'n', 'u' ->
            out.timestamp(value.getLong(), kind == 'n' ? EpochUnit.NANOS : EpochUnit.MICROS);
        default -> {
          int[] shape = IntStream.generate(value::getInt).limit(value.get()).toArray();
          out.doubleArray(
              shape,
              DoubleStream.generate(value::getDouble)
                  .limit(value.remaining() / Double.BYTES)
                  .toArray());
        }
      }
    }
  }
}
