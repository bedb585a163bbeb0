package io.questdb.kafka.cli.compare;

import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.time.EpochUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Takes the rows that the connector's code makes of one record after another. */
final class ExpectedRows implements RowWriter {
  /** By number. */
  final List<CheckedTable> tables = new ArrayList<>();

  /** The record in hand. */
  Row.Source source = new Row.Source(Row.Role.VERIFIED, 0, 0, 0);

  /** The rows of the record in hand, which may yet be rejected. */
  final List<Row> rows = new ArrayList<>();

  /** Set once stored rows are read, since they are encoded by the columns that are compared. */
  boolean columnsAreFixed;

  private final Map<String, CheckedTable> byKey = new HashMap<>();
  private final Set<CheckedTable> seen = new HashSet<>();
  private final Cells cells;
  private final Predicate<String> isWanted;
  private int size;

  ExpectedRows(Cells cells, Predicate<String> isWanted) {
    this.cells = cells;
    this.isWanted = isWanted;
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
  public TableWriter table(Table planned, Column timeColumn) {
    CheckedTable checked =
        byKey.computeIfAbsent(
            planned.key(),
            key -> {
              tables.add(new CheckedTable(tables.size(), planned, cells));
              return tables.get(tables.size() - 1);
            });
    checked.planned = planned;
    boolean wanted = isWanted.test(planned.name());
    return new TableWriter() {
      @Override
      public CellWriter column(Column column) {
        return cells.writer(column);
      }

      @Override
      public void beginRow() {
        cells.clear();
      }

      @Override
      public void endRow(long time, EpochUnit unit) {
        size += cells.size() / 2;
        if (seen.add(checked)) {
          checked.keyBySymbols(cells.filled);
        }
        if (!columnsAreFixed) {
          checked.compared.or(cells.filled);
        }
        if (wanted) {
          rows.add(Row.of(checked.layout, time, cells, source, rows.size()));
        }
      }

      @Override
      public void endRowAtArrival() {
        endRow(Row.AT_ARRIVAL, EpochUnit.MICROS);
      }
    };
  }
}
