package io.questdb.kafka.delivery.checkpoint;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What an offset rests on. It is committed as the offset's metadata, which every tool that moves an
 * offset clears. So a skip, a reset and another release's commit each begin a new run.
 *
 * @param run names a stretch of a partition that was read with no skip
 * @param start the run's first offset
 * @param checkpoint the last transaction of the checkpoint table, if that is in use
 * @param rows those of the tables that got rows, the newest last
 * @param whole false if older tables were left out for room, which the checkpoints still have
 * @param gapAt when a loss was last found and not repaired, in milliseconds; or 0
 */
public record Claim(
    long run,
    long start,
    @Nullable Transaction checkpoint,
    List<Transaction> rows,
    boolean whole,
    long gapAt) {
  private static final String TRANSACTION = "\\d{1,18}:\\d{1,18}:\\d{1,18}!?";
  private static final Pattern FORMAT =
      Pattern.compile(
          "questdb-sink-1;(\\d{1,18});(\\d{1,18});("
              + TRANSACTION
              + ")?;((?:"
              + TRANSACTION
              + ",?)*+);(whole|part)(?:;(\\d{1,18}))?");

  /** Empty for metadata that is not this connector's. */
  public static Optional<Claim> parse(String metadata) {
    Matcher parts = FORMAT.matcher(metadata);
    if (!parts.matches()) {
      return Optional.empty();
    }
    return Optional.of(
        new Claim(
            Long.parseLong(parts.group(1)),
            Long.parseLong(parts.group(2)),
            parts.group(3) == null ? null : Transaction.parseAll(parts.group(3)).get(0),
            Transaction.parseAll(parts.group(4)),
            parts.group(5).equals("whole"),
            parts.group(6) == null ? 0 : Long.parseLong(parts.group(6))));
  }

  String format(int maxTables) {
    return String.join(
            ";",
            "questdb-sink-1",
            Long.toString(run),
            Long.toString(start),
            Transaction.format(Stream.ofNullable(checkpoint).toList()),
            Transaction.format(rows.subList(Math.max(0, rows.size() - maxTables), rows.size())),
            whole && rows.size() <= maxTables ? "whole" : "part")
        + (gapAt == 0 ? "" : ";" + gapAt);
  }
}
