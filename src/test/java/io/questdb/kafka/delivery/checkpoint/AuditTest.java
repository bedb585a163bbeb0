package io.questdb.kafka.delivery.checkpoint;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.catalog.CatalogQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.delivery.offset.OffsetTracker;
import io.questdb.kafka.delivery.offset.Offsets;
import io.questdb.kafka.delivery.offset.Rewinds;
import io.questdb.kafka.metrics.TaskMetrics;
import io.questdb.kafka.support.VirtualTime;
import io.questdb.kafka.time.TaskClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Restores that come with other events. */
class AuditTest {
  private static final TopicPartition PARTITION = new TopicPartition("t", 0);
  private static final long MARKS = 1;
  private static final long OLD = 2;
  private static final long NEW = 3;

  private final OffsetTracker tracker = new OffsetTracker(PARTITION);
  private final PartitionTransactions partition = new PartitionTransactions(tracker, 7);
  private final VirtualTime time = new VirtualTime();
  @AutoClose private final TaskMetrics metrics = new TaskMetrics("c", "0", time);

  /** By table id, the commit times of its transactions. */
  private Map<Long, List<Long>> server = new HashMap<>();

  private long now;

  private final List<Checkpoint> checkpoints = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRestoreBringsADroppedTableBackWithoutItsLastRows(boolean hasDedup) {
    write(OLD, hasDedup, 0, 10);
    Map<Long, List<Long>> backup = new HashMap<>(server);
    write(OLD, hasDedup, 10, 20);
    server.remove(OLD);
    assertThat(audit()).isNull();
    assertThat(audit()).isNull();

    server = backup;
    assertThat(audit()).returns(10L, Audit.Loss::intactUpTo).returns(hasDedup, Audit.Loss::rewinds);
  }

  @Test
  void aTableThatStaysDroppedHasNoSayInARestore() {
    write(OLD, false, 0, 10);
    server.remove(OLD);
    assertThat(audit()).isNull();
    write(NEW, true, 10, 20);
    Map<Long, List<Long>> backup = new HashMap<>(server);
    write(NEW, true, 20, 30);

    server = backup;
    assertThat(audit()).returns(20L, Audit.Loss::intactUpTo).returns(true, Audit.Loss::rewinds);
  }

  @Test
  void droppingTheCheckpointsAfterTheirTableIsNoLoss() {
    write(OLD, true, 0, 10);
    server.remove(OLD);
    assertThat(audit()).isNull();
    server.remove(MARKS);
    assertThat(audit()).isNull();
  }

  @Test
  void theCheckpointsOfATopicDoNotVouchForItsSuccessor() {
    write(OLD, true, 100, 120);
    Map<Long, List<Long>> backup = new HashMap<>(server);
    write(OLD, true, 0, 200);

    server = backup;
    assertThat(audit()).returns(0L, Audit.Loss::intactUpTo).returns("", Audit.Loss::obstacle);
  }

  @Test
  void aTopicThatIsMadeAgainBeforeTheFirstCommitBeginsANewRunToo() {
    store(OLD, true, 0, 20);
    saveCheckpoint();
    Map<Long, List<Long>> backup = new HashMap<>(server);
    write(OLD, true, 0, 200);

    server = backup;
    assertThat(audit()).returns(0L, Audit.Loss::intactUpTo);
  }

  @Test
  void aClaimWithNoRoomForItsLostTransactionStillShowsTheRestore() {
    write(OLD, true, 0, 10);
    Map<Long, List<Long>> backup = new HashMap<>(server);
    write(OLD, true, 10, 20);
    partition.keepLatest();
    server = backup;
    store(OLD, true, 20, 30);

    Claim committed = Claim.parse(partition.claim(30, 0).format(1), 30).orElseThrow();
    assertThat(audit(committed)).returns(10L, Audit.Loss::intactUpTo);
  }

  @Test
  void auditsThatFailAfterARestoreDoNotMakeTheTaskForgetIt() {
    write(OLD, true, 0, 10);
    partition.keepLatest();
    Map<Long, List<Long>> backup = new HashMap<>(server);
    write(OLD, true, 10, 20);
    partition.keepLatest();
    server = backup;
    for (long offset = 20; offset < 30; offset++) {
      write(OLD, true, offset, offset + 1);
      partition.keepLatest();
    }

    assertThat(audit()).returns(10L, Audit.Loss::intactUpTo);
  }

