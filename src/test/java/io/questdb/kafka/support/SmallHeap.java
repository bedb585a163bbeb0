package io.questdb.kafka.support;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.stack.Child;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs a class of the tests in a JVM with the heap that the manual names as the least. */
public final class SmallHeap {
  private SmallHeap() {}

  public static String run(Class<?> main, String... arguments) throws Exception {
    List<String> jvm =
        List.of(
            "-Xmx256m",
            "-XX:+UseSerialGC",
            "-XX:+ExitOnOutOfMemoryError",
            "-Dorg.slf4j.simpleLogger.defaultLogLevel=error");
    String classpath =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .map(entry -> Path.of(entry).toAbsolutePath().toString())
            .collect(joining(File.pathSeparator));
    try (Child child =
        new Child(
            Child.folder(main.getSimpleName()),
            classpath,
            jvm,
            Map.of(),
            Stream.concat(Stream.of(main.getName()), Stream.of(arguments))
                .toArray(String[]::new))) {
      assertThat(child.awaitExit())
          .withFailMessage(() -> child.log().substring(Math.max(0, child.log().length() - 1500)))
          .isZero();
      return child.log();
    }
  }
}
