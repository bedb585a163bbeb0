package io.questdb.kafka.cli.client;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.text.Text;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The arguments that name one of a connector's tables. */
public final class TableChoice {
  @Mixin public ConnectorSource source = new ConnectorSource();

  @Option(names = "--table", description = "The table, if the connector writes several.")
  @Nullable String name;

  public List<Table> all(Connector connector, SqlQueries queries) {
    List<String> names =
        name != null
            ? List.of(name)
            : ConnectorTables.of(connector, queries, List.of()).stream()
                .map(WalState::table)
                .toList();
    List<Table> tables =
        queries.read(names).stream()
            .filter(table -> table.kind() != Table.Kind.ABSENT && table.kind() != Table.Kind.VIEW)
            .toList();
    if (tables.isEmpty()) {
      throw new CliException(
          (name == null
                  ? "The connector has no table yet"
                  : "There is no table " + Text.quote(name))
              + ". A table is created with its first row");
    }
    return tables;
  }

  public Table one(Connector connector, SqlQueries queries) {
    List<Table> tables = all(connector, queries);
    if (tables.size() > 1) {
      throw new CliException(
          "Choose a table with --table: "
              + tables.stream().map(Table::name).collect(joining(", ")));
    }
    return tables.get(0);
  }

  /** The name of one, which need not exist where the options or the config say it. */
  public String name(Connector connector, SqlQueries queries) {
    Set<String> named =
        connector.topics(List::of).stream()
            .flatMap(topic -> connector.config().routing().template().nameFor(topic).stream())
            .collect(toSet());
    return name != null
        ? name
        : named.size() == 1 ? named.iterator().next() : one(connector, queries).name();
  }
}
