package io.questdb.kafka.cli.rebuild;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code rebuild} may do. */
final class RebuildOptions {
  @Option(names = "--yes", description = "Carry the plan out.")
  boolean yes;

  @Option(
      names = "--accept-loss",
      description = "Go on even if old rows are left out with nothing in their place.")
  boolean acceptLoss;

  @Option(
      names = "--without",
      paramLabel = "CONDITION",
      description = "Copy no old row that meets this SQL condition, such as \"customer = 'c7'\".")
  @Nullable String without;

  /** The condition for the old rows that may be copied. */
  String wanted() {
    return without == null ? "true" : "CASE WHEN " + without + " THEN false ELSE true END";
  }
}
