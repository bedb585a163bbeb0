package io.questdb.kafka.cli.status;

import io.questdb.kafka.time.Durations;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;

/**
 * A server that {@code status} asks. It is slow if it takes connections but does not answer in
 * time, and unreachable if it fails in any other way.
 *
 * @param urls where it listens
 */
record Server(String name, List<String> urls, String ifDown, String ifSlow) {
  private static final int CONNECT_MILLIS = 1000;

  /** The clients have several exceptions for it, and some pass on only the text. */
  private static final Pattern TIMED_OUT = Pattern.compile("TimeoutException|(?i:timed out)");

  /** Some questions to a server. */
  interface Check {
    void run() throws Exception;
  }

  static Server connect(String url) {
    return new Server(
        "Connect",
        List.of(url),
        "Check the workers. To see Kafka and QuestDB meanwhile, give the connector's config file in"
            + " place of its name.",
        "Check the workers' load, and whether they are rebalancing.");
  }

  static Server kafka(String bootstrapServers) {
    return new Server(
        "Kafka",
        Pattern.compile(",")
            .splitAsStream(bootstrapServers)
            .map(address -> "kafka://" + address.strip().replaceFirst("^\\w+://", ""))
            .toList(),
        "Check the brokers, --bootstrap-server and --command-config.",
        "Check the brokers' load, that this shell can reach their advertised listeners, and for a"
            + " secured cluster --command-config.");
  }

  static Server questDb(List<String> urls) {
    return new Server(
        "QuestDB",
        urls,
        "Start QuestDB, and the tasks carry on by themselves. If only this shell cannot reach it,"
            + " add --questdb HOST:PORT.",
        "Check its load and its disk. SELECT * FROM query_activity() shows what it is running.");
  }

  /** On a thread that is left behind if its server does not answer in time. */
  static Future<?> start(Check check) {
    FutureTask<Boolean> task =
        new FutureTask<>(
            () -> {
              check.run();
              return true;
            });
    Thread thread = new Thread(task);
    thread.setDaemon(true);
    thread.setContextClassLoader(Server.class.getClassLoader());
    thread.start();
    return task;
  }

  /** Whether the check ended well. If not, the status gets the problem. */
  boolean await(Future<?> check, long startedAt, Duration timeout, Status status)
      throws InterruptedException {
    try {
      check.get(startedAt + timeout.toNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
      return true;
    } catch (ExecutionException e) {
      report(Objects.requireNonNullElse(e.getCause(), e), timeout, status);
    } catch (TimeoutException e) {
      report(e, timeout, status);
    }
    return false;
  }

  void report(Throwable failure, Duration timeout, Status status) {
    String kind = name.toLowerCase(Locale.ROOT);
    if (!TIMED_OUT.matcher(failure.toString()).find()) {
      status.problem(kind + "-unreachable", String.valueOf(failure.getMessage()), ifDown);
    } else if (urls.stream().noneMatch(Server::takesConnections)) {
      status.problem(kind + "-unreachable", name + " takes no connection", ifDown);
    } else {
      status.problem(
          kind + "-slow",
          name + " takes connections, but did not answer within " + Durations.format(timeout),
          "Wait longer with --timeout. " + ifSlow);
    }
  }

  private static boolean takesConnections(String url) {
    try (Socket socket = new Socket()) {
      URI uri = URI.create(url);
      // A host with an underscore, as containers have, is no host to a URI.
      String host = uri.getAuthority().replaceFirst(":\\d+$", "");
      String port = uri.getAuthority().substring(host.length()).replace(":", "");
      socket.connect(
          new InetSocketAddress(
              host, port.isEmpty() ? uri.toURL().getDefaultPort() : Integer.parseInt(port)),
          CONNECT_MILLIS);
      return true;
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
  }
}
