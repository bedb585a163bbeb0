package io.questdb.kafka.mapping.plan;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.Rejection;
import java.time.Duration;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** The plans of the tables that a task has met, within {@code max.tables}. */
public final class TablePlans {

  /** Plans kept for names that only rejected records had. */
  private static final int MAX_UNUSED = 1000;

  private static final Duration IN_USE = Duration.ofHours(1);

  private final SinkConfig config;
  private final RowWriter rows;
  private final IdentityHashMap<TableConfig, TableRules> rules = new IdentityHashMap<>();

  /** By lower-cased name, and by the spelling that first came with each. */
  private final Map<String, TablePlan> plans = new HashMap<>();

  private final Map<String, TablePlan> bySpelling = new HashMap<>();

  /** The next record most likely has the same table. */
  private String lastName = "";

  private @Nullable TablePlan lastFound;

  private int inUse;
  private final Warnings warnings;
  private final LongSupplier nanoTime;

  public TablePlans(SinkConfig config, RowWriter rows, Warnings warnings, LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
    this.warnings = warnings;
    this.config = config;
    this.rows = rows;
  }

  /** Null if the table has yet to be read. */
  public @Nullable TablePlan find(String name) {
    if (lastFound == null || !name.equals(lastName)) {
      lastFound = lookUp(name);
      lastName = name;
    }
    return lastFound;
  }

  private @Nullable TablePlan lookUp(String name) {
    TablePlan plan = bySpelling.get(name);
    if (plan == null) {
      plan = plans.get(Names.key(name));
    }
    if (plan == null) {
      String fault = Names.tableNameFault(name);
      if (fault != null) {
        throw Rejection.Cause.BAD_TABLE.because(
            "The option table gives " + Text.quote(name) + ", which " + fault + ".");
      }
    }
    return plan;
  }

  /** A known table's plan starts again from this reading. */
  public void learn(List<Table> tables) {
    if (plans.size() - inUse > MAX_UNUSED + config.routing().maxTables()) {
      plans.values().removeIf(plan -> !plan.inUse);
      bySpelling.values().removeIf(plan -> !plan.inUse);
      lastFound = null;
    }
    for (Table table : tables) {
      TablePlan plan = plans.get(table.key());
      if (plan == null) {
        plan = new TablePlan(table, rules(table), config, rows);
        plans.put(table.key(), plan);
        bySpelling.put(table.name(), plan);
      } else {
        plan.reset(table);
        if (plan.inUse) {
          TableWarnings.give(plan.bindings);
        }
      }
    }
  }

  public void forgetChanges() {
    for (TablePlan plan : plans.values()) {
      if (!plan.change().columns().isEmpty()) {
        plan.reset(plan.change().table());
      }
    }
  }

  private TableRules rules(Table table) {
    return rules.computeIfAbsent(
        config.routing().forTable(table.name()),
        options -> new TableRules(options, rules.size(), warnings));
  }

  /** Counts the table as one that this task has in use, for a row of this time. */
  public void use(TablePlan plan, long micros) {
    plan.lastRowTime = micros;
    plan.lastUsed = nanoTime.getAsLong();
    if (plan.inUse) {
      return;
    } else if (inUse >= config.routing().maxTables()) {
      retireIdle(micros);
    }
    Table table = plan.bindings.table;
    checkRoom(table.name());
    plan.inUse = true;
    inUse++;
    TableWarnings.give(plan.bindings);
  }

  private void retireIdle(long micros) {
    for (TablePlan plan : plans.values()) {
      boolean isPast =
          plan.lastRowTime > Long.MIN_VALUE && micros > plan.lastRowTime + IN_USE.toNanos() / 1000;
      if (plan.inUse && (isPast || nanoTime.getAsLong() - plan.lastUsed > IN_USE.toNanos())) {
        plan.inUse = false;
        inUse--;
      }
    }
  }

  private void checkRoom(String name) {
    if (inUse >= config.routing().maxTables()) {
      throw Rejection.Cause.LIMIT_EXCEEDED.because(
          ("The record belongs in table %s, but this task already writes to %s tables. Raise"
                  + " max.tables, or check the option table.")
              .formatted(Text.quote(name), inUse));
    }
  }
}
