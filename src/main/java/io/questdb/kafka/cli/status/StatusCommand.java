package io.questdb.kafka.cli.status;

import static java.util.concurrent.TimeUnit.SECONDS;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.cli.client.ConnectApi;
import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.ConnectorSource;
import io.questdb.kafka.cli.client.KafkaAccess;
import io.questdb.kafka.cli.client.TimeRange;
import io.questdb.kafka.cli.client.TopicReader;
import io.questdb.kafka.cli.term.CliCommand;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.Durations;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "status",
    description = "Shows on one screen whether a connector is well, and what to do if not.",
    sortOptions = false)
public final class StatusCommand extends CliCommand {
  private static final Duration REQUEST_TIME = Duration.ofSeconds(3);
  private static final Duration TOTAL_TIME = Duration.ofSeconds(7);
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

  /** One server's part. */
  private interface Check {
    void run() throws Exception;
  }

  public StatusCommand(Terminal terminal) {
    super(terminal);
  }

  @Override
  public Integer call() throws IOException, InterruptedException {
    source.connect.timeout = REQUEST_TIME;
    kafka.timeout = REQUEST_TIME;
    Duration every = expectEvery == null ? null : Durations.parse(expectEvery);
    while (true) {
      Status status = look(every);
      terminal.out.print(watch && terminal.interactive && !json ? "\u001b[H\u001b[2J" : "");
      print(status);
      if (!watch) {
        return status.problems.isEmpty() ? 0 : 1;
      }
      terminal.out.flush();
      Thread.sleep(WATCH_INTERVAL.toMillis());
    }
  }

  private Status look(@Nullable Duration every) throws IOException, InterruptedException {
    long deadline = System.nanoTime() + TOTAL_TIME.toNanos();
    Status status = new Status();
    Connector connector;
    try {
      connector = source.load();
    } catch (ConnectApi.Unreachable e) {
      status.problem(
          "connect-unreachable",
          String.valueOf(e.getMessage()),
          "Check the workers. To see Kafka and QuestDB meanwhile, give the connector's config file"
              + " in place of its name.");
      return status;
    }
    String name = Text.shellWord(source.name);
    KafkaCheck topics = new KafkaCheck(connector, kafka, status, name);
    QuestDbCheck questdb = new QuestDbCheck(connector, status, name);
    Future<?> connect = start(() -> ConnectCheck.run(source.connect, connector.name(), status));
    Future<?> lag = start(() -> withReader(connector, reader -> topics.lag(reader, every)));
    Future<?> letters =
        start(() -> withReader(connector, reader -> topics.deadLetters(reader, range)));
    Future<?> tables = start(() -> questdb.tables(table));
    // A config file may be of a cluster that has no REST API.
    failure(connect, deadline)
        .filter(why -> connector.isRegistered())
        .ifPresent(why -> status.problem("connect-unreachable", why, "Check the workers."));
    Optional<String> noKafka = failure(lag, deadline);
    Optional<String> noLetters = failure(letters, deadline);
    noKafka
        .or(() -> noLetters)
        .ifPresent(
            why ->
                status.problem(
                    "kafka-unreachable",
                    why,
                    "Check the brokers, --bootstrap-server and --command-config."));
    Optional<String> noQuestDb = failure(tables, deadline);
    if (noQuestDb.isEmpty()) {
      noQuestDb =
          failure(
              start(
                  () -> {
                    questdb.losses(topics.claims);
                    checkConsuming(status, topics, questdb, connector);
                  }),
              deadline + SECONDS.toNanos(1));
    }
    noQuestDb.ifPresent(
        why ->
            status.problem(
                "questdb-unreachable",
                why,
                "Start QuestDB, and the tasks carry on by themselves. If only this shell cannot"
                    + " reach it, add --questdb HOST:PORT."));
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

  /** Only where no other problem explains it. */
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

  private void withReader(Connector connector, ReaderCheck check) throws Exception {
    try (TopicReader reader = kafka.reader(connector.consumerSettings(), Terminal.silent())) {
      check.run(reader);
    }
  }

  /** On a thread that is left behind if its server does not answer in time. */
  private static Future<?> start(Check check) {
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              check.run();
              return true;
            });
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.setContextClassLoader(StatusCommand.class.getClassLoader());
    thread.start();
    return task;
  }

  private static Optional<String> failure(Future<?> check, long deadline)
      throws InterruptedException {
    try {
      check.get(Math.max(0, deadline - System.nanoTime()), TimeUnit.NANOSECONDS);
      return Optional.empty();
    } catch (ExecutionException e) {
      return Optional.of(String.valueOf(Objects.requireNonNullElse(e.getCause(), e).getMessage()));
    } catch (TimeoutException e) {
      return Optional.of("No answer came within " + TOTAL_TIME.toSeconds() + " s");
    }
  }

  private void print(Status status) {
    if (!json) {
      StatusScreen.print(terminal, Text.oneLine(source.name, 100), status);
      return;
    }
    ObjectNode body =
        Terminal.JSON
            .createObjectNode()
            .put("healthy", status.problems.isEmpty())
            .put("state", status.state)
            .put("checkpoint", status.checkpoint);
    body.putPOJO("tasks", status.tasks)
        .putPOJO("lag", status.lag)
        .putPOJO("tables", status.tables)
        .putPOJO("deadLetters", status.deadLetters)
        .putPOJO("problems", status.problems);
    terminal.printJson(body);
  }
}
