package io.questdb.kafka.delivery.checkpoint;

import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.delivery.checkpoint.AuditState.Doubted;
import io.questdb.kafka.delivery.checkpoint.AuditState.Failing;
import io.questdb.kafka.delivery.checkpoint.AuditState.Trusted;
import io.questdb.kafka.delivery.checkpoint.Auditor.Reply;
import io.questdb.kafka.delivery.offset.OffsetTracker;
import io.questdb.kafka.delivery.offset.Rewinds;
import io.questdb.kafka.metrics.TaskMetrics;
import io.questdb.kafka.text.LogThrottle;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.TaskClock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Holds the {@link AuditState}, and says when to audit the claims, spot-check them or save a
 * checkpoint. The task thread owns it, and the {@link Auditor} makes its requests between batches.
 */
public final class CheckpointCoordinator {
  private static final Logger LOG = LoggerFactory.getLogger(CheckpointCoordinator.class);

  /** QuestDB could be restored between two requests that are this far apart. */
  private static final long SILENCE = SECONDS.toNanos(2);

  private static final long RETRY = SECONDS.toNanos(1);
  private static final long LONGEST_RETRY = SECONDS.toNanos(60);

  /**
   * A table that is dropped during an audit can make it fail, so the first failures are no alarm.
   */
  private static final int FAILURES_TO_WARN = 3;

  private final Auditor auditor;
  private final Claims claims;
  private final CheckSchedule schedule;
  private final Recovery recovery;
  private final TaskMetrics metrics;
  private final TaskClock clock;
  private final LogThrottle failureLog = new LogThrottle(Duration.ofMinutes(1));
  private AuditState state = new Trusted(Set.of());
  private long logsSeenAt;

  public CheckpointCoordinator(
      Auditor auditor, ConsumerGroup group, Rewinds rewinds, TaskMetrics metrics, TaskClock clock) {
    this.auditor = auditor;
    this.metrics = metrics;
    this.clock = clock;
    claims = new Claims(group, clock);
    schedule = new CheckSchedule(claims, auditor.keepsCheckpoints(), clock);
    recovery = new Recovery(group, rewinds, metrics, clock);
    logsSeenAt = clock.nanoTime();
  }

  public void open(List<OffsetTracker> trackers) {
    trackers.forEach(claims::open);
    readClaims();
  }

  /** Returns whether all are read. Until then no batch may start, since nothing would note it. */
  public boolean readClaims() {
    if (!claims.areRead()) {
      doubt(false);
      schedule.hurry();
      claims.read();
    }
    return claims.areRead();
  }

  public void close(TopicPartition partition) {
    claims.close(partition);
  }

  /**
   * Empty if a claim is unread. Connect then commits nothing, whereas it would commit a partition
   * that was left out, with no metadata.
   */
  public Map<TopicPartition, OffsetAndMetadata> withClaims(Map<TopicPartition, Long> offsets) {
    if (offsets.keySet().stream().anyMatch(claims::isUnread)) {
      return Map.of();
    } else if (!auditor.keepsCheckpoints()) {
      return offsets.entrySet().stream()
          .collect(toMap(Map.Entry::getKey, offset -> new OffsetAndMetadata(offset.getValue())));
    }
    return claims.attachTo(offsets, auditFailingSince());
  }

  /** In milliseconds, or 0 unless audits keep failing. */
  public long auditFailingSince() {
    return state instanceof Failing failing && failing.failures() >= FAILURES_TO_WARN
        ? failing.since()
        : 0;
  }

  /** Notes the transactions that now hold rows of these partitions. */
  public void written(
      Set<OffsetTracker> sources,
      List<Transaction> transactions,
      Map<String, WalState> logs,
      long sentAt) {
    if (claims.withRows().isEmpty()) {
      // There was nothing to lose before this write, however long its tables took to create.
      logsSeenAt = sentAt;
    }
    noteSilence();
    compare(logs);
    if (claims.haveReached(transactions)) {
      doubt(false);
    }
    if (claims.add(sources, transactions)) {
      schedule.hurry();
    }
  }

  /** After an outage the server may have been restored, or another one may answer. */
  public void outage() {
    doubt(true);
  }

  private void doubt(boolean afterOutage) {
    claims.all().forEach(PartitionTransactions::keepLatest);
    if (state instanceof Trusted) {
      state = new Doubted(clock.nanoTime(), afterOutage);
    } else if (afterOutage && state instanceof Doubted doubted) {
      state = new Doubted(doubted.auditAt(), true);
    } else if (afterOutage && state instanceof Failing failing) {
      Doubted retry = new Doubted(failing.retry().auditAt(), true);
      state = new Failing(retry, failing.failures(), failing.since());
    }
  }

  /**
   * If the server was restored while the task sent nothing, later transactions would not show it.
   * So the last one from before is kept to be checked. After a long silence that one may be purged,
   * and only an audit can tell what became of it.
   */
  private void noteSilence() {
    long silence = clock.nanoTime() - logsSeenAt;
    if (silence > schedule.idleInterval() + SILENCE) {
      doubt(false);
    } else if (silence > SILENCE) {
      claims.all().forEach(PartitionTransactions::keepLatest);
      if (state instanceof Trusted trusted) {
        state = sampling(trusted.samples());
      }
    }
  }

  private Trusted sampling(Set<Transaction> earlier) {
    return new Trusted(Stream.concat(earlier.stream(), claims.newest().stream()).collect(toSet()));
  }

  private void trust() {
    claims.all().forEach(PartitionTransactions::forgetKept);
    claims.all().forEach(PartitionTransactions::keepLatest);
    state = sampling(Set.of());
  }

