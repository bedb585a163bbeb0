package io.questdb.kafka.cli.verify;

import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.ConnectorSource;
import io.questdb.kafka.cli.client.KafkaAccess;
import io.questdb.kafka.cli.client.KafkaTopics;
import io.questdb.kafka.cli.compare.Deployment;
import io.questdb.kafka.cli.pipeline.ConversionChain;
import io.questdb.kafka.cli.pipeline.PluginPath;
import io.questdb.kafka.cli.table.QuestDbTables;
import io.questdb.kafka.cli.term.CliCommand;
import io.questdb.kafka.cli.term.Terminal;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "verify",
    description =
        "Compares a connector's tables with its topics, value by value. It writes nothing without"
            + " --repair, and replaces no value that a record does not explain without"
            + " --overwrite.",
    sortOptions = false)
public final class VerifyCommand extends CliCommand {
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @Mixin ConnectorSource source = new ConnectorSource();
  @Mixin KafkaAccess kafka = new KafkaAccess();
  @Mixin VerifyOptions options = new VerifyOptions();
  @Mixin PluginPath plugins = new PluginPath();

  public VerifyCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    options.check();
    Connector connector = source.load();
    ConversionChain chain = plugins.chain(connector.options());
    try (KafkaTopics topics = KafkaTopics.all(connector, kafka, terminal);
        QuestDbTables tables = new QuestDbTables(connector, PATIENCE, terminal)) {
      // Read first, since this run cannot vouch for a loss that a task finds meanwhile.
      Map<TopicPartition, OffsetAndMetadata> claims = topics.committed();
      VerifyReport report =
          Verifier.run(
              new Deployment(connector, chain, topics, tables, terminal), options, source.name);
      if (options.repair) {
        Gaps.clear(connector, claims, report, options);
      }
      report.checkRollups(connector.patientQueries(), terminal, source.name);
      report.print(terminal, json);
      return report.status();
    }
  }
}
