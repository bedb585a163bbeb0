package io.questdb.kafka.delivery.checkpoint;

import static java.util.stream.Collectors.toSet;

import io.questdb.kafka.catalog.CatalogQueries;
import io.questdb.kafka.catalog.WalState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** One comparison of claims with the server's logs. It runs on the writer thread. */
public final class Audit {
  /** Allows for the server's clock being corrected. No server restarts within it. */
  private static final long CLOCK_SLACK_MILLIS = 250;

  private final CatalogQueries queries;
  private final Supplier<List<Checkpoint>> store;
  private final Map<Long, WalState> logs = new HashMap<>();
  private final Map<Transaction, Boolean> verdicts = new HashMap<>();
  private @Nullable List<Checkpoint> checkpoints;

  /**
   * What became of a partition's rows.
   *
   * @param rows with the checkpoint table's, the transactions that its claim rests on from now on
   * @param intactUpTo for a loss, the offset before which the run is known to be whole
   * @param obstacle why reading from there cannot, or cannot wholly, repair the loss; or empty
   */
  record Finding(
      @Nullable Transaction checkpoint,
      List<Transaction> rows,
      boolean lost,
      long intactUpTo,
      boolean rewinds,
      String obstacle) {}

  public Audit(CatalogQueries queries, Supplier<List<Checkpoint>> store) {
    this.queries = queries;
    this.store = store;
    queries.walStates().values().forEach(log -> logs.put(log.id(), log));
  }

  /** The flag says that the server was out of reach while the task ran. */
  Finding of(TopicPartition partition, Claim claim, boolean afterOutage) {
    List<Transaction> rows = new ArrayList<>();
    if (!claim.whole()) {
      checkpointsOf(partition, claim)
          .findFirst()
          .ifPresent(newest -> rows.addAll(newest.transactions()));
    }
    rows.addAll(claim.rows());
    Transaction marker = claim.checkpoint();
    boolean wentBack =
        Stream.concat(rows.stream(), Stream.ofNullable(marker)).anyMatch(this::isUndone);
    // A table that is gone was dropped on purpose, unless the server has gone back too.
    Set<Long> vanished =
        rows.stream()
            .map(Transaction::table)
            .filter(id -> wentBack && !logs.containsKey(id))
            .collect(toSet());
    Predicate<Transaction> isLost = t -> isUndone(t) || vanished.contains(t.table());
    List<Transaction> present = rows.stream().filter(t -> logs.containsKey(t.table())).toList();
    boolean isEmpty =
        !rows.isEmpty()
            && present.isEmpty()
            && (marker == null ? afterOutage : !logs.containsKey(marker.table()));
    Transaction renewed =
        marker != null && isUndone(marker) ? Transaction.lastOf(log(marker), true) : marker;
    if (!isEmpty && rows.stream().noneMatch(isLost)) {
      return new Finding(renewed, present, false, 0, false, "");
    }
    List<Transaction> fresh =
        present.stream().map(t -> Transaction.lastOf(log(t), t.replayable())).toList();
    OptionalLong intact =
        checkpointsOf(partition, claim)
            .filter(checkpoint -> checkpoint.transactions().stream().noneMatch(isLost))
            .flatMapToLong(checkpoint -> checkpoint.offsetOf(partition, claim.run()).stream())
            .findFirst();
    long from = intact.orElse(claim.start());
    if (isEmpty) {
      return new Finding(renewed, fresh, true, from, false, "the server has none of its tables");
    } else if (marker == null) {
      return new Finding(renewed, fresh, true, from, false, "no checkpoints are kept");
    } else if (!rows.stream().allMatch(Transaction::replayable)) {
      return new Finding(
          renewed,
          fresh,
          true,
          from,
          false,
          "reading again would double the rows of a table without DEDUP, or with the time of"
              + " arrival");
    }
    return new Finding(
        renewed,
        fresh,
        true,
        from,
        true,
        intact.isPresent() || from == 0
            ? ""
            : "the offset was moved there, or checkpoints began there, so what came before may have"
                + " been skipped on purpose");
  }

  private Stream<Checkpoint> checkpointsOf(TopicPartition partition, Claim claim) {
    checkpoints = checkpoints != null ? checkpoints : store.get();
    return checkpoints.stream()
        .filter(checkpoint -> checkpoint.offsetOf(partition, claim.run()).isPresent());
  }

  /** Other writers soon bring a log back to its old length, but with later commit times. */
  private boolean isUndone(Transaction transaction) {
    return logs.containsKey(transaction.table())
        && verdicts.computeIfAbsent(
            transaction,
            t ->
                log(t).accepted() < t.number()
                    || queries.commitTime(log(t).table(), t.number())
                        > t.seenAt() + CLOCK_SLACK_MILLIS);
  }

  private WalState log(Transaction transaction) {
    return Objects.requireNonNull(logs.get(transaction.table()));
  }

  /** For a command: whether the server has lost rows that any of the claims rests on. */
  public static boolean findsLoss(CatalogQueries queries, Map<TopicPartition, Claim> claims) {
    Audit audit = new Audit(queries, List::of);
    return claims.entrySet().stream()
        .anyMatch(claim -> audit.of(claim.getKey(), claim.getValue(), false).lost());
  }
}
