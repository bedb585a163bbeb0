package io.questdb.kafka.row;

import io.questdb.kafka.config.Names;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.config.TableTemplate;
import io.questdb.kafka.config.Text;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The plans of the tables that a task has met, within {@code max.tables}. */
final class Plans {
  private static final Logger LOG = LoggerFactory.getLogger(Plans.class);

  /** Plans kept for names that only rejected records had. */
  private static final int MAX_UNUSED = 1000;

  private final SinkConfig config;
  private final Map<String, TablePlan> plans = new HashMap<>();
  private final Set<String> inUse = new HashSet<>();
  private String lastName = "";
  private @Nullable TablePlan last;
  private boolean warnedOfHeaders;

  Plans(SinkConfig config) {
    this.config = config;
  }

  /** Null if the table has yet to be read. */
  @Nullable TablePlan find(String name) {
    if (last != null && name.equals(lastName)) {
      return last;
    }
    String key = Names.key(name);
    TablePlan plan = plans.get(key);
    if (plan == null) {
      if (!Names.isLegalTable(name) || !Names.fits(name, Names.MAX_BYTES)) {
        throw new Rejection(
            "The option table gives the name "
                + Text.quote(name)
                + ", which QuestDB refuses: it is too long, holds one of ? , ' \" \\ / : ( ) + * %"
                + " ~, or starts or ends with a dot or a space.");
      }
      checkRoom(name, key);
    }
    lastName = name;
    last = plan;
    return plan;
  }

  void learn(Table table) {
    if (plans.size() - inUse.size() > MAX_UNUSED + config.tables().maxTables()) {
      plans.keySet().retainAll(inUse);
    }
    plans.put(table.key(), new TablePlan(table, config));
    last = null;
  }

  /** Counts the table as one that this task writes to. */
  void use(TablePlan plan) {
    if (plan.inUse) {
      return;
    }
    Table table = plan.table;
    checkRoom(table.name(), table.key());
    plan.inUse = true;
    if (inUse.add(table.key())
        && table.kind() == Table.Kind.WAL
        && table.dedupKeys().isEmpty()
        && config.tables().dedup() == TableConfig.Dedup.DEFAULT) {
      LOG.warn(
          "Table {} has no DEDUP, so records that are sent again after a crash or an outage will be"
              + " stored twice. Enable it on the table, or set dedup.keys=none to accept that.",
          Text.quote(table.name()));
    }
    warnOfHeaders(plan);
  }

  private void warnOfHeaders(TablePlan plan) {
    boolean usesHeaders =
        config.tables().template().uses(TableTemplate.Source.HEADER)
            || plan.metadata.stream().anyMatch(slot -> slot.metadata == Metadata.HEADER);
    if (usesHeaders && !config.headersAreText() && !warnedOfHeaders) {
      warnedOfHeaders = true;
      LOG.warn(
          "Headers are used, and Connect's default header converter turns 007 into 7. Set"
              + " header.converter=org.apache.kafka.connect.storage.StringConverter.");
    }
  }

  private void checkRoom(String name, String key) {
    if (inUse.size() >= config.tables().maxTables() && !inUse.contains(key)) {
      throw new Rejection(
          "The record belongs in table "
              + Text.quote(name)
              + ", but this task already writes to "
              + inUse.size()
              + " tables. Raise max.tables, or check the option table.");
    }
  }
}
