package io.questdb.kafka.cli.verify;

import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * For a table in which the last write of a key wins. Kafka orders records only within a partition,
 * so the last of any partition may be the one that is stored.
 */
final class DedupJudge implements Judge {
  private final Verdicts verdicts;
  private @Nullable Row stored;
  private int copies;
  private long verified;
  private @Nullable Row any;

  /** The last of the partition in hand, and its last that is committed. */
  private @Nullable Row last;

  private @Nullable Row lastCommitted;

  /** Of all partitions: one that the stored row may rightly be, and the newest of either kind. */
  private @Nullable Row match;

  private @Nullable Row newest;
  private @Nullable Row newestCommitted;

  DedupJudge(Verdicts verdicts) {
    this.verdicts = verdicts;
  }

  @Override
  public void add(Row row) {
    if (row.role() == Row.Role.STORED) {
      stored = row;
      copies++;
      return;
    } else if (last != null && last.partition() != row.partition()) {
      endPartition();
    }
    any = row;
    last = row;
    verified += row.role() == Row.Role.VERIFIED ? 1 : 0;
    if (row.role() == Row.Role.UNCOMMITTED) {
      offer(row);
    } else {
      lastCommitted = row;
    }
  }

  private void endPartition() {
    offer(lastCommitted);
    newest = newer(newest, last);
    newestCommitted = newer(newestCommitted, lastCommitted);
    last = null;
    lastCommitted = null;
  }

  private void offer(@Nullable Row row) {
    if (row != null
        && stored != null
        && (match == null || row.role() == Row.Role.VERIFIED)
        && stored.hasSameValues(row)) {
      match = row;
    }
  }

  private static @Nullable Row newer(@Nullable Row a, @Nullable Row b) {
    return a == null || (b != null && b.timestamp() >= a.timestamp()) ? b : a;
  }

  @Override
  public void conclude() {
    endPartition();
    Row subject = match != null ? match : newestCommitted;
    if (any == null && stored != null) {
      IntStream.range(0, copies).forEach(copy -> verdicts.stray(Objects.requireNonNull(stored)));
    } else if (subject != null && subject.role() == Row.Role.VERIFIED) {
      verified--;
      if (copies > 1) {
        verdicts.duplicated(subject);
      } else if (match != null) {
        verdicts.count(subject, Findings.Kind.MATCHED, 1);
      } else {
        verdicts.wrong(subject, stored, newest);
      }
    }
    if (any != null && verified > 0) {
      verdicts.count(any, Findings.Kind.SUPERSEDED, verified);
    }
    stored = null;
    copies = 0;
    verified = 0;
    any = null;
    match = null;
    newest = null;
    newestCommitted = null;
  }
}
