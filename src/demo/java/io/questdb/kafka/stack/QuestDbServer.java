package io.questdb.kafka.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** QuestDB as a local process. */
public record QuestDbServer(Child process, QuestDb sql, int tcpPort, Path root)
    implements AutoCloseable {
  /**
   * QuestDB otherwise reserves about 17 MB of disk for each column, and keeps an idle table's files
   * open for minutes, so that hundreds of tables exhaust its file descriptors.
   */
  public static final Map<String, String> SMALL_FILES =
      Map.of(
          "QDB_CAIRO_WRITER_DATA_APPEND_PAGE_SIZE", "64k",
          "QDB_CAIRO_WAL_WRITER_DATA_APPEND_PAGE_SIZE", "64k",
          "QDB_CAIRO_O3_COLUMN_MEMORY_SIZE", "64k",
          "QDB_CAIRO_WRITER_DATA_INDEX_VALUE_APPEND_PAGE_SIZE", "64k",
          "QDB_CAIRO_IDLE_CHECK_INTERVAL", "5000",
          "QDB_CAIRO_INACTIVE_READER_TTL", "20000",
          "QDB_CAIRO_INACTIVE_WRITER_TTL", "20000",
          "QDB_CAIRO_WAL_INACTIVE_WRITER_TTL", "20000",
          "QDB_DEV_MODE_ENABLED", "true");

  /** A small server for a test, with further settings as environment variables. */
  public static QuestDbServer start(String name, Map<String, String> settings)
      throws IOException, InterruptedException {
    Map<String, String> all = new HashMap<>(SMALL_FILES);
    all.putAll(settings);
    return launch(Child.folder(name), Child.freePort(), all).ready();
  }

  public static QuestDbServer launch(Path folder, int port, Map<String, String> settings)
      throws IOException, InterruptedException {
    String address = "127.0.0.1:" + port;
    int tcpPort = Child.freePort();
    Map<String, String> env = new HashMap<>(settings);
    env.put("QDB_HTTP_NET_BIND_TO", address);
    env.put("QDB_HTTP_BIND_TO", address);
    env.put("QDB_LINE_TCP_NET_BIND_TO", "127.0.0.1:" + tcpPort);
    env.put("QDB_PG_ENABLED", "false");
    env.put("QDB_HTTP_MIN_ENABLED", "false");
    env.put("QDB_TELEMETRY_ENABLED", "false");
    env.put("QDB_LOG_W_STDOUT_LEVEL", "ERROR");
    String root = Files.createDirectories(folder.resolve("data")).toString();
    List<String> jvm = List.of("-Xmx1g", "-XX:+UseParallelGC");
    Child process =
        new Child(folder, Jars.questdb(), jvm, env, "io.questdb.ServerMain", "-d", root);
    String login = env.get("QDB_HTTP_USER") + ":" + env.get("QDB_HTTP_PASSWORD");
    QuestDb sql =
        env.containsKey("QDB_HTTP_USER")
            ? new QuestDb(address, "Authorization", basic(login))
            : new QuestDb(address + env.getOrDefault("QDB_HTTP_CONTEXT_WEB_CONSOLE", ""));
    return new QuestDbServer(process, sql, tcpPort, Path.of(root));
  }

  public static String basic(String login) {
    return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
  }

  public QuestDbServer ready() throws InterruptedException {
    process.awaitReady(() -> !sql.sql("SELECT 1").isEmpty());
    return this;
  }

  /** Copies the running server's files, as its manual says to. */
  public Path backUp() throws IOException {
    Path backup = root.resolveSibling("backup");
    Child.delete(backup);
    sql.sql("CHECKPOINT CREATE");
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes)
              throws IOException {
            Path copy = backup.resolve(root.relativize(file));
            Files.createDirectories(copy.getParent());
            try {
              Files.copy(file, copy);
            } catch (NoSuchFileException gone) {
              return visitFileFailed(file, gone);
            }
            return FileVisitResult.CONTINUE;
          }

          /** The server goes on working, and removes files that the checkpoint does not need. */
          @Override
          public FileVisitResult visitFileFailed(Path file, IOException gone) {
            return FileVisitResult.CONTINUE;
          }
        });
    sql.sql("CHECKPOINT RELEASE");
    return backup;
  }

  public void restore(Path backup) throws IOException, InterruptedException {
    process.kill();
    Child.delete(root);
    Files.move(backup, root);
    Files.createFile(root.resolve("_restore"));
    restart();
  }

  public void restart() throws IOException, InterruptedException {
    process.restart();
    ready();
  }

  @Override
  public void close() {
    process.close();
  }
}
