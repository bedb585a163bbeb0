package io.questdb.kafka.stack;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.stream.Collectors;

/**
 * The servers' class paths. A second Maven resolves them, since each server needs its own versions
 * of libraries that the plugin has too.
 */
public final class Jars {
  public static final Path PLUGIN = Path.of("target/plugin").toAbsolutePath();

  private static final Path CACHE = Path.of("target/servers").toAbsolutePath();
  private static final String RESOLVE =
      "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath";

  private Jars() {}

  public static String kafkaVersion() {
    return property("kafka.version");
  }

  public static String questdbVersion() {
    return property("questdb.version");
  }

  public static String kafka() throws IOException, InterruptedException {
    List<String> artifacts = new ArrayList<>(List.of("org.slf4j:slf4j-simple:1.7.36"));
    for (String name :
        List.of("kafka_2.13", "connect-runtime", "connect-json", "connect-transforms")) {
      artifacts.add("org.apache.kafka:" + name + ":" + kafkaVersion());
    }
    return Arrays.stream(resolve("kafka-" + kafkaVersion(), artifacts).split(File.pathSeparator))
        .filter(jar -> !jar.contains("slf4j-reload4j"))
        .collect(Collectors.joining(File.pathSeparator));
  }

  public static String questdb() throws IOException, InterruptedException {
    return resolve(
        "questdb-" + questdbVersion(), List.of("org.questdb:questdb:" + questdbVersion()));
  }

  public static String jmxExporter() throws IOException, InterruptedException {
    return resolve("jmx-exporter", List.of("io.prometheus.jmx:jmx_prometheus_javaagent:1.0.1"))
        .split(File.pathSeparator, 2)[0];
  }

  /** A plugin path with Debezium's transforms. */
  public static Path debezium() throws IOException, InterruptedException {
    return plugin("debezium", "io.debezium:debezium-connect-plugins:3.7.1.Final");
  }

  /** A plugin path with Apicurio's converters. */
  public static Path apicurio() throws IOException, InterruptedException {
    return plugin("apicurio", "io.apicurio:apicurio-registry-utils-converter:2.6.13.Final");
  }

  private static Path plugin(String name, String artifact)
      throws IOException, InterruptedException {
    Path plugin = Files.createDirectories(CACHE.resolve(name + "/plugins/" + name));
    for (String jar : resolve(name, List.of(artifact)).split(File.pathSeparator, -1)) {
      Path source = Path.of(jar);
      if (!source.getFileName().toString().matches("(kafka-clients|connect-api|slf4j).*")) {
        place(Files.readAllBytes(source), plugin.resolve(source.getFileName()));
      }
    }
    return plugin.getParent();
  }

  /** A folder with that one class, so that the servers see none of the tests. */
  static synchronized Path tether() throws IOException {
    Path file = CACHE.resolve("tether/io/questdb/kafka/stack/Tether.class");
    Files.createDirectories(file.getParent());
    try (InputStream in = Tether.class.getResourceAsStream("Tether.class")) {
      place(in.readAllBytes(), file);
    }
    return CACHE.resolve("tether");
  }

  /** In one step, since a server of the other JVM that runs tests may be reading the file. */
  private static void place(byte[] content, Path file) throws IOException {
    Path copy = Files.write(CACHE.resolve("copy-" + UUID.randomUUID()), content);
    Files.move(copy, file, StandardCopyOption.ATOMIC_MOVE);
  }

  private static synchronized String resolve(String name, List<String> artifacts)
      throws IOException, InterruptedException {
    Path folder = Files.createDirectories(CACHE.resolve(name));
    Path classpath = folder.resolve("classpath.txt");
    try (FileChannel lock = FileChannel.open(CACHE.resolve("lock"), CREATE, WRITE)) {
      lock.lock();
      if (!Files.exists(classpath)) {
        Files.writeString(folder.resolve("pom.xml"), pom(artifacts));
        Path log = folder.resolve("maven.log");
        Process maven =
            new ProcessBuilder(maven(RESOLVE, "-Dmdep.outputFile=" + classpath))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        if (maven.waitFor() != 0) {
          throw new IOException("Maven could not fetch " + name + ":\n" + Files.readString(log));
        }
      }
      return Files.readString(classpath).strip();
    }
  }

  private static List<String> maven(String... arguments) {
    String script = File.separatorChar == '/' ? "mvn" : "mvn.cmd";
    List<String> command = new ArrayList<>();
    command.add(Path.of(property("maven.home"), "bin", script).toString());
    command.addAll(List.of("-B", "-q", "-Dmaven.repo.local=" + property("maven.repo.local")));
    command.addAll(List.of(arguments));
    return command;
  }

  private static String pom(List<String> artifacts) {
    StringBuilder pom =
        new StringBuilder(
            "<project><modelVersion>4.0.0</modelVersion><groupId>local</groupId>"
                + "<artifactId>servers</artifactId><version>1</version><dependencies>");
    for (String artifact : artifacts) {
      pom.append(
          artifact.replaceFirst(
              "(.*):(.*):(.*)",
              "<dependency><groupId>$1</groupId><artifactId>$2</artifactId>"
                  + "<version>$3</version></dependency>"));
    }
    return pom + "</dependencies></project>";
  }

  private static String property(String name) {
    return Objects.requireNonNull(System.getProperty(name), name + " is set by Maven: run mvn");
  }
}
