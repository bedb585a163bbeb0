package io.questdb.kafka.mapping.plan;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.config.TimeConfig;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.value.Rejection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A table as it was read, and the columns that the records since then need. Rows are made at once
 * for the table as it will be, and the writer makes the change before it sends them.
 */
public final class TablePlan {
  /** This plan alone, which is what nearly every record relies on. */
  public final List<TablePlan> asList = List.of(this);

  public TableBindings bindings;

  /** Why no row can go to this table. */
  public @Nullable Rejection fault;

  /** Whether the task has counted this table as one that it writes to. */
  boolean inUse;

  /** The time of its last row, in microseconds, and when that was made, in nanoseconds. */
  long lastRowTime;

  long lastUsed;

  private final SinkConfig config;
  private final TableRules rules;
  private final RowWriter rows;
  private FirstRow first = FirstRow.ASSUMED;
  private TableChange change;

  TablePlan(Table table, TableRules rules, SinkConfig config, RowWriter rows) {
    this.rules = rules;
    this.config = config;
    this.rows = rows;
    bindings = bindings(table);
    fault = TableFaults.find(bindings, config);
    change = unchanged(table);
  }

  public TableChange change() {
    return change;
  }

  /** Whether the rows would be the same if the table had columns that this plan does not know. */
  public boolean allowsOtherColumns() {
    return rules.config.unknownFields() == TableConfig.UnknownFields.ADD;
  }

  /** Whether a record's rows have the same time whenever it is read. */
  public boolean hasSteadyTimes() {
    TimeConfig time = rules.config.time();
    return time.source() != TimeConfig.Source.ARRIVAL
        && (time.source() != TimeConfig.Source.FIELDS
            || time.missing() != TimeConfig.Missing.ARRIVAL);
  }

  /** Notes that a change has been made, to the table with this id. Later columns are still due. */
  public void made(TableChange made, long id) {
    if (!made.columns().isEmpty()) {
      change = change.on(made.result().withId(id));
    }
  }

  void reset(Table table) {
    bindings = bindings(table);
    fault = TableFaults.find(bindings, config);
    change = unchanged(table);
  }

  /** Gives a table that is yet to be created its shape. True if its rows must be made again. */
  public boolean shapeFor(FirstRow row) {
    if (bindings.table.kind() != Table.Kind.ABSENT || row.equals(first)) {
      return false;
    }
    first = row;
    reset(bindings.table);
    return true;
  }

  /** A rejected record has no say in a table's shape. */
  public void forgetFirstRow() {
    shapeFor(FirstRow.ASSUMED);
  }

  /** Takes in the columns that the record in hand needs. */
  public void grow() {
    List<Column> missing = bindings.missingColumns();
    if (!missing.isEmpty()) {
      change = change.plus(missing);
      bindings = bindings(change.result());
    }
  }

  private TableBindings bindings(Table table) {
    return new TableBindings(table, rules, config.fields(), first, rows);
  }

  private TableChange unchanged(Table table) {
    return new TableChange(
        table,
        List.of(),
        bindings.timeKey,
        bindings.dedupKeys,
        rules.config.partitioning(),
        rules.config.ttl());
  }
}
