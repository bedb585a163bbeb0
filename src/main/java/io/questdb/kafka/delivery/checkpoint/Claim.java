package io.questdb.kafka.delivery.checkpoint;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The QuestDB transactions that hold the rows before an offset. It is committed as the offset's
 * metadata, which a skip, a reset and another sink's commit all clear, so each of those begins a
 * new run.
 *
 * @param run names a stretch of a partition that was read with no skip
 * @param start the run's first offset
 * @param offset the one that the claim is for. MirrorMaker copies the metadata onto an offset that
 *     it has translated, and only this shows it
 * @param checkpoint the last transaction of the checkpoint table, if that is in use
 * @param rows those of the tables that got rows, the newest last
 * @param whole false if older tables were left out for room, which the checkpoints still have
 * @param auditFailingSince in milliseconds, or 0 if the task can audit its claims
 */
public record Claim(
    long run,
    long start,
    long offset,
    @Nullable Transaction checkpoint,
    List<Transaction> rows,
    boolean whole,
    Gap gap,
    long auditFailingSince) {
  private static final String TRANSACTION = "\\d{1,18}(?::\\d{1,18}){2,4}!?";
  private static final Pattern FORMAT =
      Pattern.compile(
          ("questdb-sink-[12];(?<run>N);(?<start>N);(?<checkpoint>T)?;(?<rows>(?:T,?)*+);"
                  + "(?<extent>whole|part)(?:;(?<at>N)"
                  + "(?:;(?<from>N);(?<to>N);(?<offset>N);(?<failing>N))?)?")
              .replace("N", "\\d{1,18}")
              .replace("T", TRANSACTION));

  /**
   * The offsets whose rows QuestDB may have lost, and that were not read again. It spans all such
   * losses of the run.
   *
   * @param foundAt when the last was found, in milliseconds, or 0 if there was none
   * @param to the offset after the last
   */
  public record Gap(long foundAt, long from, long to) {
    public static final Gap NONE = new Gap(0, 0, 0);

    Gap plus(Gap later) {
      if (foundAt == 0 || later.foundAt == 0) {
        return foundAt == 0 ? later : this;
      }
      return new Gap(later.foundAt, Math.min(from, later.from), Math.max(to, later.to));
    }
  }

  /**
   * Empty for metadata that is not this connector's. A gap in the first format has no offsets, so
   * it is taken to reach from 0 to the committed offset.
   */
  public static Optional<Claim> parse(String metadata, long committed) {
    Matcher parts = FORMAT.matcher(metadata);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String checkpoint = parts.group("checkpoint");
    long gapAt = number(parts, "at", 0);
    return Optional.of(
        new Claim(
            number(parts, "run", 0),
            number(parts, "start", 0),
            number(parts, "offset", committed),
            checkpoint == null ? null : Transaction.parseAll(checkpoint).get(0),
            Transaction.parseAll(parts.group("rows")),
            parts.group("extent").equals("whole"),
            gapAt == 0
                ? Gap.NONE
                : new Gap(gapAt, number(parts, "from", 0), number(parts, "to", committed)),
            number(parts, "failing", 0)));
  }

  /** For a reader that needs no offset of the claim. */
  public static Optional<Claim> parse(String metadata) {
    return parse(metadata, Long.MAX_VALUE);
  }

  private static long number(Matcher parts, String name, long absent) {
    String digits = parts.group(name);
    return digits == null ? absent : Long.parseLong(digits);
  }

  public long gapAt() {
    return gap.foundAt;
  }

  String format(int maxTransactions) {
    int omitted = Math.max(0, rows.size() - maxTransactions);
    return String.join(
        ";",
        "questdb-sink-2",
        Long.toString(run),
        Long.toString(start),
        Transaction.format(Stream.ofNullable(checkpoint).toList()),
        Transaction.format(rows.subList(omitted, rows.size())),
        whole && omitted == 0 ? "whole" : "part",
        Long.toString(gap.foundAt),
        Long.toString(gap.from),
        Long.toString(gap.to),
        Long.toString(offset),
        Long.toString(auditFailingSince));
  }
}
