package io.questdb.kafka.cli.status;

import static java.util.stream.Collectors.toMap;

import io.questdb.kafka.text.Text;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.ListTransactionsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.ProducerState;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** Finds the transactions that a reader of committed records cannot get past. */
final class OpenTransactions {
  /** A transactional producer nearly always has one open, so a young or busy one is no problem. */
  private static final long LONG_SECONDS = 60;

  private static final long SILENT_SECONDS = 5;

  private OpenTransactions() {}

  static void check(
      Admin admin, Collection<TopicPartition> partitions, String brokers, Status status)
      throws ExecutionException, InterruptedException {
    // In this order, a record that comes between the two cannot look as if it were held up.
    Map<TopicPartition, Long> ends = ends(admin, partitions, IsolationLevel.READ_UNCOMMITTED);
    Map<TopicPartition, Long> stable = ends(admin, partitions, IsolationLevel.READ_COMMITTED);
    List<TopicPartition> held =
        partitions.stream()
            .filter(p -> stable.getOrDefault(p, 0L) < ends.getOrDefault(p, 0L))
            .toList();
    for (var described : admin.describeProducers(held).all().get().entrySet()) {
      TopicPartition partition = described.getKey();
      Optional<ProducerState> first =
          described.getValue().activeProducers().stream()
              .filter(producer -> producer.currentTransactionStartOffset().isPresent())
              .min(Comparator.comparingLong(p -> p.currentTransactionStartOffset().orElseThrow()));
      if (first.isPresent()) {
        Status.OpenTransaction open = describe(admin, partition, first.get());
        status.openTransactions.add(open);
        long silent = Math.min(open.seconds(), Status.age(first.get().lastTimestamp()));
        if (open.seconds() >= LONG_SECONDS || silent >= SILENT_SECONDS) {
          status.problem(
              "open-transaction",
              open.text() + ", and the connector can read no further until it ends",
              "Have its producer commit or abort it. If that is gone, Kafka aborts it after its"
                  + " transaction.timeout.ms. To see it: kafka-transactions.sh --bootstrap-server "
                  + Text.shellWord(brokers)
                  + " describe-producers --topic "
                  + partition.topic()
                  + " --partition "
                  + partition.partition());
        }
      }
    }
  }

  /** Kafka lists no transaction that hangs, or that this account may not describe. */
  private static Status.OpenTransaction describe(
      Admin admin, TopicPartition partition, ProducerState producer)
      throws ExecutionException, InterruptedException {
    String id = "";
    long since = producer.lastTimestamp();
    for (TransactionListing listed :
        admin
            .listTransactions(
                new ListTransactionsOptions().filterProducerIds(List.of(producer.producerId())))
            .all()
            .get()) {
      id = listed.transactionalId();
      since =
          admin
              .describeTransactions(List.of(id))
              .description(id)
              .get()
              .transactionStartTimeMs()
              .orElse(System.currentTimeMillis());
    }
    return new Status.OpenTransaction(
        id,
        producer.producerId(),
        partition.topic(),
        partition.partition(),
        producer.currentTransactionStartOffset().orElseThrow(),
        Status.age(since));
  }

  private static Map<TopicPartition, Long> ends(
      Admin admin, Collection<TopicPartition> partitions, IsolationLevel level)
      throws ExecutionException, InterruptedException {
    Map<TopicPartition, ListOffsetsResultInfo> ends =
        admin
            .listOffsets(
                partitions.stream().collect(toMap(p -> p, p -> OffsetSpec.latest())),
                new ListOffsetsOptions(level))
            .all()
            .get();
    return ends.entrySet().stream()
        .collect(toMap(Map.Entry::getKey, end -> end.getValue().offset()));
  }
}
