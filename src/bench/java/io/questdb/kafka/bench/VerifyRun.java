package io.questdb.kafka.bench;

import io.questdb.kafka.stack.Broker;
import io.questdb.kafka.stack.Child;
import io.questdb.kafka.support.Cli;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** One run of {@code verify} over a drained load, in a JVM of its own with a small heap. */
final class VerifyRun {
  private static final Pattern HEAP_AFTER_COLLECTION = Pattern.compile("M->(\\d+)M\\(");

  private VerifyRun() {}

  static String measure(Map<String, String> config, Broker broker, int rows)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    try (Child verify =
        new Child(
            Child.folder("bench/verify"),
            Cli.JAR.toString(),
            List.of("-Xmx256m", "-XX:+UseG1GC", "-Xlog:gc"),
            Map.of(),
            "io.questdb.kafka.cli.Launcher",
            "verify",
            Cli.configFile(config).toAbsolutePath().toString(),
            "--json",
            "--bootstrap-server",
            broker.address())) {
      if (verify.awaitExit() != 0
          || !verify.log().matches("(?s).*\"matched\" ?: " + rows + "\\b.*")) {
        throw new IllegalStateException("verify did not match all rows:\n" + verify.log());
      }
      double seconds = (double) (System.nanoTime() - start) / 1e9;
      int heap =
          HEAP_AFTER_COLLECTION
              .matcher(verify.log())
              .results()
              .mapToInt(match -> Integer.parseInt(match.group(1)))
              .max()
              .orElse(0);
      return String.format(
          Locale.ROOT,
          "verify: %,d rows in %.1f s, %,.0f rows/s, at most %d MiB of heap after a collection",
          rows,
          seconds,
          rows / seconds,
          heap);
    }
  }
}
