package io.questdb.kafka.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;

/** A Java program in a process of its own, with its log in a folder. */
public final class Child implements AutoCloseable {
  private static final Duration START_TIME = Duration.ofMinutes(3);
  private static final Set<Integer> HANDED_OUT = ConcurrentHashMap.newKeySet();

  /** Which of the two JVMs that run tests this is. Each has its own folder and ports. */
  private static final Integer FORK = Integer.getInteger("fork");

  private final ProcessBuilder builder;
  private final Path log;
  private Process process;

  /** Starts it. The main class comes first in the arguments. */
  public Child(
      Path folder, String classpath, List<String> jvm, Map<String, String> env, String... arguments)
      throws IOException {
    // In a file, since Kafka's class path is longer than a command line on Windows.
    String path = (Jars.tether() + File.pathSeparator + classpath).replace('\\', '/');
    Path options = Files.writeString(folder.resolve("classpath.args"), "-cp \"" + path + "\"");
    List<String> command = new ArrayList<>();
    String home = System.getProperty("servers.java.home", System.getProperty("java.home"));
    command.addAll(List.of(Path.of(home, "bin", "java").toString(), "@" + options));
    Optional.ofNullable(System.getProperty("servers.jvm")).ifPresent(command::add);
    command.addAll(jvm);
    command.add(Tether.class.getName());
    command.addAll(List.of(arguments));
    log = folder.resolve("output.log");
    builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
    builder.environment().putAll(env);
    process = builder.start();
  }

  /** An empty folder under target/run. */
  public static Path folder(String name) throws IOException {
    Path folder = Path.of("target/run", Objects.toString(FORK, ""), name).toAbsolutePath();
    delete(folder);
    return Files.createDirectories(folder);
  }

  public static void delete(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  /** Below the range that outgoing connections draw on, so that it stays free over a restart. */
  public static int freePort() {
    int port;
    do {
      port =
          ThreadLocalRandom.current().nextInt(10_000, 16_000) * 2 + (FORK == null ? 0 : FORK % 2);
    } while (!HANDED_OUT.add(port) || !isFree(port));
    return port;
  }

  public static boolean isFree(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return socket.isBound();
    } catch (IOException inUse) {
      return false;
    }
  }

  static String write(Path file, Map<?, ?> settings) throws IOException {
    Properties properties = new Properties();
    properties.putAll(settings);
    try (Writer out = Files.newBufferedWriter(file)) {
      properties.store(out, null);
    }
    return file.toString();
  }

  /** Waits until the check passes. An exception from it means not yet. */
  public void awaitReady(Callable<Boolean> check) throws InterruptedException {
    long deadline = System.nanoTime() + START_TIME.toNanos();
    Exception last = null;
    while (process.isAlive() && System.nanoTime() < deadline) {
      try {
        if (check.call()) {
          return;
        }
      } catch (Exception notYet) {
        last = notYet;
      }
      Thread.sleep(100);
    }
    String text = log();
    throw new IllegalStateException(
        "The server did not start. The end of "
            + log
            + ":\n"
            + text.substring(Math.max(0, text.length() - 3000)),
        last);
  }

  public int awaitExit() throws InterruptedException {
    return process.waitFor();
  }

  public String log() {
    try {
      return new String(Files.readAllBytes(log), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Duration cpuTime() {
    return process.info().totalCpuDuration().orElseThrow();
  }

  /** Like kill -9. */
  public void kill() {
    process.destroyForcibly().onExit().join();
  }

  public void restart() throws IOException {
    kill();
    process = builder.start();
  }

  @Override
  public void close() {
    kill();
  }
}
