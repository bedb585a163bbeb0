package io.questdb.kafka.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.client.std.Os;
import io.questdb.kafka.stack.Child;
import io.questdb.kafka.support.Submit;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The connector in a JVM that has no usable temporary folder. */
class NativeLibraryIT {
  @Test
  void theConfigIsRefusedWithARemedyThatWorks(@TempDir Path folder) throws Exception {
    String noTemp = "-Djava.io.tmpdir=" + folder.resolve("absent");
    assertThat(validate(folder, List.of(noTemp)))
        .contains("client.conf.string: ", "noexec", "-Dquestdb.libs.dir");

    String library = System.mapLibraryName("questdb");
    try (InputStream in =
        Os.class.getResourceAsStream(
            "/io/questdb/client/bin/" + Os.name + "-" + Os.archName + "/" + library)) {
      Files.copy(in, folder.resolve(library));
    }
    assertThat(validate(folder, List.of(noTemp, "-Dquestdb.libs.dir=" + folder)))
        .contains("[] and []");
  }

  private static String validate(Path folder, List<String> jvm) throws Exception {
    String classpath = System.getProperty("java.class.path");
    try (Child child =
        new Child(
            Files.createTempDirectory(folder, "run"),
            classpath,
            jvm,
            Map.of(),
            Validate.class.getName())) {
      assertThat(child.awaitExit()).withFailMessage(child::log).isZero();
      return child.log();
    }
  }

  /** Twice, since a class that failed to load fails in another way the second time. */
  public static final class Validate {
    public static void main(String[] args) {
      System.out.println(mistakes() + " and " + mistakes());
      System.exit(0);
    }

    private static List<String> mistakes() {
      return Submit.mistakes("http::addr=localhost;", "validate.connection", "false");
    }
  }
}
