package io.questdb.kafka.delivery.checkpoint;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.questdb.kafka.catalog.CatalogQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.delivery.offset.OffsetTracker;
import io.questdb.kafka.metrics.TaskMetrics;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.sql.SqlException;
import io.questdb.kafka.time.TaskClock;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps each partition's claim, and says when to audit the claims or save a checkpoint. The task
 * thread owns it, and only the requests of its chores run on the writer thread.
 */
public final class Checkpoints {
  private static final Logger LOG = LoggerFactory.getLogger(Checkpoints.class);
  private static final long SAVE_INTERVAL = SECONDS.toNanos(5);

  /** Shorter than any restart of the server, so that even an idle task meets each one. */
  private static final long LOOK_INTERVAL = SECONDS.toNanos(1);

  private static final long LONGEST_ABSENCE = SECONDS.toNanos(3);

  /** Kafka takes 4 KB of metadata for an offset, and about 1 MB for a commit. */
  private static final int MAX_TABLES_IN_OFFSET = 50;

  private static final int MAX_TABLES_IN_COMMIT = 10_000;

  private final CatalogQueries queries;
  private final @Nullable CheckpointStore store;
  private final ConsumerGroup group;
  private final Runnable failOver;
  private final Recovery recovery;
  private final TaskClock clock;
  private final Map<TopicPartition, Progress> partitions = new HashMap<>();

  /** Assigned partitions whose committed claim Kafka has yet to give. */
  private final Map<TopicPartition, OffsetTracker> unread = new HashMap<>();

  private List<Checkpoint.Position> saved = List.of();
  private boolean hadOutage;
  private long lastSeen;
  private long nextLook;
  private long nextSave;

  /** A request for the writer thread. It gives what the task thread is to do with its answer. */
  public interface Chore extends Callable<Runnable> {}

  /** Without a store, a loss is only reported, and only while the task runs. */
  public Checkpoints(
      CatalogQueries queries,
      Runnable failOver,
      @Nullable CheckpointStore store,
      ConsumerGroup group,
      TaskMetrics metrics,
      TaskClock clock) {
    this.queries = queries;
    this.store = store;
    this.failOver = failOver;
    this.group = group;
    this.clock = clock;
    recovery = new Recovery(group, metrics);
    lastSeen = clock.nanoTime();
    nextLook = lastSeen;
    nextSave = lastSeen;
  }

  public void open(List<OffsetTracker> trackers) {
    trackers.forEach(tracker -> unread.put(tracker.partition, tracker));
    readClaims();
  }

  /** Returns whether all are read. Until then no batch may start, since nothing would note it. */
  public boolean readClaims() {
    try {
      Map<TopicPartition, OffsetAndMetadata> committed =
          unread.isEmpty() || store == null
              ? Map.of()
              : group.committed(Set.copyOf(unread.keySet()));
      unread.forEach(
          (partition, tracker) ->
              partitions.put(partition, resume(tracker, committed.get(partition))));
      unread.clear();
    } catch (KafkaException e) {
      LOG.warn("The task waits for Kafka to give its committed offsets: {}", e.toString());
    }
    return unread.isEmpty();
  }

  private Progress resume(OffsetTracker tracker, @Nullable OffsetAndMetadata committed) {
    Claim claim =
        committed == null
            ? null
            : Claim.parse(committed.metadata(), committed.offset()).orElse(null);
    if (committed != null) {
      tracker.startAt(committed.offset());
    }
    nextLook = clock.nanoTime();
    nextSave = nextLook;
    return claim == null
        ? new Progress(tracker, clock.epochMillis())
        : new Progress(tracker, claim);
  }

  public void close(TopicPartition partition) {
    partitions.remove(partition);
    unread.remove(partition);
  }

  /** A partition whose committed claim is not known yet is left out, so that it keeps that. */
  public Map<TopicPartition, OffsetAndMetadata> withClaims(Map<TopicPartition, Long> offsets) {
    int tables =
        Math.min(MAX_TABLES_IN_OFFSET, 1 + MAX_TABLES_IN_COMMIT / Math.max(1, offsets.size()));
    Map<TopicPartition, OffsetAndMetadata> commit = new HashMap<>();
    offsets.forEach(
        (partition, offset) -> {
          Optional<Claim> claim =
              Optional.ofNullable(store == null ? null : partitions.get(partition))
                  .flatMap(Progress::claim);
          commit.put(
              partition,
              new OffsetAndMetadata(offset, claim.map(c -> c.format(tables)).orElse("")));
        });
    commit.keySet().removeAll(unread.keySet());
    return commit;
  }

  /** Notes the transactions that now hold rows of these partitions. */
  public void written(
      Set<OffsetTracker> sources, List<Transaction> transactions, Collection<WalState> logs) {
    compare(logs);
    for (OffsetTracker tracker : sources) {
      Progress progress = partitions.get(tracker.partition);
      for (Transaction transaction : transactions) {
        if (progress != null && progress.add(transaction)) {
          nextSave = lastSeen;
          saved = List.of();
        }
      }
    }
  }

