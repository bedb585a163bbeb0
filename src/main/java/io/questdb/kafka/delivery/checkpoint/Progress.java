package io.questdb.kafka.delivery.checkpoint;

import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.delivery.offset.OffsetTracker;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a task knows of one partition's stored rows. The task thread owns it. */
final class Progress {
  final OffsetTracker tracker;
  final long run;
  @Nullable Transaction checkpoint;

  /** Whether the server may have gone back since the claim was last audited. */
  boolean doubted;

  Claim.Gap gap = Claim.Gap.NONE;
  private long start = -1;
  private boolean whole = true;

  /** The last of each table, the newest last. */
  private final Map<Long, Transaction> rows = new LinkedHashMap<>();

  /** While in doubt, a new transaction proves nothing about the one that it replaces. */
  private final Map<Long, Transaction> unaudited = new HashMap<>();

  /** A new run. */
  Progress(OffsetTracker tracker, long run) {
    this.tracker = tracker;
    this.run = run;
  }

  /** Carries on from a committed claim, which is yet to be audited. */
  Progress(OffsetTracker tracker, Claim claim) {
    this(tracker, claim.run());
    start = claim.start();
    checkpoint = claim.checkpoint();
    whole = claim.whole();
    gap = claim.gap();
    doubted = true;
    claim.rows().forEach(this::add);
  }

  /** Returns whether the table is new to it. */
  boolean add(Transaction transaction) {
    Transaction before = rows.remove(transaction.table());
    rows.put(transaction.table(), transaction);
    if (doubted && before != null) {
      unaudited.putIfAbsent(before.table(), before);
    }
    return before == null;
  }

  /** The test that costs no request: is a table gone, or its log shorter than it was? */
  void compare(Map<Long, WalState> logs) {
    for (Transaction transaction : rows.values()) {
      WalState log = logs.get(transaction.table());
      doubted |= log == null || log.accepted() < transaction.number();
    }
  }

  void audited(Audit.Finding finding) {
    checkpoint = finding.checkpoint();
    doubted = false;
    whole = true;
    rows.clear();
    unaudited.clear();
    finding.rows().forEach(this::add);
  }

  boolean hasRows() {
    return !rows.isEmpty();
  }

  /** Empty until the partition's first offset is known. */
  Optional<Claim> claim() {
    start = start >= 0 ? start : tracker.first();
    return start < 0
        ? Optional.empty()
        : Optional.of(
            new Claim(
                run,
                start,
                tracker.position(),
                checkpoint,
                Stream.concat(unaudited.values().stream(), rows.values().stream()).toList(),
                whole,
                gap,
                0));
  }
}
