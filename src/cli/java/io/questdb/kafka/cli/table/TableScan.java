package io.questdb.kafka.cli.table;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.mapping.convert.Identifiers;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.EpochUnit;
import io.questdb.kafka.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;

/** Reads a table's rows in pages of a bounded size, as the cells that would write them. */
public final class TableScan {
  private static final int PAGE_CELLS = 150_000;
  private static final int PAGE_CHARACTERS = 1 << 20;
  private static final int MAX_PAGE_ROWS = 20_000;
  private static final int MAX_PARTITIONS_IN_FILTER = 30;

  /**
   * QuestDB 8.2 rounds the numbers that it prints without an exponent. Multiplying by a power of
   * two is exact, and gives them one.
   */
  private static final double MAGNIFIER = 0x1p200;

  private final SqlQueries queries;
  private final Table table;
  private final List<Column> columns;
  private final RowWriter.TableWriter out;
  private final List<RowWriter.CellWriter> writers;
  private final int time;
  private final String select;

  /** Where each column is in a row of the answer. Some come again at its end, in an exact form. */
  private final int[] places;

  public TableScan(SqlQueries queries, Table table, RowWriter.TableWriter out) {
    this.queries = queries;
    this.table = table;
    this.out = out;
    columns = List.copyOf(table.columns().values());
    writers = columns.stream().map(out::column).toList();
    time = List.copyOf(table.columns().keySet()).indexOf(table.timeColumn());
    places = IntStream.range(0, columns.size()).toArray();
    StringBuilder casts = new StringBuilder();
    for (int i = 0, next = columns.size(); i < columns.size(); i++) {
      Column column = columns.get(i);
      if (isRounded(column) || column.type().asAutoCreated().isTimestamp()) {
        String cast = isRounded(column) ? "DOUBLE * " + MAGNIFIER : "LONG";
        casts.append(", %s::%s \"exact %s\"".formatted(Names.sql(column.name()), cast, i));
        places[i] = next++;
      }
    }
    select = "SELECT *" + casts;
  }

  private boolean isRounded(Column column) {
    ColumnType.Kind kind = column.type().kind();
    return !table.server().hasBinaryDoubles()
        && (kind == ColumnType.Kind.DOUBLE || kind == ColumnType.Kind.FLOAT);
  }

  /** A number that overflows when magnified, or stays small, had an exponent already. */
  private JsonNode valueAt(JsonNode row, int column) {
    JsonNode value = row.get(places[column]);
    if (!isRounded(columns.get(column))) {
      return value;
    }
    return Math.abs(value.doubleValue()) < 1e9
        ? row.get(column)
        : DoubleNode.valueOf(value.doubleValue() / MAGNIFIER);
  }

  /** The FROM and WHERE clauses for the rows from one time to another, both included. */
  static String rowsBetween(Table table, long from, long to) {
    String time = Names.sql(table.timeColumn());
    return " FROM %s WHERE %s >= %s".formatted(Names.sql(table.name()), time, from)
        + (to == Long.MAX_VALUE ? "" : " AND " + time + " <= " + to);
  }

  public void readWhere(String condition) {
    read(Tables.Selection.between(0, Long.MAX_VALUE), " AND (" + condition + ")");
  }

  void read(Tables.Selection selection) {
    read(selection, filter(selection));
  }

  private void read(Tables.Selection selection, String filter) {
    EpochUnit unit = TimestampConverter.unitOf(columns.get(time).type());
    long pageRows = 16;
    // Many rows may have one time, so a page starts at a time and leaves out those seen at it.
    for (long at = selection.from(), seen = 0; at <= selection.to(); ) {
      JsonNode page =
          page(
              "%s%s%s LIMIT %s, %s"
                  .formatted(
                      select,
                      rowsBetween(table, at, selection.to()),
                      filter,
                      seen,
                      seen + pageRows));
      if (page.isEmpty()) {
        return;
      }
      long cells = 0;
      long characters = 1;
      for (JsonNode row : page) {
        long rowTime = row.get(places[time]).longValue();
        seen = rowTime == at ? seen + 1 : 1;
        at = rowTime;
        out.beginRow();
        for (int i = 0; i < places.length; i++) {
          JsonNode value = valueAt(row, i);
          if (i != time && !value.isNull()) {
            write(writers.get(i), columns.get(i).type(), value);
          }
          cells += cellsIn(value);
          characters += value.isTextual() ? value.textValue().length() : 0;
        }
        out.endRow(rowTime, unit);
      }
      long fitting =
          Math.min(
              (long) PAGE_CELLS * page.size() / cells,
              (long) PAGE_CHARACTERS * page.size() / characters);
      pageRows = Math.max(1, Math.min(Math.min(8 * pageRows, MAX_PAGE_ROWS), fitting));
    }
  }

