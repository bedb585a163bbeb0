package io.questdb.kafka.delivery.checkpoint;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.catalog.WalState;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A transaction that acknowledged rows rest on. While its table's log has it, they are there.
 *
 * @param table the table's id
 * @param seenAt when the log had it, in milliseconds on the server's clock
 * @param replayable whether sending its rows again would double none
 */
public record Transaction(long table, long number, long seenAt, boolean replayable) {
  private static final String NO_DEDUP = "!";

  public static Transaction lastOf(WalState log, boolean replayable) {
    return new Transaction(log.id(), log.accepted(), log.seenAt(), replayable);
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
    return new Transaction(parts[0], parts[1], parts[2], !text.endsWith(NO_DEDUP));
  }

  static String format(Collection<Transaction> all) {
    return all.stream()
        .map(t -> t.table + ":" + t.number + ":" + t.seenAt + (t.replayable ? "" : NO_DEDUP))
        .collect(joining(","));
  }
}
