package io.questdb.kafka.cli.deadletter;

import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.ConnectorSource;
import io.questdb.kafka.cli.client.KafkaAccess;
import io.questdb.kafka.cli.client.TimeRange;
import io.questdb.kafka.cli.pipeline.PluginPath;
import io.questdb.kafka.cli.term.CliCommand;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.DeliveryConfig;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.record.ErrorContext;
import io.questdb.kafka.text.Text;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "replay",
    description =
        "Sends a connector's dead letters through its current config. Under DEDUP it is safe to run"
            + " twice. The dead letter topic stays as it is.",
    sortOptions = false)
public final class ReplayCommand extends CliCommand {
  @Mixin ConnectorSource source = new ConnectorSource();

  @Option(
      names = "--direct",
      description =
          "Write the rows from this process, with no copy of the connector. A config file implies"
              + " it.")
  boolean direct;

  @Mixin PluginPath plugins = new PluginPath();
  @Mixin TimeRange range = new TimeRange();

  @Option(
      names = "--topic",
      paramLabel = "TOPIC",
      description = "The dead letter topic. Default: the connector's.")
  @Nullable String givenTopic;

  @Mixin KafkaAccess kafka = new KafkaAccess();

  @Option(names = "--timeout", hidden = true)
  int timeout;

  private final ReplayOutcome outcome = new ReplayOutcome();

  private String connector = "";

  public ReplayCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    Map<String, String> config = source.submitted();
    connector = source.isFile() ? config.getOrDefault("name", "") : source.name;
    outcome.causes.hidesExamples = !config.getOrDefault(Options.EXCLUDE, "").isBlank();
    String topic =
        givenTopic != null
            ? givenTopic
            : config.getOrDefault(DeliveryConfig.DEAD_LETTER_TOPIC, "").strip();
    if (topic.isEmpty()) {
      throw new CliException(
          "Connector "
              + Text.quote(connector)
              + " has no dead letter topic. Name one with --topic");
    }
    Connector loaded = source.load();
    try (DirectReplay replay =
        new DirectReplay(loaded.config(), plugins.chain(loaded.options()), outcome)) {
      readLetters(topic, replay::replay);
      replay.finish();
    }
    outcome.print(terminal, json);
    return outcome.rejected.isEmpty() ? 0 : 1;
  }

  /** The visitor gets the first letter of each record. */
  private Map<TopicPartition, Long> readLetters(
      String topic, BiConsumer<ConsumerRecord<byte[], byte[]>, ErrorContext> visitor) {
    Map<TopicPartition, Long> ends =
        kafka.read(
            topic,
            Map.of(),
            terminal,
            letter -> {
              Optional<ErrorContext> context =
                  ErrorContext.of(connector, ErrorContext.headers(letter));
              outcome.others += context.isEmpty() ? 1 : 0;
              context
                  .filter(
                      found ->
                          range.has(found.timestamp(letter)) && outcome.records.add(found.origin()))
                  .ifPresent(found -> visitor.accept(letter, found));
              return true;
            });
    if (outcome.records.isEmpty() && outcome.others > 0 && range.isAll()) {
      throw new CliException(
          "None of the "
              + Terminal.count(outcome.others, "dead letter")
              + " in "
              + topic
              + " says that it is this connector's. Without"
              + " errors.deadletterqueue.context.headers.enable=true they have lost their origin,"
              + " so run verify --repair instead");
    }
    return ends;
  }
}
