package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Numbered.assertEachOnce;
import static io.questdb.kafka.support.Numbered.messages;
import static io.questdb.kafka.support.Servers.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.stack.Child;
import io.questdb.kafka.stack.Http;
import io.questdb.kafka.stack.Jars;
import io.questdb.kafka.stack.LocalStack;
import io.questdb.kafka.stack.Worker;
import io.questdb.kafka.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReleaseIT {
  private static final String VERSION = System.getProperty("project.version");

  @Test
  void theJarHoldsNothingOfTheWorkerOrTheTests() throws IOException {
    assertThat(Jars.PLUGIN.toFile().list()).containsExactly("questdb-kafka-sink.jar");
    try (ZipFile jar = new ZipFile(Jars.PLUGIN.resolve("questdb-kafka-sink.jar").toFile())) {
      assertThat(jar.stream().map(ZipEntry::getName).filter(name -> name.endsWith(".class")))
          .allMatch(name -> name.matches("(META-INF/versions/\\d+/)?io/questdb/(client|kafka)/.*"))
          .noneMatch(name -> name.matches("io/questdb/kafka/(cli|demo|stack|support)/.*"));
    }
  }

  @Test
  void theArchiveRunsOutsideTheCheckout(@TempDir Path plugins) throws Exception {
    String name = Servers.name("standalone");
    Path folder = Child.folder(name);

    unzip(Path.of("target/questdb-kafka-sink-" + VERSION + ".zip"), plugins);
    Path root = plugins.resolve("questdb-kafka-sink-" + VERSION);
    assertThat(Http.parse(Files.readString(root.resolve("manifest.json"))).get("version").asText())
        .isEqualTo(VERSION);
    assertThat(root.resolve("doc/LICENSE")).exists();
    assertThat(root.resolve("etc/sensors.json")).exists();

    assertThat(launch(root, "--version")).contains(VERSION);
    assertThat(launch(root, "suggest", "doc/samples/sensor-raw.jsonl")).contains("\"ts\"");
    assertThat(launch(root, "preview", "etc/sensors.json", "doc/samples/sensor-raw.jsonl"))
        .contains("12 rows")
        .satisfies(
            text ->
                assertThat(text.lines().dropWhile(line -> !line.contains("12 rows")))
                    .allMatch(line -> line.length() <= 60));

    LocalStack stack = Servers.local();
    stack.kafka().createTopic(name, 1);
    stack.kafka().send(name, messages(0, 100));
    Path connector =
        Files.write(
            folder.resolve("connector.properties"),
            List.of(
                "name=" + name,
                "topics=" + name,
                "connector.class=io.questdb.kafka.QuestDBSinkConnector",
                "client.conf.string=" + stack.questdb().clientString()));
    Map<String, String> settings =
        Map.of("plugin.path", plugins.toString(), "plugin.discovery", "hybrid_warn");
    try (Worker worker =
        Worker.launch(folder, stack.broker(), Child.freePort(), settings, List.of(), connector)) {
      worker.ready();
      eventually().until(() -> stack.kafka().committed(name) == 100);
      assertThat(
              launch(
                  root,
                  "status",
                  name,
                  "--connect",
                  worker.api().url(),
                  "--bootstrap-server",
                  stack.kafka().address(),
                  "--timeout",
                  "60s"))
          .contains("plugin " + VERSION + ", command line " + VERSION)
          .doesNotContain("warning");
    }
    assertThat(Files.readAllLines(folder.resolve("output.log")))
        .filteredOn(
            line ->
                line.contains("task-thread")
                    && line.matches(".* (INFO|WARN) io\\.questdb\\.kafka.*"))
        .first()
        .asString()
        .contains(VERSION);
    assertEachOnce(stack.questdb(), name, 100);
    assertThat(
            launch(
                root,
                "verify",
                connector.toAbsolutePath().toString(),
                "--bootstrap-server",
                stack.kafka().address()))
        .contains("100 matched");
  }

  private static String launch(Path root, String... arguments) throws Exception {
    ProcessBuilder launcher =
        new ProcessBuilder(
            Stream.concat(Stream.of("sh", "bin/questdb-kafka-sink"), Stream.of(arguments))
                .toList());
    launcher.environment().put("COLUMNS", "60");
    Process process = launcher.directory(root.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  private static void unzip(Path archive, Path target) throws IOException {
    try (ZipFile zip = new ZipFile(archive.toFile())) {
      for (ZipEntry entry : zip.stream().filter(entry -> !entry.isDirectory()).toList()) {
        Path file = target.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(zip.getInputStream(entry), file);
      }
    }
  }
}
