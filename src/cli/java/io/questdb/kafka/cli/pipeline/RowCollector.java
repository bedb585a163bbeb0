package io.questdb.kafka.cli.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.time.EpochUnit;
import java.math.BigDecimal;
import java.time.format.DateTimeFormatterBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;

/** Keeps rows as JSON values, spelt as QuestDB's queries spell them. */
public final class RowCollector implements RowWriter {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** A row without its NULLs, by column name. */
  public record Row(String table, ObjectNode cells) {}

  private final List<Row> rows = new ArrayList<>();
  private ObjectNode open = NODES.objectNode();
  private int size;

  public List<Row> rows() {
    return List.copyOf(rows);
  }

  @Override
  public void clear() {
    rows.clear();
    size = 0;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public TableWriter table(Table table, Column timeColumn) {
    return new TableWriter() {
      @Override
      public CellWriter column(Column column) {
        return new Cell(column);
      }

      @Override
      public void beginRow() {
        open = NODES.objectNode();
      }

      @Override
      public void endRow(long time, EpochUnit unit) {
        ObjectNode cells = open;
        open = NODES.objectNode();
        column(timeColumn).timestamp(time, unit);
        open.setAll(cells);
        endRowAtArrival();
      }

      @Override
      public void endRowAtArrival() {
        rows.add(new Row(table.name(), open));
      }
    };
  }

  private final class Cell implements CellWriter {
    private final Column column;

    Cell(Column column) {
      this.column = column;
    }

    private void put(JsonNode value) {
      open.set(column.name(), value);
      size +=
          column.name().length()
              + (value.isTextual()
                  ? value.textValue().length()
                  : Double.BYTES * (1 + value.size()));
    }

    @Override
    public void symbol(String value) {
      string(value);
    }

    @Override
    public void string(String value) {
      put(NODES.textNode(value));
    }

    @Override
    public void longValue(long value) {
      put(NODES.numberNode(value));
    }

    @Override
    public void doubleValue(double value) {
      put(
          column.type().kind() == ColumnType.Kind.FLOAT
              ? NODES.numberNode((float) value)
              : NODES.numberNode(value));
    }

    @Override
    public void booleanValue(boolean value) {
      put(NODES.booleanNode(value));
    }

    @Override
    public void timestamp(long time, EpochUnit unit) {
      int digits =
          column.type().kind() == ColumnType.Kind.DATE ? 3 : unit == EpochUnit.NANOS ? 9 : 6;
      string(
          new DateTimeFormatterBuilder()
              .appendInstant(digits)
              .toFormatter(Locale.ROOT)
              .format(unit.toInstant(time, null)));
    }

    @Override
    public void decimal(BigDecimal value) {
      string(value.toPlainString());
    }

    @Override
    public void long256(String hex) {
      string(hex);
    }

    @Override
    public void doubleArray(int[] shape, double[] elements) {
      put(array(shape, 0, Arrays.stream(elements).iterator()));
    }
  }

  private static JsonNode array(int[] shape, int depth, Iterator<Double> elements) {
    if (depth == shape.length) {
      double element = elements.next();
      return Double.isNaN(element) ? NODES.nullNode() : NODES.numberNode(element);
    }
    ArrayNode array = NODES.arrayNode();
    for (int i = 0; i < shape[depth]; i++) {
      array.add(array(shape, depth + 1, elements));
    }
    return array;
  }
}
