package io.questdb.kafka.ilp;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.time.EpochUnit;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Encodes rows as line protocol. The client's Sender is not used for that, since it stores emoji as
 * {@code ??}, checks and escapes each name again for each cell, and cannot drop one row from a
 * refused request.
 */
public final class IlpRowWriter implements RowEncoder {
  private static final int BINARY_DOUBLE = 16;
  private static final int BINARY_ARRAY = 14;
  private static final int DOUBLE_ELEMENTS = 10;

  private static final int FULL_PAGE = 128 << 10;

  private List<byte[]> fullPages = List.of();
  private int fullBytes;
  private final IlpBuffer lines = new IlpBuffer();

  /** The open row's cells that are not symbols, which must follow those that are. */
  private final IlpBuffer fields = new IlpBuffer();

  private boolean binaryDoubles;
  private int rowStart;
  private Set<String> omitted = Set.of();
  private int omittedRows;

  @Override
  public List<byte[]> fullPages() {
    return fullPages;
  }

  @Override
  public byte[] page() {
    return lines.bytes();
  }

  @Override
  public int start() {
    return 0;
  }

  @Override
  public int length() {
    return lines.size();
  }

  @Override
  public int size() {
    return fullBytes + lines.size();
  }

  @Override
  public void clear() {
    fullPages = List.of();
    fullBytes = 0;
    omittedRows = 0;
    lines.clear();
  }

  @Override
  public void omit(Set<String> tables) {
    omitted = tables;
  }

  @Override
  public int omittedRows() {
    return omittedRows;
  }

  @Override
  public TableWriter table(Table table, Column timeColumn) {
    return new Line(table);
  }

  private void turnPage() {
    fullPages = fullPages.isEmpty() ? new ArrayList<>() : fullPages;
    fullPages.add(lines.copy());
    fullBytes += lines.size();
    lines.clear();
  }

  private static void time(IlpBuffer out, long time, EpochUnit unit) {
    out.digits(time).put(unit == EpochUnit.NANOS ? 'n' : 't');
  }

  private final class Line implements TableWriter {
    private final String key;
    private final byte[] name;
    private final boolean binary;

    Line(Table table) {
      key = table.key();
      name = IlpBuffer.encode("", table.name(), "");
      binary = table.server().hasBinaryDoubles();
    }

    @Override
    public CellWriter column(Column column) {
      return new Cell(IlpBuffer.encode(",", column.name(), "="));
    }

    @Override
    public void beginRow() {
      if (lines.size() >= FULL_PAGE) {
        turnPage();
      }
      binaryDoubles = binary;
      fields.clear();
      rowStart = lines.size();
      lines.put(name);
    }

    @Override
    public void endRow(long time, EpochUnit unit) {
      appendFields();
      time(lines.put(' '), time, unit);
      endLine();
    }

    @Override
    public void endRowAtArrival() {
      appendFields();
      endLine();
    }

    private void endLine() {
      lines.put('\n');
      if (omitted.contains(key)) {
        lines.truncate(rowStart);
        omittedRows++;
      }
    }

    private void appendFields() {
      if (fields.size() > 0) {
        lines.put(' ').put(fields.bytes(), 1, fields.size());
      }
    }
  }

  private final class Cell implements CellWriter {
    private final byte[] label;

    Cell(byte[] label) {
      this.label = label;
    }

    @Override
    public void symbol(String value) {
      lines.put(label).word(value);
    }

    @Override
    public void symbol(byte[] utf8, int length) {
      lines.put(label).word(utf8, length);
    }

    @Override
    public void string(byte[] utf8, int length) {
      fields.put(label).string(utf8, length);
    }

    @Override
    public void string(String value) {
      fields.put(label).string(value);
    }

    @Override
    public void longValue(long value) {
      fields.put(label).digits(value).put('i');
    }

    @Override
    public void doubleValue(double value) {
      if (binaryDoubles) {
        fields.put(label).put('=').put(BINARY_DOUBLE).binaryDouble(value);
      } else {
        fields.put(label).ascii(NumberOutput.toString(value, true));
      }
    }

    @Override
    public void booleanValue(boolean value) {
      fields.put(label).put(value ? 't' : 'f');
    }

    @Override
    public void timestamp(long time, EpochUnit unit) {
      time(fields.put(label), time, unit);
    }

    /** As a string: the protocol's decimal kind corrupts a column whose type has just changed. */
    @Override
    public void decimal(BigDecimal value) {
      string(value.toPlainString());
    }

    @Override
    public void long256(String hex) {
      fields.put(label).ascii(hex).put('i');
    }

    @Override
    public void doubleArray(int[] shape, double[] elements) {
      fields.put(label).put('=').put(BINARY_ARRAY).put(DOUBLE_ELEMENTS).put(shape.length);
      for (int length : shape) {
        fields.binaryInt(length);
      }
      for (double element : elements) {
        fields.binaryDouble(element);
      }
    }
  }
}
