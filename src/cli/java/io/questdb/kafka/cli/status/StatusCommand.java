package io.questdb.kafka.cli.status;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.cli.client.ConnectApi;
import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.ConnectorSource;
import io.questdb.kafka.cli.client.KafkaAccess;
import io.questdb.kafka.cli.client.TimeRange;
import io.questdb.kafka.cli.client.TopicReader;
import io.questdb.kafka.cli.term.CliCommand;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.ConnectionConfig;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.Durations;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "status",
    description = "Shows on one screen whether a connector is well, and what to do if not.",
    sortOptions = false)
public final class StatusCommand extends CliCommand {
  private static final Duration WATCH_INTERVAL = Duration.ofSeconds(5);

  @Mixin ConnectorSource source = new ConnectorSource();
  @Mixin KafkaAccess kafka = new KafkaAccess();
  @Mixin TimeRange range = new TimeRange();

  @Option(
      names = "--table",
      paramLabel = "TABLE",
      description = "Only this one of the connector's tables.")
  @Nullable String table;

  @Option(
      names = "--expect-every",
      paramLabel = "DURATION",
      description = "How often records come, such as 5m. A longer silence is a problem.")
  @Nullable String expectEvery;

  @Option(names = "--watch", description = "Show it again every five seconds, until Ctrl-C.")
  boolean watch;

  private Duration timeout = Duration.ofSeconds(7);

  @Option(
      names = "--timeout",
      paramLabel = "DURATION",
      description = "How long to wait for each server, such as 30s. Default: 7s.")
  void setTimeout(String text) {
    timeout = Durations.parse(text.matches("\\d+") ? text + "s" : text);
    if (timeout.isZero() || timeout.toDays() > 0) {
      throw new CliException("--timeout is at least 1s, and under a day");
    }
  }

  public StatusCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    source.connect.timeout = timeout;
    kafka.timeout = timeout;
    Duration every = expectEvery == null ? null : Durations.parse(expectEvery);
    while (true) {
      Status status = look(every);
      if (watch && !json) {
        terminal.clearScreen();
      }
      print(status);
      if (!watch) {
        return status.problems.isEmpty() ? 0 : 1;
      }
      terminal.flush();
      Thread.sleep(WATCH_INTERVAL.toMillis());
    }
  }

  private Status look(@Nullable Duration every) throws IOException, InterruptedException {
    Status status = new Status(terminal.secrets);
    Server workers = Server.connect(source.connect.address());
    Connector connector;
    try {
      connector = source.load();
    } catch (ConnectApi.Unreachable e) {
      workers.report(e, timeout, status);
      return status;
    }
    String name = Text.shellWord(source.name);
    KafkaCheck topics = new KafkaCheck(connector, kafka, status, name);
    QuestDbCheck questdb = new QuestDbCheck(connector, status, name, timeout);
    long start = System.nanoTime();
    long deadline = start + timeout.toNanos();
    Future<?> connect =
        Server.start(() -> ConnectCheck.run(source.connect, connector.name(), status));
    Future<?> lag = reading(connector, reader -> topics.lag(reader, every, deadline));
    Future<?> letters = reading(connector, reader -> topics.deadLetters(reader, range));
    Future<?> tables = Server.start(() -> questdb.tables(table));
    // A config file may be of a cluster that has no REST API.
    workers.await(
        connect, start, timeout, connector.isRegistered() ? status : new Status(terminal.secrets));
    Server brokers = Server.kafka(kafka.address());
    if (brokers.await(lag, start, timeout, status)) {
      brokers.await(letters, start, timeout, status);
    }
    ConnectionConfig connection = connector.config().connection();
    Server database =
        Server.questDb(
            connection.client().addresses().stream().map(connection.endpoints()::sql).toList());
    if (database.await(tables, start, timeout, status)) {
      Future<?> losses =
          Server.start(
              () -> {
                questdb.losses(topics.claims);
                checkConsuming(status, topics, questdb, connector);
              });
      database.await(losses, System.nanoTime(), timeout, status);
    }
    if (connector.config().delivery().toleratesErrors() && connector.deadLetterTopic().isEmpty()) {
      status.problem(
          "records-dropped",
          "errors.tolerance is all and there is no dead letter topic, so no rejected record is"
              + " kept",
          "Set errors.deadletterqueue.topic.name. To count what is gone, run: questdb-kafka-sink"
              + " verify "
              + name);
    }
    return status;
  }

  /** Reports records that wait, unless a pause or a failed task explains them. */
  private void checkConsuming(
      Status status, KafkaCheck topics, QuestDbCheck questdb, Connector connector) {
    Status.Lag lag = status.lag;
    boolean isExplained =
        status.problems.stream().anyMatch(problem -> problem.kind().matches("paused|task-failed"));
    if (lag != null
        && lag.records() > 0
        && !isExplained
        && (!topics.hasConsumers
            || (lag.seconds() > KafkaCheck.STALE_SECONDS
                && table == null
                && !questdb.isWritten()))) {
      status.problem(
          "not-consuming",
          Terminal.count(lag.records(), "record")
              + " wait, and "
              + (topics.hasConsumers
                  ? "no table has been written for minutes"
                  : "no task is in the consumer group"),
          "The worker's log says what the task waits for. To restart it: curl -X POST "
              + Text.shellWord(
                  source.connect.address()
                      + ConnectApi.path(connector.name())
                      + "/restart?includeTasks=true"));
    }
  }

  private interface ReaderCheck {
    void run(TopicReader reader) throws Exception;
  }

  private Future<?> reading(Connector connector, ReaderCheck check) {
    Map<String, String> settings = new HashMap<>(Map.of("isolation.level", "read_committed"));
    settings.putAll(connector.consumerSettings());
    return Server.start(
        () -> {
          try (TopicReader reader = kafka.reader(settings, Terminal.silent())) {
            check.run(reader);
          }
        });
  }

  private void print(Status status) {
    if (!json) {
      StatusScreen.print(terminal, Text.oneLine(terminal.secrets.hide(source.name), 100), status);
      return;
    }
    ObjectNode body =
        Terminal.JSON
            .createObjectNode()
            .put("healthy", status.problems.isEmpty())
            .put("state", status.state)
            .put("commandLineVersion", status.commandLineVersion)
            .put("checkpoint", status.checkpoint);
    body.putPOJO("tasks", status.tasks)
        .putPOJO("lag", status.lag)
        .putPOJO("openTransactions", status.openTransactions)
        .putPOJO("tables", status.tables)
        .putPOJO("deadLetters", status.deadLetters)
        .putPOJO("pluginVersions", status.pluginVersions)
        .putPOJO("warnings", status.warnings())
        .putPOJO("problems", status.problems);
    terminal.printJson(body);
  }
}
