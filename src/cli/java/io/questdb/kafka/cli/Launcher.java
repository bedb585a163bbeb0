package io.questdb.kafka.cli;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/**
 * The one class at the top of the command line's jar. The rest is in a jar inside it, because a
 * worker loads every jar of the unpacked zip, and would find a second copy of Kafka's classes.
 */
public final class Launcher {
  private Launcher() {}

  public static void main(String[] args) throws IOException, ReflectiveOperationException {
    Path jar;
    try {
      jar = unpack();
    } catch (IOException e) {
      System.err.println(
          "error: The commands could not be unpacked into "
              + System.getProperty("java.io.tmpdir")
              + " ("
              + e.getMessage()
              + "). Make room there, or name another folder with"
              + " JAVA_OPTS=-Djava.io.tmpdir=FOLDER");
      System.exit(2);
      return;
    }
    ClassLoader loader =
        new URLClassLoader(new URL[] {jar.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
    Thread.currentThread().setContextClassLoader(loader);
    loader
        .loadClass(Launcher.class.getPackageName() + ".Main")
        .getMethod("main", String[].class)
        .invoke(null, (Object) args);
  }

  private static Path unpack() throws IOException {
    Path jar = Files.createTempFile("questdb-kafka-sink-cli", ".jar");
    jar.toFile().deleteOnExit();
    try (InputStream in = Launcher.class.getResourceAsStream("/commands.jar");
        OutputStream out = Files.newOutputStream(jar)) {
      Objects.requireNonNull(in).transferTo(out);
    }
    return jar;
  }
}
