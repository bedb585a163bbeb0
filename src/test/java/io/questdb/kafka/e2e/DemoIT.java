package io.questdb.kafka.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.demo.Demo;
import io.questdb.kafka.demo.Steps;
import io.questdb.kafka.stack.Child;
import io.questdb.kafka.stack.Connect;
import io.questdb.kafka.stack.Http;
import io.questdb.kafka.stack.Jars;
import io.questdb.kafka.stack.LocalStack;
import io.questdb.kafka.support.Servers;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DemoIT {
  @Test
  @Tag("long")
  void theDemoShowsARestoreADeadLetterAReplayARollupAndTheProof() throws Exception {
    System.setProperty("demo.seconds", "1");
    for (String server : List.of("kafka", "connect", "questdb")) {
      System.setProperty("demo." + server + ".port", String.valueOf(Child.freePort()));
    }
    PrintStream console = System.out;
    ByteArrayOutputStream shown = new ByteArrayOutputStream();
    System.setOut(new PrintStream(shown, true, UTF_8));
    try {
      Demo.main(new String[0]);
    } finally {
      System.setOut(console);
      console.print(shown.toString(UTF_8));
    }
    assertThat(shown.toString(UTF_8))
        .contains("at 8640 rows, and restoring the backup of 4320", "8640 rows are there again")
        .contains("8640 rows before the replay, 8640 after it", "2 × type-mismatch", "1 × bad-time")
        .contains("avg_temperature", "sensor-011", "seconds_behind")
        .contains(
            "sensors: records-rejected",
            "Valid: sensor_reading_1m, sensor_reading_1h, sensor_reading_1d",
            "Nothing that was checked is wrong.")
        .doesNotContain("error:");
  }

  @Test
  void composesStepsRunOnKafkasLibrariesAndCanRunAgain() throws Exception {
    LocalStack stack = Servers.local();
    String name = Servers.name("compose");
    Path folder = Child.folder(name);
    Map<String, String> config =
        stack.addressed(Connect.Connector.read(Path.of("connector-configs/sensors.json")).config());
    config.put("table", name);
    File file = folder.resolve("connector.json").toFile();
    Http.JSON.writeValue(file, new Connect.Connector(name, config));

    for (int run = 0; run < 2; run++) {
      step(folder, "topic", stack.broker().address());
      step(folder, "register", stack.connect().url(), file.toString());
    }
    step(folder, "feed", stack.broker().address());

    Servers.eventually().until(() -> stack.questdb().count(name) >= 8640);
    stack.connect().delete(name);
  }

  private static void step(Path folder, String... arguments) throws Exception {
    String classpath =
        Path.of("target/questdb-kafka-sink-" + System.getProperty("project.version") + "-demo.jar")
                .toAbsolutePath()
            + File.pathSeparator
            + Jars.kafka();
    String[] command =
        Stream.concat(Stream.of(Steps.class.getName()), Stream.of(arguments))
            .toArray(String[]::new);
    try (Child step = new Child(folder, classpath, List.of(), Map.of(), command)) {
      assertThat(step.awaitExit()).withFailMessage(step::log).isZero();
    }
  }
}
