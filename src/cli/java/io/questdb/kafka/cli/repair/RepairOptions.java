package io.questdb.kafka.cli.repair;

import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The options that let a command write where it cannot show that this is right. */
public final class RepairOptions {
  @Option(
      names = "--overwrite",
      description =
          "Also replace rows with values that no record gives. They are saved to a file first.")
  public boolean overwrite;

  @Option(
      names = "--yes",
      description = "Write missing rows even if the table may have them at another time or key.")
  public boolean yes;

  @Option(
      names = "--backup-dir",
      paramLabel = "FOLDER",
      description = "Where --overwrite puts that file. Default: the current folder.")
  public Path backupFolder = Path.of(".");
}
