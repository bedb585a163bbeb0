package io.questdb.kafka.cli.compare;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.mapping.plan.Field;
import io.questdb.kafka.mapping.plan.FieldTree;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.time.EpochUnit;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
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

  /** Rows before this time may have been dropped by its TTL. */
  Instant expiredBefore = Instant.MIN;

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

  /** With nothing else to go by, the symbols of its first row tell one series from another. */
  void keyBySymbols(BitSet filled) {
    if (!hasDedup() && !hasCoordinates()) {
      filled.stream().filter(cells::isSymbol).forEach(keys::set);
    }
  }

  /** Only the connector fills these, so a value in one counts even if no record gives any. */
  void compareOwnColumns(String rescueColumn) {
    for (String key : stored.columns().keySet()) {
      boolean isMarker =
          key.endsWith(Field.NULL_MARKER)
              && stored
                  .columns()
                  .containsKey(key.substring(0, key.length() - Field.NULL_MARKER.length()));
      if (isMarker
          || List.of(Names.key(rescueColumn), MetadataColumn.DELETED.column, FieldTree.UNCHANGED)
              .contains(key)) {
        compared.set(cells.number(key));
      }
    }
  }

  /** Whether a change of the zone may alter a row's values, and not just its time. */
  public boolean hasTimesAmongValues() {
    return planned.columns().values().stream()
        .anyMatch(
            column ->
                column.type().asAutoCreated().isTimestamp()
                    && !column.key().equals(planned.timeColumn())
                    && MetadataColumn.of(column.key()) == null);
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
    cells.write(
        replaced == null ? List.of(row.cells()) : List.of(row.cells(), replaced.otherCells()),
        planned,
        this::column,
        out);
    if (row.time() == Row.AT_ARRIVAL) {
      out.endRowAtArrival();
    } else {
      out.endRow(row.time(), unit());
    }
  }

  /** A row's values as queries spell them, by column name and without the NULLs. */
  public ObjectNode values(Row row) {
    RowCollector collector = new RowCollector();
    write(row, null, collector.table(planned, column(planned.timeColumn())));
    return collector.rows().get(0).cells();
  }
}
