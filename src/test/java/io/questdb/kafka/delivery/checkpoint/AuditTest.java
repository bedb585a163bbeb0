package io.questdb.kafka.delivery.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.catalog.CatalogQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.delivery.offset.OffsetTracker;
import io.questdb.kafka.time.TaskClock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Restores that follow other events, on logs where each transaction's number is its time. */
class AuditTest {
  private static final TopicPartition PARTITION = new TopicPartition("t", 0);
  private static final long MARKS = 1;
  private static final long OLD = 2;
  private static final long NEW = 3;

  private final OffsetTracker tracker = new OffsetTracker(PARTITION);
  private final PartitionTransactions partition = new PartitionTransactions(tracker, 7);

  /** By table id, the length of its log. */
  private Map<Long, Long> server = new HashMap<>();

  private final List<Checkpoint> checkpoints = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRestoreBringsADroppedTableBackWithoutItsLastRows(boolean hasDedup) {
    write(OLD, hasDedup, 0, 10);
    Map<Long, Long> backup = Map.copyOf(server);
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
    Map<Long, Long> backup = Map.copyOf(server);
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
    Map<Long, Long> backup = Map.copyOf(server);
    write(OLD, true, 0, 200);

    server = backup;
    assertThat(audit()).returns(0L, Audit.Loss::intactUpTo).returns("", Audit.Loss::obstacle);
  }

  private void write(long table, boolean hasDedup, long from, long end) {
    LongStream.range(from, end).forEach(at -> new OffsetTracker.Ticket(tracker, at).markSafe());
    partition.add(commit(table, hasDedup));
    partition.checkpoint = commit(MARKS, true);
    long number = partition.checkpoint.number();
    checkpoints.add(
        0,
        new Checkpoint(
            number,
            number,
            List.of(new Checkpoint.Position(PARTITION, tracker.committable(end), partition.run())),
            partition.all()));
  }

  private Transaction commit(long table, boolean replayable) {
    long number = server.merge(table, 1L, Long::sum);
    return new Transaction(table, number, number, number, Transaction.NOT_SUSPENDED, replayable);
  }

  private Audit.Loss audit() {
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
                .filter(saved -> saved.sequence() <= server.get(MARKS))
                .toList();
          }
        };
    Audit.Finding finding =
        new Audit(new ServerLogs(queries(), TaskClock.SYSTEM), store)
            .of(PARTITION, partition.claim(tracker.position(), 0), false);
    partition.audited(finding);
    return finding.loss();
  }

  private CatalogQueries queries() {
    Map<String, WalState> logs = new HashMap<>();
    server.forEach(
        (id, length) ->
            logs.put(
                "t" + id, new WalState("t" + id, id, length, length, false, "", length, null)));
    return (CatalogQueries)
        java.lang.reflect.Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {CatalogQueries.class},
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "walStates" -> logs;
                  case "commitTime" -> arguments[1];
                  default -> throw new UnsupportedOperationException(method.getName());
                });
  }
}
