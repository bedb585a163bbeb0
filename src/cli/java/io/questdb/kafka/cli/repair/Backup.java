package io.questdb.kafka.cli.repair;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.cli.compare.CheckedTable;
import io.questdb.kafka.cli.compare.Row;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The file that has each row before it is overwritten, as a line of JSON. */
public final class Backup implements AutoCloseable {
  private final Path folder;
  private @Nullable Path path;
  private @Nullable FileChannel file;

  public Backup(Path folder) {
    this.folder = folder;
  }

  /** Empty unless a row has been saved. */
  public Optional<Path> path() {
    return Optional.ofNullable(path);
  }

  /** The rows are on disk when this returns. */
  void save(CheckedTable table, List<Row> rows, Terminal terminal) {
    if (rows.isEmpty()) {
      return;
    }
    StringBuilder lines = new StringBuilder();
    rows.forEach(
        row ->
            lines
                .append(
                    Terminal.JSON
                        .createObjectNode()
                        .put("table", table.name())
                        .set("row", table.values(row))
                        .toString())
                .append('\n'));
    try {
      if (file == null) {
        // A temporary file gets a new name, and only its owner can read it.
        path =
            Files.createTempFile(folder, "overwritten-rows-", ".jsonl")
                .toAbsolutePath()
                .normalize();
        file = FileChannel.open(path, StandardOpenOption.APPEND);
        terminal.endProgress();
        terminal.err.println("Saving the rows that are overwritten to " + path);
      }
      Channels.newOutputStream(file).write(lines.toString().getBytes(UTF_8));
      file.force(true);
    } catch (IOException e) {
      throw new CliException(
          "The rows could not be saved ("
              + e
              + "), so they were not overwritten. Name another folder with --backup-dir");
    }
  }

  @Override
  public void close() throws IOException {
    if (file != null) {
      file.close();
    }
  }
}