  /** The server may come back as an earlier self. */
  public void outage() {
    hadOutage = true;
    doubtAll();
  }

  private void doubtAll() {
    partitions.values().forEach(progress -> progress.doubted |= progress.hasRows());
  }

  private void compare(Collection<WalState> logs) {
    Map<Long, WalState> byId = new HashMap<>();
    logs.forEach(log -> byId.put(log.id(), log));
    partitions.values().forEach(progress -> progress.compare(byId));
    lastSeen = clock.nanoTime();
    nextLook = lastSeen + (doubted().isEmpty() ? LOOK_INTERVAL : 0);
  }

  private List<Progress> doubted() {
    return partitions.values().stream().filter(progress -> progress.doubted).toList();
  }

  /** Nanoseconds until a chore may be due, or -1 for never. */
  public long timeUntilChore() {
    if (!unread.isEmpty()) {
      return LOOK_INTERVAL;
    }
    return isWatching() ? Math.max(0, nextLook - clock.nanoTime()) : -1;
  }

  private boolean isWatching() {
    return partitions.values().stream()
        .anyMatch(progress -> progress.hasRows() || progress.doubted);
  }

  /** Called between batches. */
  public @Nullable Chore dueChore() {
    long now = clock.nanoTime();
    if (now - nextLook >= 0 && isWatching()) {
      if (now - lastSeen > LONGEST_ABSENCE) {
        doubtAll();
      }
      nextLook = now + LOOK_INTERVAL;
      return doubted().isEmpty() ? guarded(this::look) : guarded(audit());
    } else if (store != null && now - nextSave >= 0 && doubted().isEmpty()) {
      Chore chore = save(store);
      nextSave = now + (chore == null && saved.isEmpty() ? 0 : SAVE_INTERVAL);
      return chore;
    }
    return null;
  }

  /** A failed chore neither fails the task nor counts as a retry. Rows will say what is wrong. */
  private Chore guarded(Chore chore) {
    return () -> {
      try {
        return chore.call();
      } catch (UnavailableException | SqlException | ConnectException e) {
        LOG.debug("QuestDB's logs could not be read", e);
        failOver.run();
        return () -> {
          outage();
          nextLook = clock.nanoTime() + LOOK_INTERVAL;
        };
      }
    };
  }

  private Runnable look() {
    Collection<WalState> logs = queries.walStates().values();
    return () -> compare(logs);
  }

  private Chore audit() {
    Map<Progress, Claim> claims = new HashMap<>();
    doubted().forEach(progress -> progress.claim().ifPresent(claim -> claims.put(progress, claim)));
    boolean afterOutage = hadOutage;
    return () -> {
      Audit audit = new Audit(queries, store == null ? List::of : store::load);
      Map<Progress, Audit.Finding> findings = new HashMap<>();
      claims.forEach(
          (progress, claim) ->
              findings.put(progress, audit.of(progress.tracker.partition, claim, afterOutage)));
      return () -> conclude(findings);
    };
  }

  private void conclude(Map<Progress, Audit.Finding> findings) {
    findings.keySet().retainAll(Set.copyOf(partitions.values()));
    try {
      findings.forEach(
          (progress, finding) -> {
            if (finding.lost()) {
              progress.gap =
                  progress.gap.plus(recovery.from(finding, progress.tracker, clock.epochMillis()));
            }
            if (finding.lost()
                || !progress.claim().map(Claim::rows).equals(Optional.of(finding.rows()))) {
              saved = List.of();
              nextSave = clock.nanoTime();
            }
            progress.audited(finding);
          });
      hadOutage = false;
    } catch (KafkaException e) {
      LOG.warn(
          "QuestDB has lost rows, and the task waits for Kafka to say which it still has: {}",
          e.toString());
    }
    lastSeen = clock.nanoTime();
    nextLook = lastSeen + LOOK_INTERVAL;
  }

  private @Nullable Chore save(CheckpointStore target) {
    List<Progress> included = new ArrayList<>();
    List<Checkpoint.Position> positions = new ArrayList<>();
    Map<Long, Transaction> newest = new TreeMap<>();
    for (Progress progress : partitions.values()) {
      progress
          .claim()
          .ifPresent(
              claim -> {
                included.add(progress);
                positions.add(
                    new Checkpoint.Position(
                        progress.tracker.partition, progress.tracker.position(), claim.run()));
                claim
                    .rows()
                    .forEach(
                        t -> newest.merge(t.table(), t, (a, b) -> a.number() > b.number() ? a : b));
              });
    }
    if (positions.isEmpty() || positions.equals(saved)) {
      return null;
    }
    return () -> {
      Optional<Transaction> written = target.save(positions, List.copyOf(newest.values()));
      return () ->
          written.ifPresent(
              transaction -> {
                saved = positions;
                included.forEach(progress -> progress.checkpoint = transaction);
              });
    };
  }
}
