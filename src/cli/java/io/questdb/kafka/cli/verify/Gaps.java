package io.questdb.kafka.cli.verify;

import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.delivery.checkpoint.Checkpoint;
import io.questdb.kafka.delivery.checkpoint.CheckpointTable;
import io.questdb.kafka.delivery.checkpoint.Claim;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;

/**
 * Clears the problem data-lost, which a task's claim keeps after a loss that it could not repair.
 */
final class Gaps {
  private Gaps() {}

  /** After a repair. */
  static void clear(
      Connector connector,
      Map<TopicPartition, OffsetAndMetadata> claims,
      VerifyReport report,
      VerifyOptions options) {
    SqlQueries queries = connector.queries();
    String table = connector.config().delivery().checkpointTable();
    long clearedAt = Checkpoint.lastRepair(CheckpointTable.read(queries, table, connector.name()));
    Map<TopicPartition, Claim.Gap> open = new HashMap<>();
    claims.forEach(
        (partition, offset) ->
            Claim.parse(offset.metadata(), offset.offset())
                .map(Claim::gap)
                .filter(gap -> gap.foundAt() > clearedAt)
                .ifPresent(gap -> open.put(partition, gap)));
    List<String> uncovered =
        open.entrySet().stream()
            .filter(gap -> !report.covers(gap.getKey(), gap.getValue().from(), gap.getValue().to()))
            .map(
                gap ->
                    "%s, partition %s, offsets %s to %s"
                        .formatted(
                            gap.getKey().topic(),
                            gap.getKey().partition(),
                            gap.getValue().from(),
                            gap.getValue().to() - 1))
            .sorted()
            .toList();
    if (!uncovered.isEmpty() && !options.acceptLoss) {
      report.note(
          "data-lost stays, since this run did not find the rows of the whole loss, such as %s. Run it without --table, --from and --to. If those records are gone or unwanted, add --accept-loss."
              .formatted(uncovered.get(0)));
    } else if (!open.isEmpty()) {
      CheckpointTable.noteRepair(
          queries,
          table,
          connector.name(),
          open.values().stream().mapToLong(Claim.Gap::foundAt).max().orElseThrow());
    }
  }
}
