package io.questdb.kafka.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.stack.Http;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a run of the built command line gave. It runs in this JVM, on the jar's own libraries. */
public record Cli(int status, String out, String err) {
  public static final Path JAR = Path.of("target/questdb-kafka-sink-cli.jar").toAbsolutePath();

  private static ClassLoader loader;

  public static Cli run(Object... arguments) throws Exception {
    return withInput("", arguments);
  }

  private static synchronized ClassLoader loader() throws IOException {
    if (loader == null) {
      loader =
          new URLClassLoader(
              new URL[] {Path.of("target/cli/commands.jar").toUri().toURL()},
              ClassLoader.getPlatformClassLoader());
    }
    return loader;
  }

  public static Cli withInput(String input, Object... arguments) throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(loader());
    try {
      Object status =
          loader()
              .loadClass("io.questdb.kafka.cli.Main")
              .getMethod(
                  "run", InputStream.class, OutputStream.class, OutputStream.class, String[].class)
              .invoke(
                  null,
                  new ByteArrayInputStream(input.getBytes(UTF_8)),
                  out,
                  err,
                  Stream.of(arguments).map(String::valueOf).toArray(String[]::new));
      return new Cli((Integer) status, out.toString(UTF_8), err.toString(UTF_8));
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  public static Path configFile(Map<String, String> config) throws IOException {
    Path file =
        Files.createTempFile(Files.createDirectories(Path.of("target/run/cli")), "config", ".json");
    Http.JSON.writeValue(file.toFile(), Map.of("name", "test", "config", config));
    return file;
  }

  public JsonNode json() {
    assertThat(status).as(err).isLessThan(2);
    return Http.parse(out);
  }

  public List<Long> counts(String... names) {
    return Stream.of(names).map(name -> json().get(name).asLong()).toList();
  }
}
