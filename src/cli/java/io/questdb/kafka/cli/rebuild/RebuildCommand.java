package io.questdb.kafka.cli.rebuild;

import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.KafkaAccess;
import io.questdb.kafka.cli.client.KafkaTopics;
import io.questdb.kafka.cli.client.TableChoice;
import io.questdb.kafka.cli.compare.Deployment;
import io.questdb.kafka.cli.pipeline.ConversionChain;
import io.questdb.kafka.cli.pipeline.PluginPath;
import io.questdb.kafka.cli.rebuild.swap.Pause;
import io.questdb.kafka.cli.table.QuestDbTables;
import io.questdb.kafka.cli.term.CliCommand;
import io.questdb.kafka.cli.term.Terminal;
import java.io.IOException;
import java.time.Duration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "rebuild",
    description =
        "Builds a table again under the connector's present config, and swaps it with the old one,"
            + " which it keeps. It changes nothing without --yes.",
    sortOptions = false)
public final class RebuildCommand extends CliCommand {
  private static final Duration PATIENCE = Duration.ofHours(1);

  @Mixin TableChoice table = new TableChoice();
  @Mixin KafkaAccess kafka = new KafkaAccess();
  @Mixin RebuildOptions options = new RebuildOptions();
  @Mixin PluginPath plugins = new PluginPath();

  public RebuildCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Connector connector = table.source.load();
    ConversionChain chain = plugins.chain(connector.options());
    SqlQueries queries = connector.patientQueries();
    try (KafkaTopics topics = KafkaTopics.all(connector, kafka, terminal);
        QuestDbTables tables = new QuestDbTables(connector, PATIENCE, terminal)) {
      Pause pause = new Pause(connector, table.source.connect, topics::hasConsumers, terminal);
      RebuildReport report =
          new Rebuild(
                  new Deployment(connector, chain, topics, tables, terminal),
                  queries,
                  pause,
                  options,
                  table.name(connector, queries))
              .run();
      if (json) {
        terminal.printJson(report);
      } else {
        report.print(terminal);
      }
      return report.problems.isEmpty() ? 0 : 1;
    }
  }
}
