package io.questdb.kafka.cli.pipeline;

import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.text.Text;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds converters and transforms: Kafka's and ours in this jar, and others on a plugin path. */
public final class Plugins {
  private static final List<String> PACKAGES =
      Stream.concat(
              Stream.of(""),
              Stream.of("json.", "storage.", "converters.", "transforms.", "transforms.predicates.")
                  .map(name -> "org.apache.kafka.connect." + name))
          .toList();

  private final List<ClassLoader> loaders =
      new ArrayList<>(List.of(Plugins.class.getClassLoader()));

  /** As in a worker, each jar or folder in a folder of the path is one plugin. */
  public Plugins(List<Path> pluginPath) throws IOException {
    for (Path folder : pluginPath) {
      try (Stream<Path> plugins = Files.isDirectory(folder) ? Files.list(folder) : Stream.empty()) {
        for (Path plugin : plugins.filter(Files::isDirectory).sorted().toList()) {
          add(plugin);
        }
      }
      add(folder);
    }
  }

  private void add(Path plugin) throws IOException {
    List<URL> jars = new ArrayList<>();
    try (Stream<Path> files = Files.walk(plugin)) {
      for (Path jar : files.filter(file -> file.toString().endsWith(".jar")).toList()) {
        jars.add(jar.toUri().toURL());
      }
    }
    loaders.add(new URLClassLoader(jars.toArray(URL[]::new), Plugins.class.getClassLoader()));
  }

  <T> T create(String option, String className, Class<T> type, Consumer<T> configure) {
    Class<?> found =
        loaders.stream()
            .flatMap(
                loader ->
                    PACKAGES.stream().flatMap(prefix -> load(prefix + className.strip(), loader)))
            .filter(type::isAssignableFrom)
            .findFirst()
            .orElseThrow(
                () ->
                    new CliException(
                        "%s: there is no %s %s. Name its folder with --plugin-path"
                            .formatted(option, type.getSimpleName(), Text.quote(className))));
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(found.getClassLoader());
    try {
      T plugin = type.cast(found.getConstructor().newInstance());
      configure.accept(plugin);
      return plugin;
    } catch (ReflectiveOperationException | LinkageError | RuntimeException e) {
      throw new CliException(option + ": " + e);
    } finally {
      Thread.currentThread().setContextClassLoader(before);
    }
  }

  private static Stream<Class<?>> load(String name, ClassLoader loader) {
    try {
      return Stream.of(Class.forName(name, false, loader));
    } catch (ClassNotFoundException e) {
      return Stream.empty();
    }
  }
}
