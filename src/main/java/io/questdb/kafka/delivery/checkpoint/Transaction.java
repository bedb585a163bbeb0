package io.questdb.kafka.delivery.checkpoint;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.catalog.WalState;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A transaction that acknowledged rows rest on. After a restore, other transactions get the same
 * table ids and numbers, so only the commit time identifies it. Asking for that time scans the
 * table's whole log, so it is bounded instead by the server's clock in the checks before and after
 * the write.
 *
 * @param table the table's id
 * @param earliest with latest, the bounds of its commit time, in milliseconds on the server's
 *     clock; 0 if unknown
 * @param suspendedAt the last applied transaction, if the table was seen suspended before it had
 *     applied this one; or {@link #NOT_SUSPENDED}
 * @param replayable whether sending its rows again would double none
 */
public record Transaction(
    long table, long number, long earliest, long latest, long suspendedAt, boolean replayable) {
  public static final long NOT_SUSPENDED = -1;
  private static final String NO_DEDUP = "!";

  /** The last transaction of a log that was read before a write, if at all, and after it. */
  public static Transaction between(@Nullable WalState before, WalState after, boolean replayable) {
    boolean grew =
        before != null
            && before.id() == after.id()
            && before.accepted() < after.accepted()
            && before.seenAt() <= after.seenAt();
    long earliest = before != null && grew ? before.seenAt() : 0;
    return new Transaction(
            after.id(), after.accepted(), earliest, after.seenAt(), NOT_SUSPENDED, replayable)
        .seenIn(after);
  }

  boolean mayBeCommittedAt(long millis) {
    return earliest <= millis && millis <= latest;
  }

  Transaction committedAt(long millis) {
    return new Transaction(table, number, millis, millis, suspendedAt, replayable);
  }

  /** Notes if its table is suspended ahead of it. */
  Transaction seenIn(@Nullable WalState log) {
    return log != null && log.suspended() && log.applied() < number && !wasSuspended()
        ? withSuspension(log.applied())
        : this;
  }

  Transaction withSuspension(long applied) {
    return new Transaction(table, number, earliest, latest, applied, replayable);
  }

  Transaction withReplayable(boolean isReplayable) {
    return new Transaction(table, number, earliest, latest, suspendedAt, isReplayable);
  }

  public boolean wasSuspended() {
    return suspendedAt != NOT_SUSPENDED;
  }

  static List<Transaction> parseAll(String text) {
    return Pattern.compile(",")
        .splitAsStream(text)
        .filter(entry -> !entry.isEmpty())
        .map(Transaction::parse)
        .toList();
  }

  private static Transaction parse(String text) {
    long[] parts =
        Arrays.stream(text.replace(NO_DEDUP, "").split(":", -1))
            .mapToLong(Long::parseLong)
            .toArray();
    return new Transaction(
        parts[0],
        parts[1],
        parts.length > 3 ? parts[2] - parts[3] : 0,
        parts[2],
        parts.length > 4 ? parts[4] : NOT_SUSPENDED,
        !text.endsWith(NO_DEDUP));
  }

  static String format(Collection<Transaction> all) {
    return all.stream().map(Transaction::format).collect(joining(","));
  }

  private String format() {
    return "%s:%s:%s:%s".formatted(table, number, latest, latest - earliest)
        + (wasSuspended() ? ":" + suspendedAt : "")
        + (replayable ? "" : NO_DEDUP);
  }
}
