package io.questdb.kafka.row;

import io.questdb.kafka.config.Column;
import io.questdb.kafka.config.Names;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.config.Text;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The states of a table that no record can mend, each with the statement that does. */
final class TableFaults {
  private TableFaults() {}

  static @Nullable Rejection find(Table table, List<String> keys, Column time, SinkConfig config) {
    String name = Text.quote(table.name());
    if (!Names.fits(table.name(), table.server().maxNameLength())) {
      return badName(
          "The table name " + name + " is too long for QuestDB. Change the option table.", config);
    }
    return switch (table.kind()) {
      case ABSENT ->
          config.tables().autoCreate()
              ? null
              : badName(
                  "Table " + name + " does not exist. Create it, or set auto.create=true.", config);
      case VIEW ->
          badName(name + " is a view, which takes no rows. Change the option table.", config);
      case NOT_WAL ->
          Rejection.ofTable(
              "Table "
                  + name
                  + " is not a WAL table, which writing over HTTP needs. If it is partitioned, run"
                  + " ALTER TABLE "
                  + Names.sql(table.name())
                  + " SET TYPE WAL and restart QuestDB.");
      case WAL -> wrongKeys(table, keys, time, config);
    };
  }

  private static Rejection badName(String reason, SinkConfig config) {
    return config.tables().template().comesFromContent()
        ? new Rejection(reason)
        : Rejection.ofTable(reason);
  }

  private static @Nullable Rejection wrongKeys(
      Table table, List<String> keys, Column time, SinkConfig config) {
    TableConfig.Dedup dedup = config.tables().dedup();
    Set<String> wanted = new LinkedHashSet<>();
    if (dedup != TableConfig.Dedup.NONE) {
      wanted.add(time.key());
      wanted.addAll(dedup == TableConfig.Dedup.KEYS ? keys : table.dedupKeys());
    }
    if (dedup != TableConfig.Dedup.DEFAULT && !wanted.equals(table.dedupKeys())) {
      String has =
          table.dedupKeys().isEmpty() ? "no DEDUP" : "the dedup keys " + list(table.dedupKeys());
      return mend(
          table,
          "has " + has + ", which is not what dedup.keys says. Change the option, or run",
          wanted);
    }
    if (!config.fields().splitField().isEmpty()
        && wanted.contains(Metadata.OFFSET.column)
        && wanted.add(Metadata.INDEX.column)) {
      return mend(
          table,
          "has the dedup key kafka_offset without kafka_index, so the rows that split.field makes"
              + " of one message would replace each other. Run",
          wanted);
    }
    return null;
  }

  private static Rejection mend(Table table, String problem, Set<String> keys) {
    String alter = " ALTER TABLE " + Names.sql(table.name());
    StringBuilder text = new StringBuilder("Table " + Text.quote(table.name()) + " " + problem);
    for (String key : keys) {
      if (!table.columns().containsKey(key)) {
        Metadata source = Metadata.of(key);
        text.append(alter).append(" ADD COLUMN ").append(Names.sql(key));
        text.append(' ').append(source == null ? "SYMBOL" : source.type).append(';');
      }
    }
    text.append(alter);
    text.append(
        keys.isEmpty() ? " DEDUP DISABLE;" : " DEDUP ENABLE UPSERT KEYS(" + list(keys) + ");");
    return Rejection.ofTable(text.toString());
  }

  private static String list(Collection<String> keys) {
    return keys.stream().map(Names::sql).collect(Collectors.joining(", "));
  }
}
