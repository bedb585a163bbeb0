package io.questdb.kafka.mapping.plan;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Rejection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The states of a table that no record can fix, each with the statement that does. */
public final class TableFaults {
  private TableFaults() {}

  static @Nullable Rejection find(TableBindings bindings, SinkConfig config) {
    Table table = bindings.table;
    String name = Text.quote(table.name());
    if (!Names.fits(table.name(), table.server().maxNameLength())) {
      return badName(
          "The table name " + name + " is too long for QuestDB. Change the option table.", config);
    }
    if (!bindings.rules.config.rescueColumn().isEmpty()
        && (bindings.rescue == null || !bindings.rescue.type.isText())) {
      return fault(
          "In table "
              + name
              + ", the column that rescue.column names is not VARCHAR. Name another.");
    }
    return switch (table.kind()) {
      case UNKNOWN -> null;
      case ABSENT ->
          config.routing().autoCreate()
              ? null
              : badName(
                  "Table " + name + " does not exist. Create it, or set auto.create=true.", config);
      case VIEW ->
          badName(name + " is a view, which takes no rows. Change the option table.", config);
      case NOT_WAL ->
          Names.isHiddenTable(table.name())
              ? badName(name + " is one of QuestDB's own tables. Change the option table.", config)
              : fault(
                  ("Table %s is not a WAL table, which writing over HTTP needs. If it is"
                          + " partitioned, run ALTER TABLE %s SET TYPE WAL and restart QuestDB.")
                      .formatted(name, Names.sql(table.name())));
      case WAL -> wrongKeys(bindings, config);
    };
  }

  /** Null unless the table's keys would merge the rows of one record. */
  public static @Nullable Rejection mergesRows(TableBindings bindings) {
    if (!bindings.dedupKeys.contains(MetadataColumn.OFFSET.column)
        || bindings.dedupKeys.contains(MetadataColumn.INDEX.column)) {
      return null;
    }
    Table table = bindings.table;
    Set<String> keys = new LinkedHashSet<>(List.of(bindings.timeKey));
    keys.addAll(new TreeSet<>(bindings.dedupKeys));
    keys.add(MetadataColumn.INDEX.column);
    String problem =
        "has the dedup key kafka_offset without kafka_index, so the rows of one record would"
            + " replace each other. Add kafka_index to dedup.keys";
    return table.kind() == Table.Kind.ABSENT
        ? fault("Table " + Text.quote(table.name()) + " " + problem + ".")
        : withFix(table, problem + " if that is set, and run", keys);
  }

  private static Rejection badName(String reason, SinkConfig config) {
    return config.routing().template().comesFromContent()
        ? Rejection.Cause.BAD_TABLE.because(reason)
        : fault(reason);
  }

  private static Rejection fault(String reason) {
    return Rejection.Cause.BAD_TABLE.because(reason).failingTask();
  }

  private static @Nullable Rejection wrongKeys(TableBindings bindings, SinkConfig config) {
    Table table = bindings.table;
    TableConfig.Dedup dedup = bindings.rules.config.dedup();
    Set<String> wanted = new LinkedHashSet<>();
    if (dedup == TableConfig.Dedup.KEYS) {
      wanted.add(bindings.timeKey);
      wanted.addAll(bindings.requiredKeys);
    }
    if ((dedup == TableConfig.Dedup.KEYS || dedup == TableConfig.Dedup.NONE)
        && !wanted.equals(table.dedupKeys())) {
      String has =
          table.dedupKeys().isEmpty()
              ? "no DEDUP"
              : "the dedup keys " + Names.sql(table.dedupKeys());
      return withFix(
          table,
          "has " + has + ", which is not what dedup.keys says. Change the option, or run",
          wanted);
    }
    return config.fields().splitField().isEmpty() ? null : mergesRows(bindings);
  }

  private static Rejection withFix(Table table, String problem, Set<String> keys) {
    String alter = " ALTER TABLE " + Names.sql(table.name());
    StringBuilder text = new StringBuilder("Table " + Text.quote(table.name()) + " " + problem);
    for (String key : keys) {
      if (!table.columns().containsKey(key)) {
        MetadataColumn source = MetadataColumn.of(key);
        text.append(alter).append(" ADD COLUMN ").append(Names.sql(key));
        text.append(' ').append(source == null ? ColumnType.SYMBOL : source.type()).append(';');
      }
    }
    text.append(alter)
        .append(
            keys.isEmpty()
                ? " DEDUP DISABLE;"
                : " DEDUP ENABLE UPSERT KEYS(" + Names.sql(keys) + ");");
    return fault(text.toString());
  }
}
