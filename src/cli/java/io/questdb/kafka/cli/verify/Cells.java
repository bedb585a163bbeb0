package io.questdb.kafka.cli.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.time.EpochUnit;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One row's cells as bytes that are equal exactly if QuestDB holds the same values. Both the rows
 * that records give and those that a query gives are put in this form.
 */
final class Cells {
  /** A cell is its column's number, one of these, its length and its value. */
  private static final int HEADER = Short.BYTES + 1 + Integer.BYTES;

  private final Map<String, Integer> numbers = new HashMap<>();
  private final List<String> keys = new ArrayList<>();
  private ByteBuffer buffer = ByteBuffer.allocate(1024);
  private ByteBuffer scratch = ByteBuffer.allocate(1024);

  /** For each cell of the open row: its column's number, and where it starts. */
  private long[] places = new long[64];

  private int count;

  /** Gives a column its number, which is the same in every table. */
  int number(String columnKey) {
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

  void clear() {
    buffer.clear();
    count = 0;
  }

  int size() {
    return buffer.position();
  }

  /** An empty buffer of at least this size, which the next call reuses. */
  ByteBuffer scratch(int bytes) {
    scratch = scratch.capacity() >= bytes ? scratch.clear() : ByteBuffer.allocate(2 * bytes);
    return scratch;
  }

  /** Appends the open row's cells in these columns, or all of them for null, in a fixed order. */
  void copyTo(ByteBuffer out, @Nullable BitSet columns) {
    Arrays.sort(places, 0, count);
    for (int i = 0; i < count; i++) {
      int start = (int) places[i];
      if (columns == null || columns.get((int) (places[i] >>> 32))) {
        out.put(buffer.array(), start, HEADER + buffer.getInt(start + 3));
      }
    }
  }

  /** False and 0 are left out where they are what an absent value becomes. */
  RowWriter.CellWriter writer(Column column) {
    int number = number(column.key());
    boolean hasNull = column.type().hasNull();
    return new RowWriter.CellWriter() {
      private ByteBuffer start(char kind, int length) {
        if (buffer.remaining() < HEADER + length) {
          buffer =
              ByteBuffer.allocate(2 * (buffer.position() + HEADER + length)).put(buffer.flip());
        }
        places = count < places.length ? places : Arrays.copyOf(places, 2 * count);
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

  /** Hands each cell to the writer of its column's lower-cased name. */
  void replay(ByteBuffer cells, Function<String, RowWriter.CellWriter> writers) {
    while (cells.hasRemaining()) {
      RowWriter.CellWriter out = writers.apply(keys.get(cells.getChar()));
      char kind = (char) cells.get();
      int length = cells.getInt();
      ByteBuffer value = cells.slice(cells.position(), length);
      cells.position(cells.position() + length);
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
