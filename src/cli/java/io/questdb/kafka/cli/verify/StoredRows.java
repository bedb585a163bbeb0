package io.questdb.kafka.cli.verify;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.compare.Sorter;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.mapping.convert.Identifiers;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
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
import java.util.stream.IntStream;

/** Reads a table's rows in pages of a bounded size, and sorts them in with the expected ones. */
final class StoredRows {
  private static final int PAGE_BYTES = 2 << 20;
  private static final int MAX_PAGE_ROWS = 20_000;
  private static final int MAX_PARTITIONS_IN_FILTER = 30;

  private final SqlQueries queries;
  private final Cells cells;
  private final Sorter sorter;
  private final VerifiedOffsets offsets;
  private final Terminal terminal;

  private long read;

  StoredRows(
      SqlQueries queries, Cells cells, Sorter sorter, VerifiedOffsets offsets, Terminal terminal) {
    this.queries = queries;
    this.cells = cells;
    this.sorter = sorter;
    this.offsets = offsets;
    this.terminal = terminal;
  }

  /**
   * Those at the times of the expected rows, and any others with a verified record's coordinates.
   */
  void read(CheckedTable checked, Table table) {
    Scan scan = new Scan(checked, table);
    String coordinates = scan.offset < 0 || scan.partition < 0 ? "" : coordinates(scan);
    scan.between(checked.earliest, checked.latest, checked.isKeyedByOffset() ? coordinates : "");
    if (!coordinates.isEmpty()) {
      scan.between(0, checked.earliest - 1, coordinates);
      scan.between(checked.latest + 1, Long.MAX_VALUE, coordinates);
    }
  }

  private String coordinates(Scan scan) {
    if (scan.columns.get(scan.offset).type().isText()
        || scan.columns.get(scan.partition).type().isText()) {
      return "";
    }
    List<String> ranges = new ArrayList<>();
    LongSummaryStatistics all = new LongSummaryStatistics();
    offsets.forEachRange(
        (partition, range) -> {
          all.combine(range);
          ranges.add(
              "(kafka_partition = %s AND kafka_offset BETWEEN %s AND %s)"
                  .formatted(partition.partition(), range.getMin(), range.getMax()));
        });
    return " AND "
        + (ranges.size() <= MAX_PARTITIONS_IN_FILTER
            ? "(" + String.join(" OR ", ranges) + ")"
            : "kafka_offset BETWEEN " + all.getMin() + " AND " + all.getMax());
  }

  private final class Scan {
    final CheckedTable checked;
    final List<Column> columns;
    final List<RowWriter.CellWriter> writers;
    final int topic;
    final int partition;
    final int offset;
    private final int time;
    private final String select;
    private final String timeColumn;

    /** Where each column is in a row of the answer. Times come again at its end, as numbers. */
    private final int[] places;

    Scan(CheckedTable checked, Table table) {
      this.checked = checked;
      columns = List.copyOf(table.columns().values());
      writers = columns.stream().map(cells::writer).toList();
      List<String> keys = List.copyOf(table.columns().keySet());
      topic = keys.indexOf(MetadataColumn.TOPIC.column);
      partition = keys.indexOf(MetadataColumn.PARTITION.column);
      offset = keys.indexOf(MetadataColumn.OFFSET.column);
      time = keys.indexOf(table.timeColumn());
      timeColumn = Names.sql(columns.get(time).name());
      places = IntStream.range(0, columns.size()).toArray();
      StringBuilder casts = new StringBuilder();
      for (int i = 0, next = columns.size(); i < columns.size(); i++) {
        if (columns.get(i).type().asAutoCreated().isTimestamp()) {
          casts
              .append(", ")
              .append(Names.sql(columns.get(i).name()))
              .append("::LONG \"as long ")
              .append(i)
              .append('"');
          places[i] = next++;
        }
      }
      select = "SELECT *" + casts + " FROM " + Names.sql(table.name());
    }

    void between(long from, long to, String filter) {
      int pageRows = 16;
      // Many rows may have one time, so a page starts at a time and leaves out those seen at it.
      for (long at = from, seen = 0; at <= to; ) {
        JsonNode answer =
            queries.page(
                "%s WHERE %s >= %s%s%s LIMIT %s, %s"
                    .formatted(
                        select,
                        timeColumn,
                        at,
                        to == Long.MAX_VALUE ? "" : " AND " + timeColumn + " <= " + to,
                        filter,
                        seen,
                        seen + pageRows));
        JsonNode page = answer.path("dataset");
        if (answer.path("columns").size() != Arrays.stream(places).max().orElseThrow() + 1) {
          throw new CliException(
              "Table "
                  + Text.quote(checked.planned.name())
                  + " changed while it was read. Run the command again");
        } else if (page.isEmpty()) {
          return;
        }
        long bytes = 0;
        for (JsonNode row : page) {
          long rowTime = row.get(places[time]).longValue();
          seen = rowTime == at ? seen + 1 : 1;
          at = rowTime;
          add(row, rowTime);
          bytes += cells.size() + (long) Long.BYTES * row.size();
        }
        pageRows =
            (int)
                Math.max(
                    1,
                    Math.min(
                        Math.min(8L * pageRows, MAX_PAGE_ROWS),
                        (long) PAGE_BYTES * page.size() / bytes));
        read += page.size();
        terminal.progress(() -> "Reading QuestDB: " + Terminal.count(read, "row"));
      }
    }

    private void add(JsonNode row, long rowTime) {
      cells.clear();
      for (int i = 0; i < places.length; i++) {
        if (i != time && !row.get(places[i]).isNull()) {
          write(writers.get(i), columns.get(i).type(), row.get(places[i]));
        }
      }
      boolean hasPlace = partition >= 0 && offset >= 0 && !row.get(offset).isNull();
      int number =
          hasPlace
              ? offsets.numberOf(
                  topic < 0 ? null : row.get(topic).asText(), row.get(partition).asInt(-1))
              : -1;
      Row.Source source =
          new Row.Source(Row.Role.STORED, number, hasPlace ? row.get(offset).asLong() : -1, 0);

      sorter.add(Row.encode(checked, rowTime, cells, source, 0));
    }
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
