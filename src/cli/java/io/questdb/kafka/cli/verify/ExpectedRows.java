package io.questdb.kafka.cli.verify;

import io.questdb.kafka.cli.compare.Sorter;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.time.EpochUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Takes the rows that the connector's code makes, and sorts them in with the stored ones. */
final class ExpectedRows implements RowWriter {
  /** By number. */
  final List<CheckedTable> tables = new ArrayList<>();

  private final Map<String, CheckedTable> byKey = new HashMap<>();
  private final Cells cells;
  private final Sorter sorter;
  private final Predicate<String> isWanted;
  private final List<Made> made = new ArrayList<>();

  private int size;

  /** The record in hand. */
  Row.Source source = new Row.Source(Row.Role.VERIFIED, 0, 0, 0);

  /** A row whose record may yet be rejected. One with the time of arrival has no bytes. */
  private record Made(CheckedTable table, long time, @Nullable Row row) {}

  ExpectedRows(Cells cells, Sorter sorter, Predicate<String> isWanted) {
    this.cells = cells;
    this.sorter = sorter;
    this.isWanted = isWanted;
  }

  /** The record in hand has all its rows. */
  void keep() {
    boolean verified = source.role() == Row.Role.VERIFIED;
    for (Made one : made) {
      CheckedTable table = one.table;
      if (one.row == null) {
        table.findings.count(Findings.Kind.UNCHECKED, verified ? 1 : 0);
      } else if (verified || !table.isKeyedByOffset()) {
        sorter.add(one.row.bytes);
        table.earliest = verified ? Math.min(table.earliest, one.time) : table.earliest;
        table.latest = verified ? Math.max(table.latest, one.time) : table.latest;
      }
    }
  }

  @Override
  public void clear() {
    made.clear();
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
        if (wanted) {

          made.add(
              new Made(
                  checked, time, new Row(Row.encode(checked, time, cells, source, made.size()))));
        }
      }

      @Override
      public void endRowAtArrival() {
        if (wanted) {
          made.add(new Made(checked, 0, null));
        }
      }
    };
  }
}
