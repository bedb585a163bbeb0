package io.questdb.kafka.cli.verify;

import io.questdb.kafka.cli.client.TimeRange;
import io.questdb.kafka.cli.repair.RepairOptions;
import io.questdb.kafka.cli.term.CliException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What {@code verify} looks at, and what it may change. */
public final class VerifyOptions {
  @Mixin TimeRange range = new TimeRange();

  @Option(
      names = "--table",
      paramLabel = "TABLE",
      description = "Only this one of the connector's tables.")
  @Nullable String table;

  @Option(
      names = "--strict",
      description =
          "Also fail on rejected records, unexplained rows, and records that have waited for five"
              + " minutes.")
  boolean strict;

  @Option(
      names = "--show-values",
      description = "Show values in examples, also when the output is no terminal.")
  boolean showValues;

  @Option(names = "--repair", description = "Write the missing and stale rows, and verify again.")
  boolean repair;

  @Mixin RepairOptions replacing = new RepairOptions();

  @Option(
      names = "--accept-loss",
      description = "With --repair, clear data-lost even for records whose rows it did not find.")
  boolean acceptLoss;

  void check() {
    if (!repair && (replacing.overwrite || acceptLoss)) {
      throw new CliException((acceptLoss ? "--accept-loss" : "--overwrite") + " needs --repair");
    }
  }

  boolean wants(String name) {
    return table == null || table.equalsIgnoreCase(name);
  }
}
