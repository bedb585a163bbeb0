package io.questdb.kafka.cli.rollup;

import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.TableChoice;
import io.questdb.kafka.cli.rollup.sql.Layout;
import io.questdb.kafka.cli.term.CliCommand;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.schema.Table;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** {@code dashboard}. */
@Command(
    name = "dashboard",
    description = "Prints a Grafana dashboard for a table and its rollups.")
public final class DashboardCommand extends CliCommand {
  @Mixin TableChoice choice = new TableChoice();

  public DashboardCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException {
    Connector connector = choice.source.load();
    SqlQueries queries = connector.queries();
    Table table = choice.one(connector, queries);
    Rollups rollups = new Rollups(table, Definition.read(table, queries).orDefaultIntervals());
    List<GrafanaDashboard.Source> sources =
        new ArrayList<>(
            List.of(new GrafanaDashboard.Source(table.name(), Duration.ZERO, table.ttl())));
    for (Rollups.Level level : rollups.levels) {
      Table view = queries.read(List.of(level.name())).get(0);
      String all = level.name() + StoredView.ALL;
      if (Layout.of(view).names().containsAll(rollups.columnNames())) {
        sources.add(
            new GrafanaDashboard.Source(
                queries.list(List.of(all)).isEmpty() ? level.name() : all,
                level.interval().length(),
                view.ttl()));
      } else {
        terminal.err.println(
            "The panels do not use "
                + level.name()
                + ", which is missing or lacks a column. Run rollups --apply, then this again");
      }
    }
    terminal.out.println(new GrafanaDashboard(rollups, sources).json().toPrettyString());
    return 0;
  }
}
