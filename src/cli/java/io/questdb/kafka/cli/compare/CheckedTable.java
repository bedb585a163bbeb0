package io.questdb.kafka.cli.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.time.EpochUnit;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table that records have rows for. */
public final class CheckedTable {
  public final int number;

  /** Why its rows cannot be compared, as the rest of a sentence, or empty. */
  public String obstacle = "";

  /**
   * The columns that tell which row a stored one is: the dedup keys, or else Kafka's coordinates.
   */
  final BitSet keys = new BitSet();

  /** The columns that records fill. Any other is somebody else's. */
  final BitSet compared = new BitSet();

  /** The other columns, as far as stored rows have values in them. */
  final BitSet foreign = new BitSet();

  final Row.Layout layout;

  /** As it will be once it has the rows' columns. */
  Table planned;

  /** As it was when its rows were last read. */
  Table stored;

  boolean hasVerifiedRows;
  private final Cells cells;
  private long earliest = Long.MAX_VALUE;
  private long latest = Long.MIN_VALUE;

  CheckedTable(int number, Table planned, Cells cells) {
    this.number = number;
    this.planned = planned;
    this.stored = planned;
    this.cells = cells;
    Stream<String> names =
        hasDedup()
            ? planned.dedupKeys().stream()
            : Stream.of(
                    MetadataColumn.TOPIC,
                    MetadataColumn.PARTITION,
                    MetadataColumn.OFFSET,
                    MetadataColumn.INDEX)
                .map(column -> column.column);
    names.map(cells::number).forEach(keys::set);
    compared.or(keys);
    layout = new Row.Layout(number, keys, compared, hasDedup());
  }

  public String name() {
    return planned.name();
  }

  public Table planned() {
    return planned;
  }

  public boolean hasDedup() {
    return !planned.dedupKeys().isEmpty();
  }

  /** Whether rows say which record they are of. */
  public boolean hasCoordinates() {
    return Stream.of(MetadataColumn.PARTITION, MetadataColumn.OFFSET)
        .map(metadata -> planned.columns().get(metadata.column))
        .allMatch(column -> column != null && !column.type().isText() && column.type().hasNull());
  }

  /** Whether no two records can give rows with the same keys. */
  public boolean isKeyedByOffset() {
    return hasCoordinates()
        && (!hasDedup()
            || planned
                .dedupKeys()
                .containsAll(
                    Set.of(MetadataColumn.PARTITION.column, MetadataColumn.OFFSET.column)));
  }

  /** Whether it has a column, such as a BINARY, whose values a rewritten row would lose. */
  public boolean hasUnwritableColumn() {
    return stored.columns().values().stream()
        .anyMatch(column -> column.type().kind() == ColumnType.Kind.UNWRITABLE);
  }

  public List<String> foreignColumns() {
    return foreign.stream().mapToObj(column -> column(cells.key(column)).name()).sorted().toList();
  }

  /** The time of its first verified row, in its own unit. */
  public long earliest() {
    return earliest;
  }

  public long latest() {
    return latest;
  }

  void extendSpan(long time) {
    earliest = Math.min(earliest, time);
    latest = Math.max(latest, time);
  }

  boolean spans(long time) {
    return time >= earliest && time <= latest;
  }

  public EpochUnit unit() {
    return TimestampConverter.unitOf(column(planned.timeColumn()).type());
  }

  public Instant instant(long time) {
    return unit().toInstant(time, null);
  }

  private Column column(String key) {
    Column column = planned.columns().get(key);
    return column != null
        ? column
        : stored.columns().getOrDefault(key, new Column(key, ColumnType.VARCHAR));
  }

  /** Writes a row, with the values that the one it replaces has in other people's columns. */
  public void write(Row row, @Nullable Row replaced, RowWriter.TableWriter out) {
    Set<String> written = new HashSet<>();
    Function<String, RowWriter.@Nullable CellWriter> once =
        key -> written.add(key) ? out.column(column(key)) : null;
    out.beginRow();
    cells.replay(row.cells(), once);
    if (replaced != null) {
      cells.replay(replaced.otherCells(), once);
    }
    if (written.isEmpty()) {
      writeAnyDefault(out);
    }
    if (row.time() == Row.AT_ARRIVAL) {
      out.endRowAtArrival();
    } else {
      out.endRow(row.time(), unit());
    }
  }

  /** A line needs a cell, and false and 0 are left out of the sorted rows. */
  private void writeAnyDefault(RowWriter.TableWriter out) {
    planned.columns().values().stream()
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

  /** A row's values as queries spell them, by column name and without the NULLs. */
  public ObjectNode values(Row row) {
    RowCollector collector = new RowCollector();
    write(row, null, collector.table(planned, column(planned.timeColumn())));
    return collector.rows().get(0).cells();
  }
}