  @Test
  void aProxyFailsOverUnseenToAServerThatIsOneTransactionBehind() {
    CheckpointCoordinator coordinator = opened();
    send(coordinator, 0, 10);
    Map<Long, List<Long>> replica = new HashMap<>(server);
    send(coordinator, 10, 20);
    assertThat(coordinator.dueRequest()).isNull();

    server = replica;
    send(coordinator, 20, 30);
    Optional.ofNullable(coordinator.dueRequest())
        .ifPresent(request -> coordinator.accept(request.get()));
    assertThat(metrics.unrecoveredGaps.sum()).isOne();
  }

  @ParameterizedTest
  @CsvSource({
    "false, 15, 0, false",
    "false, 0, 15, true",
    "true, 15, 0, true",
    "true, 5, 5, false"
  })
  void aLongSilenceCallsForAnAuditOnlyOnceThereAreRowsToLose(
      boolean hasRows, int secondsToCreate, int secondsToWrite, boolean audits) {
    CheckpointCoordinator coordinator = opened();
    if (hasRows) {
      send(coordinator, 0, 10);
    }
    time.pass(SECONDS.toNanos(secondsToCreate));
    long sentAt = time.nanoTime();
    time.pass(SECONDS.toNanos(secondsToWrite));
    coordinator.written(Set.of(tracker), List.of(store(NEW, true, 10, 20)), logs(), sentAt);

    assertThat(coordinator.dueRequest().get())
        .isInstanceOf(audits ? Auditor.Audited.class : Auditor.SpotChecked.class);
  }

  private CheckpointCoordinator opened() {
    CheckpointCoordinator coordinator =
        new CheckpointCoordinator(
            new Auditor(queries(), () -> {}, null, time),
            ConsumerGroup.UNKNOWN,
            new Rewinds(new Offsets()),
            metrics,
            time);
    coordinator.open(List.of(tracker));
    assertThat(coordinator.dueRequest()).isNull();
    return coordinator;
  }

  private void send(CheckpointCoordinator coordinator, long from, long end) {
    coordinator.written(
        Set.of(tracker), List.of(store(OLD, true, from, end)), logs(), time.nanoTime());
  }

  private void write(long table, boolean hasDedup, long from, long end) {
    store(table, hasDedup, from, end);
    saveCheckpoint();
    tracker.committable(end);
  }

  private Transaction store(long table, boolean hasDedup, long from, long end) {
    LongStream.range(from, end).forEach(at -> new OffsetTracker.Ticket(tracker, at).markSafe());
    Transaction transaction = commit(table, hasDedup);
    partition.add(transaction);
    return transaction;
  }

  private void saveCheckpoint() {
    partition.checkpoint = commit(MARKS, true);
    checkpoints.add(
        0,
        new Checkpoint(
            checkpoints.size() + 1L,
            now,
            List.of(new Checkpoint.Position(PARTITION, tracker.position(), partition.run())),
            partition.all()));
  }

  private Transaction commit(long table, boolean replayable) {
    List<Long> log = new ArrayList<>(server.getOrDefault(table, List.of()));
    log.add(++now);
    server.put(table, log);
    return new Transaction(table, log.size(), now, now, Transaction.NOT_SUSPENDED, replayable);
  }

  private Audit.Loss audit() {
    return audit(partition.claim(tracker.position(), 0));
  }

  private Audit.Loss audit(Claim claim) {
    CheckpointStore store =
        new CheckpointStore() {
          @Override
          public Optional<Transaction> save(
              List<Checkpoint.Position> positions, List<Transaction> transactions) {
            throw new UnsupportedOperationException();
          }

          @Override
          public List<Checkpoint> load() {
            return checkpoints.stream()
                .filter(saved -> server.get(MARKS).contains(saved.writtenAt()))
                .toList();
          }
        };
    Audit.Finding finding =
        new Audit(new ServerLogs(queries(), TaskClock.SYSTEM), store).of(PARTITION, claim, false);
    partition.audited(finding);
    return finding.loss();
  }

  /** Each table is named after its id. */
  private Map<String, WalState> logs() {
    Map<String, WalState> logs = new HashMap<>();
    server.forEach(
        (id, log) ->
            logs.put(
                id.toString(),
                new WalState(id.toString(), id, log.size(), log.size(), false, "", now, null)));
    return logs;
  }

  private CatalogQueries queries() {
    return (CatalogQueries)
        java.lang.reflect.Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {CatalogQueries.class},
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "walStates" -> logs();
                  case "commitTime" ->
                      server
                          .get(Long.valueOf((String) arguments[0]))
                          .get(Math.toIntExact((Long) arguments[1]) - 1);
                  default -> throw new UnsupportedOperationException(method.getName());
                });
  }
}
