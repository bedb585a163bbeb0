package io.questdb.kafka.bench;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.stack.Broker;
import io.questdb.kafka.stack.Child;
import io.questdb.kafka.stack.Worker;
import io.questdb.kafka.support.Cli;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Times {@code verify} and {@code rebuild} on a drained load, each in a JVM with a small heap. */
record CommandRuns(Broker broker, Worker worker, int rows) {
  private static final Pattern HEAP_AFTER_COLLECTION = Pattern.compile("M->(\\d+)M\\(");
  private static final Pattern WAIT = Pattern.compile("\\w+Millis\" ?: \\d+");

  void measure(String connector, Map<String, String> config)
      throws IOException, InterruptedException {
    String file = Cli.configFile(config).toAbsolutePath().toString();
    String earlier = System.getProperty("bench.earlier.cli", "");
    if (!earlier.isEmpty()) {
      time("earlier verify", earlier, "matched", "verify", file);
    }
    time("verify", Cli.JAR.toString(), "matched", "verify", file);
    time(
        "rebuild",
        Cli.JAR.toString(),
        "rows",
        "rebuild",
        connector,
        "--yes",
        "--connect",
        worker.api().url());
  }

  private void time(String label, String jar, String count, String... arguments)
      throws IOException, InterruptedException {
    String[] command =
        Stream.of(
                List.of("io.questdb.kafka.cli.Launcher"),
                List.of(arguments),
                List.of("--json", "--bootstrap-server", broker.address()))
            .flatMap(List::stream)
            .toArray(String[]::new);
    long start = System.nanoTime();
    try (Child run =
        new Child(
            Child.folder("bench/command"),
            jar,
            List.of("-Xmx256m", "-XX:+UseG1GC", "-Xlog:gc"),
            Map.of(),
            command)) {
      if (run.awaitExit() != 0
          || !run.log().matches("(?s).*\"" + count + "\" ?: " + rows + "\\b.*")) {
        throw new IllegalStateException(label + " did not find all rows:\n" + run.log());
      }
      double seconds = (double) (System.nanoTime() - start) / 1e9;
      int heap =
          HEAP_AFTER_COLLECTION
              .matcher(run.log())
              .results()
              .mapToInt(match -> Integer.parseInt(match.group(1)))
              .max()
              .orElse(0);
      System.out.printf(
          Locale.ROOT,
          "%s: %,d rows in %.1f s, %,.0f rows/s, at most %d MiB of heap after a collection %s%n",
          label,
          rows,
          seconds,
          rows / seconds,
          heap,
          WAIT.matcher(run.log()).results().map(MatchResult::group).collect(joining(" ")));
    }
  }
}
