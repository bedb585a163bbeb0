package io.questdb.kafka.delivery.checkpoint;

import static java.util.Comparator.comparingLong;

import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.delivery.offset.OffsetTracker;
import io.questdb.kafka.time.TaskClock;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The claims of a task's partitions, from one commit to the next. The task thread owns them. */
final class Claims {
  private static final Logger LOG = LoggerFactory.getLogger(Claims.class);

  /** Kafka takes 4 KB of metadata for an offset, and about 1 MB for a commit. */
  private static final int MAX_TRANSACTIONS_IN_OFFSET = 50;

  private static final int MAX_TRANSACTIONS_IN_COMMIT = 10_000;

  private final ConsumerGroup group;
  private final TaskClock clock;
  private final Map<TopicPartition, PartitionTransactions> partitions = new LinkedHashMap<>();

  /** Assigned partitions whose committed claim Kafka has yet to give. */
  private final Map<TopicPartition, OffsetTracker> unread = new LinkedHashMap<>();

  Claims(ConsumerGroup group, TaskClock clock) {
    this.group = group;
    this.clock = clock;
  }

  void open(OffsetTracker tracker) {
    partitions.remove(tracker.partition);
    unread.put(tracker.partition, tracker);
  }

  void close(TopicPartition partition) {
    partitions.remove(partition);
    unread.remove(partition);
  }

  boolean areRead() {
    return unread.isEmpty();
  }

  void read() {
    try {
      Map<TopicPartition, OffsetAndMetadata> committed =
          group.committed(Set.copyOf(unread.keySet()));
      unread.forEach(
          (partition, tracker) ->
              partitions.put(partition, resume(tracker, committed.get(partition))));
      unread.clear();
    } catch (KafkaException e) {
      LOG.warn("The task waits for Kafka to give its committed offsets: {}", e.toString());
    }
  }

  private PartitionTransactions resume(
      OffsetTracker tracker, @Nullable OffsetAndMetadata committed) {
    if (committed == null) {
      return new PartitionTransactions(tracker, clock.epochMillis());
    }
    tracker.startAt(committed.offset());
    Optional<Claim> claim = Claim.parse(committed.metadata(), committed.offset());
    // A claim for another offset came through MirrorMaker, and its run is another cluster's.
    long run =
        claim
            .filter(own -> own.offset() == committed.offset())
            .map(Claim::run)
            .orElseGet(clock::epochMillis);
    PartitionTransactions resumed = new PartitionTransactions(tracker, run);
    claim.ifPresent(resumed::resume);
    return resumed;
  }

  /** The offsets are of open partitions whose claims are read. */
  Map<TopicPartition, OffsetAndMetadata> attachTo(
      Map<TopicPartition, Long> offsets, long auditFailingSince) {
    int room =
        Math.min(
            MAX_TRANSACTIONS_IN_OFFSET,
            1 + MAX_TRANSACTIONS_IN_COMMIT / Math.max(1, offsets.size()));
    Map<TopicPartition, OffsetAndMetadata> commit = new HashMap<>();
    offsets.forEach(
        (partition, offset) -> {
          PartitionTransactions held = partitions.get(partition);
          String claim = held == null ? "" : held.claim(offset, auditFailingSince).format(room);
          commit.put(partition, new OffsetAndMetadata(offset, claim));
        });
    return commit;
  }

  boolean isUnread(TopicPartition partition) {
    return unread.containsKey(partition);
  }

  /** Returns whether a table is new to one of the partitions. */
  boolean add(Set<OffsetTracker> sources, List<Transaction> transactions) {
    boolean anyNew = false;
    for (OffsetTracker tracker : sources) {
      PartitionTransactions partition = partitions.get(tracker.partition);
      for (Transaction transaction : transactions) {
        anyNew |= partition != null && partition.add(transaction);
      }
    }
    return anyNew;
  }

  /** Whether a write got a number that an earlier one had, so that its log has gone back. */
  boolean haveReached(List<Transaction> written) {
    return all().stream().anyMatch(partition -> written.stream().anyMatch(partition::hasReached));
  }

  /** Returns whether the logs call for an audit. */
  boolean compare(Collection<WalState> logs) {
    Map<Long, WalState> byId = ServerLogs.byId(logs);
    boolean suspect = false;
    for (PartitionTransactions partition : partitions.values()) {
      suspect |= partition.compare(byId);
    }
    return suspect;
  }

  Collection<PartitionTransactions> all() {
    return partitions.values();
  }

  List<PartitionTransactions> withRows() {
    return all().stream().filter(partition -> !partition.latest().isEmpty()).toList();
  }

  Optional<Transaction> newest() {
    return all().stream()
        .flatMap(partition -> partition.latest().stream())
        .max(comparingLong(Transaction::latest));
  }

  /** The last known transaction of the checkpoint table. */
  Optional<Transaction> marker() {
    return all().stream()
        .flatMap(partition -> Stream.ofNullable(partition.checkpoint))
        .max(comparingLong(Transaction::latest));
  }

  List<Checkpoint.Position> positions() {
    return describable().stream()
        .map(p -> new Checkpoint.Position(p.tracker.partition, p.tracker.position(), p.run()))
        .toList();
  }

  /** While the claims are in doubt, a checkpoint names their earlier transactions too. */
  Auditor.Draft draft(boolean trusted) {
    List<PartitionTransactions> included = describable();
    if (!trusted) {
      return new Auditor.Draft(
          included,
          positions(),
          included.stream().flatMap(partition -> partition.all().stream()).distinct().toList());
    }
    Map<Long, Transaction> last = new TreeMap<>();
    BinaryOperator<Transaction> later = BinaryOperator.maxBy(comparingLong(Transaction::number));
    included.forEach(partition -> partition.latest().forEach(t -> last.merge(t.table(), t, later)));
    return new Auditor.Draft(included, positions(), List.copyOf(last.values()));
  }

  private List<PartitionTransactions> describable() {
    return all().stream()
        .filter(partition -> partition.hasStarted() && partition.isWhole())
        .toList();
  }
}
