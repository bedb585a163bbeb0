package io.questdb.kafka.cli.deadletter;

import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.ConnectorSource;
import io.questdb.kafka.cli.client.KafkaAccess;
import io.questdb.kafka.cli.client.KafkaTopics;
import io.questdb.kafka.cli.client.TimeRange;
import io.questdb.kafka.cli.compare.Deployment;
import io.questdb.kafka.cli.pipeline.ConversionChain;
import io.questdb.kafka.cli.pipeline.PluginPath;
import io.questdb.kafka.cli.repair.RepairOptions;
import io.questdb.kafka.cli.table.QuestDbTables;
import io.questdb.kafka.cli.term.CliCommand;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.DeliveryConfig;
import io.questdb.kafka.text.Text;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "replay",
    description =
        "Sends a connector's dead letters through its current config, and writes the rows that are"
            + " missing. It replaces only the rows of older records, and leaves the dead letter"
            + " topic as it is.",
    sortOptions = false)
public final class ReplayCommand extends CliCommand {
  @Mixin ConnectorSource source = new ConnectorSource();
  @Mixin KafkaAccess kafka = new KafkaAccess();
  @Mixin TimeRange range = new TimeRange();

  @Option(
      names = "--topic",
      paramLabel = "TOPIC",
      description = "The dead letter topic. Default: the connector's.")
  @Nullable String topic;

  @Mixin RepairOptions options = new RepairOptions();
  @Mixin PluginPath plugins = new PluginPath();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long to wait for QuestDB to apply its log. Default: ${DEFAULT-VALUE}.")
  int timeout = 300;

  @Option(
      names = "--direct",
      description = "Write the rows from this process, which is the default.")
  boolean direct;

  public ReplayCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException {
    Connector connector = source.load();
    if (topic != null) {
      connector.options().put(DeliveryConfig.DEAD_LETTER_TOPIC, topic);
    } else if (connector.deadLetterTopic().isEmpty()) {
      throw new CliException(
          "Connector "
              + Text.quote(connector.name())
              + " has no dead letter topic. Name one with --topic");
    }
    ConversionChain chain = plugins.chain(connector.options());
    try (KafkaTopics topics = KafkaTopics.withDeadLetters(connector, kafka, terminal);
        QuestDbTables tables =
            new QuestDbTables(connector, Duration.ofSeconds(timeout), terminal)) {
      ReplayOutcome outcome =
          new Replay(new Deployment(connector, chain, topics, tables, terminal), range, options)
              .run();
      outcome.print(terminal, json);
      return outcome.status();
    }
  }
}
