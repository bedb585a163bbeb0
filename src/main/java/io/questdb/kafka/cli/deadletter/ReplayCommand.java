package io.questdb.kafka.cli.deadletter;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.cli.client.ConfigFile;
import io.questdb.kafka.cli.client.ConnectApi;
import io.questdb.kafka.cli.client.KafkaAccess;
import io.questdb.kafka.cli.term.CliCommand;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.DeliveryConfig;
import io.questdb.kafka.record.ErrorContext;
import io.questdb.kafka.record.Origin;
import io.questdb.kafka.text.Text;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "replay",
    description =
        "Sends a connector's dead letters through its current config. Under DEDUP it is safe to run"
            + " twice. The dead letter topic stays as it is.",
    sortOptions = false)
public final class ReplayCommand extends CliCommand {
  @Parameters(paramLabel = "CONNECTOR", description = "The connector's name.")
  String connector = "";

  @Mixin ConnectApi connect = new ConnectApi();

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

  private final Set<Origin> records = new HashSet<>();
  private final Set<Origin> stillRejected = new HashSet<>();
  private final DeadLetterGroups causes = new DeadLetterGroups();
  private final Map<Integer, Long> firstOffsets = new HashMap<>();
  private long others;

  public ReplayCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws InterruptedException {
    Map<String, String> config =
        ConfigFile.options(connect.require("GET", ConnectApi.path(connector) + "/config", null));
    String topic =
        givenTopic != null
            ? givenTopic
            : config.getOrDefault(DeliveryConfig.DEAD_LETTER_TOPIC, "").strip();
    if (!config.getOrDefault("connector.class", "").contains("QuestDBSink")) {
      throw new CliException("Connector " + Text.quote(connector) + " is not a QuestDB sink");
    } else if (topic.isEmpty()) {
      throw new CliException(
          "Connector "
              + Text.quote(connector)
              + " has no dead letter topic. Name one with --topic");
    }
    Map<TopicPartition, Long> ends = kafka.read(topic, terminal, this::noteLetter);
    if (records.isEmpty() && others > 0) {
      throw new CliException(
          ("None of the %s in %s says that it is this connector's. Without"
               + " errors.deadletterqueue.context.headers.enable=true they have lost their origin,"
               + " so replay the whole topic instead")
              .formatted(Terminal.count(others, "dead letter"), topic));
    } else if (!records.isEmpty()) {
      replay(config, topic, ends);
    }
    print();
    return stillRejected.isEmpty() ? 0 : 1;
  }

  private boolean noteLetter(ConsumerRecord<byte[], byte[]> letter) {
    firstOffsets.putIfAbsent(letter.partition(), letter.offset());
    origin(letter).ifPresentOrElse(records::add, () -> others++);
    return true;
  }

  private boolean noteRejectedAgain(ConsumerRecord<byte[], byte[]> letter) {
    origin(letter)
        .filter(records::contains)
        .filter(stillRejected::add)
        .ifPresent(origin -> causes.add(letter));
    return true;
  }

  private Optional<Origin> origin(ConsumerRecord<byte[], byte[]> letter) {
    return ErrorContext.of(connector, DeadLetterGroups.headers(letter)).map(ErrorContext::origin);
  }

  private void replay(Map<String, String> config, String topic, Map<TopicPartition, Long> ends)
      throws InterruptedException {
    try (ReplayConnector copy = new ReplayConnector(connector, topic, connect, kafka, terminal)) {
      // For Ctrl-C. After an ordinary end, it finds nothing left to do.
      Runtime.getRuntime().addShutdownHook(new Thread(copy::close));
      copy.start(connector, config, topic);
      awaitEnd(copy, ends);
      kafka.read(copy.rejectsTopic, terminal, this::noteRejectedAgain);
    }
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

  private void print() {
    int stored = records.size() - stillRejected.size();
    if (json) {
      terminal.printJson(
          new TreeMap<>(
              Map.of(
                  "records",
                  records.size(),
                  "stored",
                  stored,
                  "stillRejected",
                  stillRejected.size(),
                  "leftOut",
                  others,
                  "groups",
                  causes.sorted())));
      return;
    }
    terminal.out.printf(
        Locale.ROOT,
        "Replayed %s: %,d stored, %,d still rejected%n",
        Terminal.count(records.size(), "record"),
        stored,
        stillRejected.size());
    if (others > 0) {
      terminal.out.println(
          "Left out "
              + Terminal.count(others, "dead letter")
              + " of other connectors, or with no headers");
    }
    SummaryCommand.print(terminal, causes.sorted());
  }
}