  private static long cellsIn(JsonNode value) {
    return value.isArray() ? 1 + value.valueStream().mapToLong(TableScan::cellsIn).sum() : 1;
  }

  private JsonNode page(String query) {
    JsonNode answer = queries.page(query);
    JsonNode found = answer.path("columns");
    if (found.size() != Arrays.stream(places).max().orElseThrow() + 1
        || !IntStream.range(0, columns.size())
            .allMatch(i -> found.path(i).path("name").asText().equals(columns.get(i).name()))) {
      throw new CliException(
          "Table "
              + Text.quote(table.name())
              + " changed while it was read. Run the command again");
    }
    return answer.path("dataset");
  }

  private static String filter(Tables.Selection selection) {
    if (selection.offsets().isEmpty()) {
      return "";
    }
    List<String> ranges = new ArrayList<>();
    LongSummaryStatistics all = new LongSummaryStatistics();
    selection
        .offsets()
        .forEach(
            (partition, range) -> {
              all.combine(range);
              ranges.add(
                  "(kafka_partition = %s AND kafka_offset BETWEEN %s AND %s)"
                      .formatted(partition.partition(), range.getMin(), range.getMax()));
            });
    return " AND (%s%s)"
        .formatted(
            ranges.size() <= MAX_PARTITIONS_IN_FILTER
                ? String.join(" OR ", ranges)
                : "kafka_offset BETWEEN " + all.getMin() + " AND " + all.getMax(),
            selection.orNoCoordinates()
                ? " OR kafka_offset IS NULL OR kafka_partition IS NULL"
                : "");
  }

  /** By the call that the mapping would make for the same value. */
  private static void write(RowWriter.CellWriter cell, ColumnType type, JsonNode value) {
    switch (type.kind()) {
      case SYMBOL -> cell.symbol(value.asText());
      case VARCHAR, STRING, UUID, IPV4 -> cell.string(value.asText());
      case DOUBLE -> cell.doubleValue(value.doubleValue());
      case FLOAT -> cell.doubleValue((float) value.doubleValue());
      case BYTE, SHORT, INT, LONG -> cell.longValue(value.longValue());
      case BOOLEAN -> cell.booleanValue(value.booleanValue());
      case TIMESTAMP, TIMESTAMP_NS ->
          cell.timestamp(value.longValue(), TimestampConverter.unitOf(type));
      case DATE -> cell.timestamp(value.longValue() * 1000, EpochUnit.MICROS);
      case DECIMAL ->
          cell.decimal(
              new BigDecimal(value.asText()).setScale(type.scale(), RoundingMode.UNNECESSARY));
      case GEOHASH -> cell.string(type.size() % 5 == 0 ? value.asText() : geohash(value.asText()));
      case ARRAY -> writeArray(cell, type.size(), value);
      case CHAR ->
          Optional.of(value.asText()).filter(text -> !text.isEmpty()).ifPresent(cell::string);
      case LONG256 ->
          Optional.of(value.asText())
              .filter(text -> !text.isEmpty())
              .ifPresent(hex -> cell.long256(Identifiers.long256(Value.ofText(hex, null))));
      case UNWRITABLE -> {}
    }
  }

  /** QuestDB spells a geohash in bits unless it is a whole number of characters. */
  private static String geohash(String bits) {
    String padded = bits + "0000";
    return IntStream.range(0, padded.length() / 5)
        .mapToObj(
            i ->
                String.valueOf(
                    Identifiers.BASE32.charAt(
                        Integer.parseInt(padded.substring(5 * i, 5 * i + 5), 2))))
        .collect(joining());
  }

  private static void writeArray(RowWriter.CellWriter cell, int dimensions, JsonNode array) {
    int[] shape = new int[dimensions];
    List<JsonNode> level = List.of(array);
    for (int d = 0; d < dimensions; d++) {
      shape[d] = level.isEmpty() ? 0 : level.get(0).size();
      level = level.stream().flatMap(JsonNode::valueStream).toList();
    }
    cell.doubleArray(
        shape,
        level.stream()
            .mapToDouble(element -> element.isNumber() ? element.doubleValue() : Double.NaN)
            .toArray());
  }
}
