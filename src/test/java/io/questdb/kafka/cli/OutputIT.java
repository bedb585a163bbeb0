package io.questdb.kafka.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.questdb.kafka.support.Cli;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for the output of every command. */
class OutputIT {
  private static final String CONTROLS = "\\u001b[2J\\u009b\\u0085\\u0012\\u202e\\u2028";
  private static final String JAVA =
      Path.of(System.getProperty("java.home"), "bin/java").toString();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"suggest", "suggest --json", "preview CONFIG", "preview CONFIG --json"})
  void noControlCharacterOfAMessageIsPrinted(String command) throws Exception {
    Path config = Cli.configFile(Map.of("table", "${value.t}", "columns", "n LONG"));
    String messages =
        "{\"t\":\"t@\",\"a@\":\"b@\\r\\u007f\",\"n\":1}\n{\"t\":\"t\",\"n\":\"@\"}\n"
            .replace("@", CONTROLS)
            .repeat(3);
    Cli run = Cli.withInput(messages, (Object[]) with(command, config));
    assertThat(run.status()).as(run.err()).isLessThan(2);
    assertThat(run.out() + run.err())
        .containsIgnoringCase("\\u009b")
        .doesNotContainPattern("[\\p{Cc}\\u202e\\u2028&&[^\n]]");
    if (command.endsWith("--json")) {
      assertThat(run.json().toString()).contains("\u009b");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "preview CONFIG - --pasword=hunter2",
        "preview CONFIG - --password hunter2",
        "preview CONFIG - --pasword:hunter2",
        "preview CONFIG - -phunter2",
        "preview CONFIG --max-rows hunter2",
        "preview CONFIG --live=hunter2",
        "preview http::addr=db;password=hunter2;",
        "preview https://ann:hunter2@db",
        "hunter2 preview",
        "status CONFIG --connect-user ann hunter2",
        "status CONFIG --connect-user ann:hunter2 --connect-user ann:hunter2",
        "status CONFIG --set auth.password:hunter2",
        "status CONFIG --set auth.password hunter2",
        "status CONFIG --table --set=auth.token=hunter2",
        "status CONFIG --from password=hunter2",
        "status CONFIG --timeout token=hunter2",
        "rollups CONFIG --zone hunter2",
        "rollups CONFIG --questdb http://ann:hunter2@127.0.0.1:1",
        "rollups name --connect http://ann:%hunter2@127.0.0.1:1",
        "suggest --topic a --bootstrap-server ann:hunter2@[",
        "suggest --topic a --command-config CLIENT"
      })
  void noErrorEchoesASecret(String command) throws Exception {
    Path client =
        Files.writeString(
            folder.resolve("client.properties"),
            """
            bootstrap.servers=127.0.0.1:1
            security.protocol=SASL_PLAINTEXT
            sasl.mechanism=PLAIN
            sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required hunter2;
            """);
    Path config =
        Cli.configFile(Map.of("topics", "a", "client.conf.string", "http::addr=127.0.0.1:1;"));
    Cli run =
        Cli.run((Object[]) with(command.replace("CLIENT", client.toString()) + " --json", config));
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).startsWith("error: ").hasLineCount(1);
    assertThat(run.out() + run.err()).doesNotContain("hunter", "\"hu\"");
  }

  @Test
  void outputToAFullDiskIsAnError() throws Exception {
    File full = new File("/dev/full");
    assumeTrue(full.exists());
    assertFails(
        new ProcessBuilder(JAVA, "-jar", Cli.JAR.toString(), "--help").redirectOutput(full),
        "The output could not be written");
  }

  @Test
  void noRoomToUnpackIsAnError() throws Exception {
    Path file = Files.createFile(folder.resolve("file"));
    assertFails(
        new ProcessBuilder(JAVA, "-Djava.io.tmpdir=" + file, "-jar", Cli.JAR.toString(), "--help"),
        "could not be unpacked");
  }

  private static void assertFails(ProcessBuilder command, String words) throws Exception {
    Process process = command.start();
    assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8))
        .contains("error: ", words)
        .doesNotContain("Exception");
    assertThat(process.waitFor()).isEqualTo(2);
  }

  private static String[] with(String command, Path config) {
    return command.replace("CONFIG", config.toString()).split(" ");
  }
}