  private void compare(Map<String, WalState> logs) {
    if (claims.compare(logs.values())) {
      doubt(false);
    }
    logsSeenAt = clock.nanoTime();
  }

  private @Nullable Doubted pendingAudit() {
    if (state instanceof Failing failing) {
      return failing.retry();
    }
    return state instanceof Doubted doubted ? doubted : null;
  }

  /** Nanoseconds until a request is due, or -1 if none is before the next routine poll. */
  public long timeUntilRequest() {
    Doubted pending = pendingAudit();
    if (!claims.areRead()) {
      return -1;
    } else if (pending != null) {
      return Math.max(0, pending.auditAt() - clock.nanoTime());
    }
    return schedule.isHurried() ? 0 : -1;
  }

  /** The request that is due before the next batch, if any. */
  public @Nullable Supplier<Reply> dueRequest() {
    if (state instanceof Trusted && schedule.isDue()) {
      noteSilence();
      if (state instanceof Trusted) {
        return check();
      }
    }
    Doubted pending = pendingAudit();
    if (pending != null && clock.nanoTime() - pending.auditAt() >= 0) {
      return audit(pending);
    }
    return state instanceof Failing && schedule.isDue() ? check() : null;
  }

  /**
   * The request that leaves no committed record outside a checkpoint, which is the only witness
   * once a log is purged.
   */
  public @Nullable Supplier<Reply> requestBeforeCommit() {
    if (!auditor.keepsCheckpoints() || !schedule.hasMoved()) {
      return null;
    }
    noteSilence();
    return state instanceof Doubted ? null : check();
  }

  private @Nullable Supplier<Reply> check() {
    Auditor.Draft draft = schedule.startCheck() ? claims.draft(state instanceof Trusted) : null;
    if (state instanceof Trusted trusted && !claims.withRows().isEmpty()) {
      Transaction marker = claims.marker().orElse(null);
      return () -> auditor.spotCheck(trusted.samples(), marker, draft);
    }
    return draft == null ? null : () -> auditor.save(draft);
  }

  private @Nullable Supplier<Reply> audit(Doubted doubted) {
    Map<PartitionTransactions, Claim> audited =
        claims.withRows().stream().collect(toMap(p -> p, p -> p.claim(p.tracker.position(), 0)));
    if (audited.isEmpty()) {
      logsSeenAt = clock.nanoTime();
      trust();
      return null;
    }
    return () -> auditor.audit(audited, doubted.afterOutage());
  }

  public void accept(Reply reply) {
    if (reply instanceof Auditor.Audited audited) {
      conclude(audited);
    } else if (reply instanceof Auditor.SpotChecked checked) {
      conclude(checked);
    } else if (reply instanceof Auditor.Saved saved) {
      note(saved);
    } else if (reply instanceof Auditor.Failed failed) {
      backOff(failed.reason());
    } else {
      doubt(true);
      state = new Doubted(clock.nanoTime() + RETRY, true);
    }
  }

  private void conclude(Auditor.SpotChecked checked) {
    metrics.sawLogs(checked.logs());
    schedule.spotCheckTook(checked.nanos());
    compare(checked.logs());
    if (checked.saved() != null) {
      note(checked.saved());
    }
    if (!checked.holds()) {
      doubt(false);
    } else if (state instanceof Trusted) {
      trust();
    }
  }

  private void note(Auditor.Saved saved) {
    if (saved.transaction() != null) {
      schedule.saved(saved.draft().positions());
      saved.draft().partitions().forEach(partition -> partition.checkpoint = saved.transaction());
    }
  }

  private void conclude(Auditor.Audited audited) {
    metrics.sawLogs(audited.logs());
    logsSeenAt = clock.nanoTime();
    Doubted pending = pendingAudit();
    boolean afterOutage = pending != null && pending.afterOutage();
    boolean coversAll = audited.findings().keySet().containsAll(claims.withRows());
    try {
      for (PartitionTransactions partition : claims.withRows()) {
        Audit.Finding finding = audited.findings().get(partition);
        if (finding != null) {
          recovery.actOn(finding, partition);
        }
      }
    } catch (KafkaException e) {
      LOG.warn(
          "QuestDB has lost rows, and the task waits for Kafka to say which it still has: {}",
          e.toString());
      state = new Doubted(clock.nanoTime() + RETRY, afterOutage);
      return;
    }
    if (auditFailingSince() != 0) {
      LOG.info("QuestDB's logs can be audited again");
    }
    schedule.audited();
    if (coversAll && claims.areRead()) {
      trust();
    } else {
      state = new Doubted(clock.nanoTime(), afterOutage);
    }
  }

  private void backOff(String reason) {
    doubt(false);
    Failing last = state instanceof Failing failing ? failing : null;
    int failures = last == null ? 1 : last.failures() + 1;
    long pause = Math.min(LONGEST_RETRY, RETRY << Math.min(failures - 1, 10));
    Doubted pending = pendingAudit();
    state =
        new Failing(
            new Doubted(clock.nanoTime() + pause, pending != null && pending.afterOutage()),
            failures,
            last == null ? clock.epochMillis() : last.since());
    if (failures >= FAILURES_TO_WARN && failureLog.allows(clock.nanoTime())) {
      LOG.warn(
          "The task could not audit QuestDB's logs {} times in a row, so a loss would go unnoticed"
              + " until it can: {}. It goes on writing. Check that the account may SELECT from its"
              + " tables, the checkpoint table and wal_transactions()",
          failures,
          Text.oneLine(reason, 500));
    }
  }
}
