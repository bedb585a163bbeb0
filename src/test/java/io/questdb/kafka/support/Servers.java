package io.questdb.kafka.support;

import io.questdb.kafka.stack.Jars;
import io.questdb.kafka.stack.LocalStack;
import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.stack.Stack;
import io.questdb.kafka.stack.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.testcontainers.DockerClientFactory;

/** The servers that tests share. Each starts when first asked for, and ends with the JVM. */
public final class Servers {
  private static final AtomicInteger NAMES = new AtomicInteger();
  private static QuestDbServer questdb;
  private static LocalStack local;
  private static Stack chosen;

  private Servers() {}

  public static synchronized QuestDbServer questdb() throws IOException, InterruptedException {
    if (questdb == null) {
      questdb = QuestDbServer.start("shared-questdb", Map.of());
    }
    return questdb;
  }

  /** For tests that start or kill processes of their own. */
  public static synchronized LocalStack local() throws IOException, InterruptedException {
    if (local == null) {
      Map<String, String> settings = new HashMap<>(Worker.QUICK);
      settings.put("plugin.path", Jars.PLUGIN + "," + Jars.debezium() + "," + Jars.apicurio());
      // Apicurio's converter has no service manifest.
      settings.put("plugin.discovery", "hybrid_warn");
      local = LocalStack.start("e2e", LocalStack.Ports.free(), settings, step -> {});
    }
    return local;
  }

  /** The back end that e2e.backend names. */
  public static synchronized Stack stack() throws IOException, InterruptedException {
    if (chosen == null) {
      String wanted = System.getProperty("e2e.backend");
      boolean docker =
          switch (wanted) {
            case "docker" -> true;
            case "local" -> false;
            case "auto" -> DockerClientFactory.instance().isDockerAvailable();
            default -> throw new IllegalArgumentException("e2e.backend is auto, docker or local");
          };
      System.out.println("End-to-end back end: " + (docker ? "Testcontainers" : "local processes"));
      chosen = docker ? new DockerStack() : local();
    }
    return chosen;
  }

  public static boolean isQuestDb8() {
    return System.getProperty("questdb.version").startsWith("8.");
  }

  /** A name that no other test has for a table, topic or connector. */
  public static String name(String prefix) {
    return prefix + "_" + NAMES.incrementAndGet();
  }

  public static ConditionFactory eventually() {
    return Awaitility.await()
        .atMost(Duration.ofMinutes(2))
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(50));
  }
}
