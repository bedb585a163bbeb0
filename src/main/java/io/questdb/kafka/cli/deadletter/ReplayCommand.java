package io.questdb.kafka.cli.deadletter;

import static java.util.concurrent.TimeUnit.SECONDS;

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
import io.questdb.kafka.record.Origin;
import io.questdb.kafka.text.Text;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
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

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "Give up after this long without progress. Default: ${DEFAULT-VALUE}.")
  int timeout = 300;

  private final ReplayOutcome outcome = new ReplayOutcome();
  private final Map<Integer, Long> firstOffsets = new HashMap<>();
  private final Set<Origin> skipped = new HashSet<>();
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
    } else if (direct || source.isFile()) {
      Connector loaded = source.load();
      try (DirectReplay replay =
          new DirectReplay(loaded.config(), plugins.chain(loaded.options()), outcome)) {
        readLetters(topic, replay::replay);
        replay.finish();
      }
    } else if (!range.isAll()) {
      throw new CliException("--from and --to need --direct");
    } else {
      replayInWorker(config, topic);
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
              firstOffsets.putIfAbsent(letter.partition(), letter.offset());
              Optional<ErrorContext> context =
                  ErrorContext.of(connector, ErrorContext.headers(letter));
              outcome.others += context.isEmpty() ? 1 : 0;
              context
                  .filter(found -> range.has(letter) && outcome.records.add(found.origin()))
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

  private void replayInWorker(Map<String, String> config, String topic)
      throws InterruptedException {
    Map<TopicPartition, Long> ends = readLetters(topic, (letter, context) -> {});
    if (outcome.records.isEmpty()) {
      return;
    }
    try (ReplayConnector copy =
        new ReplayConnector(connector, topic, source.connect, kafka, terminal)) {
      // For Ctrl-C. After an ordinary end, it finds nothing left to do.
      Runtime.getRuntime().addShutdownHook(new Thread(copy::close));
      copy.start(connector, config, topic);
      awaitEnd(copy, ends);
      copy.stop();
      kafka.read(copy.rejectsTopic, Map.of(), terminal, this::noteOutcome);
    }
    // Only a transform drops a record with no word. Else Connect failed to write its new letter.
    if (config.getOrDefault("transforms", "").isBlank()) {
      outcome.records.stream()
          .filter(origin -> !outcome.stored.contains(origin) && !skipped.contains(origin))
          .forEach(outcome.rejected::add);
    }
  }

  private boolean noteOutcome(ConsumerRecord<byte[], byte[]> letter) {
    List<Map.Entry<String, String>> headers = ErrorContext.headers(letter);
    List<ErrorContext> sets = ErrorContext.all(headers);
    ErrorContext.of(connector, headers)
        .map(ErrorContext::origin)
        .filter(outcome.records::contains)
        .ifPresent(
            origin -> {
              String word = sets.get(sets.size() - 1).get("exception.message");
              if (word.equals(ErrorContext.STORED)) {
                outcome.stored.add(origin);
                outcome.rejected.remove(origin);
              } else if (word.equals(ErrorContext.SKIPPED)) {
                skipped.add(origin);
              } else if (!outcome.stored.contains(origin) && outcome.rejected.add(origin)) {
                outcome.causes.add(letter);
              }
            });
    return true;
  }

  private void awaitEnd(ReplayConnector copy, Map<TopicPartition, Long> ends)
      throws InterruptedException {
    long total = remaining(ends, Map.of());
    long left = total;
    for (long lastProgress = System.nanoTime(); left > 0; ) {
      Thread.sleep(200);
      long now = remaining(ends, copy.committed());
      lastProgress = now < left ? System.nanoTime() : lastProgress;
      left = Math.min(left, now);
      terminal.progress(
          () -> String.format(Locale.ROOT, "Replaying: %,d of %,d", total - now, total));
      if (System.nanoTime() - lastProgress > SECONDS.toNanos(timeout)) {
        throw new CliException(
            "The replay made no progress for %s s. The worker's log says what %s waited for"
                .formatted(timeout, copy.name));
      }
    }
    terminal.endProgress();
  }

  private long remaining(Map<TopicPartition, Long> ends, Map<Integer, Long> committed) {
    return ends.entrySet().stream()
        .mapToLong(
            end -> {
              int partition = end.getKey().partition();
              return Math.max(
                  0,
                  end.getValue()
                      - committed.getOrDefault(
                          partition, firstOffsets.getOrDefault(partition, end.getValue())));
            })
        .sum();
  }
}
