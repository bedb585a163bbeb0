package io.questdb.kafka.cli.compare;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Judges one key of a table in which the last write of a key wins. */
final class DedupJudge {
  private DedupJudge() {}

  /** The records are in Kafka's order, partition by partition. Each verified one gets a verdict. */
  static List<Verdict> judge(List<Row> records, List<Row> stored) {
    if (records.isEmpty()) {
      return stored.stream().map(Verdict::stray).toList();
    }
    Verdict ofKey = judgeKey(records, stored);
    List<Verdict> verdicts = new ArrayList<>(records.size());
    for (Row record : records) {
      if (ofKey != null && record.equals(ofKey.row())) {
        verdicts.add(ofKey);
      } else if (isVerified(record)) {
        verdicts.add(Verdict.of(Verdict.Kind.SUPERSEDED, record));
      }
    }
    return verdicts;
  }

  /** Null if the key rightly belongs to a record that is not verified. */
  private static @Nullable Verdict judgeKey(List<Row> records, List<Row> stored) {
    Row subject = newest(lastOfEachPartition(records, DedupJudge::isVerified));
    if (subject == null) {
      return null;
    } else if (stored.size() > 1) {
      return Verdict.of(Verdict.Kind.DUPLICATED, subject);
    }
    List<Row> lasts = lastOfEachPartition(records, record -> true);
    if (stored.isEmpty()) {
      return new Verdict(Verdict.Kind.MISSING, subject, null, newest(lasts), 0);
    }
    Row held = stored.get(0);
    List<Row> committed = lastOfEachPartition(records, DedupJudge::isCommitted);
    Row match = null;
    boolean isExplained = false;
    for (Row record : records) {
      if (held.hasSameValues(record)) {
        isExplained = true;
        match =
            mayStand(record, committed, lasts) && (match == null || isVerified(record))
                ? record
                : match;
      }
    }
    if (match != null) {
      return isVerified(match) ? Verdict.of(Verdict.Kind.MATCHED, match) : null;
    } else if (!isExplained && !mayStand(subject, committed, lasts)) {
      return null;
    }
    return new Verdict(
        isExplained ? Verdict.Kind.STALE : Verdict.Kind.DIFFERENT,
        subject,
        held,
        newest(lasts),
        held.fingerprint());
  }

  /** The connector may have written none, some or all of the records that it has not committed. */
  private static boolean mayStand(Row record, List<Row> committed, List<Row> lasts) {
    if (!isCommitted(record)) {
      return committed.stream()
          .noneMatch(last -> last.partition() == record.partition() && record.isOlderThan(last));
    }
    return isNewest(record, committed) || isNewest(record, lasts);
  }

  private static boolean isNewest(Row record, List<Row> others) {
    for (Row other : others) {
      if (record.isOlderThan(other)) {
        return false;
      }
    }
    return true;
  }

  /** The few records on which the verdict rests, in their order. The others are superseded. */
  static List<Row> decisive(List<Row> records, List<Row> stored) {
    Set<Row> kept = new HashSet<>();
    List<Predicate<Row>> kinds =
        List.of(
            record -> true,
            DedupJudge::isCommitted,
            DedupJudge::isVerified,
            record -> !stored.isEmpty() && stored.get(0).hasSameValues(record));
    kinds.forEach(kind -> kept.addAll(lastOfEachPartition(records, kind)));
    return records.stream().filter(kept::contains).toList();
  }

  private static List<Row> lastOfEachPartition(List<Row> records, Predicate<Row> counts) {
    List<Row> lasts = new ArrayList<>(1);
    for (Row record : records) {
      if (counts.test(record)) {
        if (!lasts.isEmpty() && lasts.get(lasts.size() - 1).partition() == record.partition()) {
          lasts.remove(lasts.size() - 1);
        }
        lasts.add(record);
      }
    }
    return lasts;
  }

  private static @Nullable Row newest(List<Row> lasts) {
    Row newest = null;
    for (Row last : lasts) {
      newest = newest == null || last.timestamp() >= newest.timestamp() ? last : newest;
    }
    return newest;
  }

  private static boolean isVerified(Row record) {
    return record.role() == Row.Role.VERIFIED;
  }

  private static boolean isCommitted(Row record) {
    return record.role() != Row.Role.UNCOMMITTED;
  }
}
