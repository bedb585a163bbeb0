package io.questdb.kafka.cli.verify;

import io.questdb.kafka.cli.pipeline.Loader;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.TableChange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Writes the rows that are missing or different. It creates what they need, and deletes nothing.
 */
final class Repair implements AutoCloseable {
  private final Loader<Row> loader;
  private final Cells cells;
  private final Map<String, TableChange> changes = new HashMap<>();
  private final List<CheckedTable> tables;
  private final List<String> notes;
  long written;

  Repair(
      SinkConfig config,
      Cells cells,
      List<CheckedTable> tables,
      List<TableChange> planned,
      List<String> notes) {
    this.cells = cells;
    this.tables = tables;
    this.notes = notes;
    planned.forEach(change -> changes.put(change.table().key(), change));
    loader = new Loader<>(config, this::refused);
  }

  void write(Row row) {
    CheckedTable table = tables.get(row.table());
    RowWriter.TableWriter writer = loader.encoder.table(table.planned, table.timeColumn());
    writer.beginRow();
    cells.replay(
        row.cells(),
        key -> writer.column(Objects.requireNonNull(table.planned.columns().get(key))));
    // A line needs a cell, and false and 0 are left out of the sorted rows.
    table.planned.columns().values().stream()
        .filter(column -> !row.cells().hasRemaining() && !column.type().hasNull())
        .findAny()
        .ifPresent(
            column -> {
              if (column.type().equals(ColumnType.BOOLEAN)) {
                writer.column(column).booleanValue(false);
              } else {
                writer.column(column).longValue(0);
              }
            });
    writer.endRow(row.time(), table.unit());
    written++;
    loader.add(row, 1, List.of(Objects.requireNonNull(changes.get(table.planned.key()))));
  }

  private void refused(Row row, String reason) {
    written--;
    if (notes.size() < 20) {
      notes.add("The row of offset " + row.offset() + " was not repaired. " + reason);
    }
  }

  void finish() {
    loader.flush();
  }

  @Override
  public void close() {
    loader.close();
  }
}
