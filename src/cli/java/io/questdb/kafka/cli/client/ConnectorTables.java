package io.questdb.kafka.cli.client;

import static java.util.stream.Collectors.toSet;

import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.config.TableTemplate;
import io.questdb.kafka.delivery.checkpoint.Checkpoint;
import io.questdb.kafka.delivery.checkpoint.Transaction;
import io.questdb.kafka.schema.Names;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the tables that a connector writes, without reading its topics. */
public final class ConnectorTables {
  private ConnectorTables() {}

  /** Where messages name the tables, the checkpoints tell which of the possible ones are meant. */
  public static List<WalState> of(
      Connector connector, SqlQueries queries, List<Checkpoint> checkpoints) {
    TableTemplate template = connector.config().routing().template();
    Set<String> named =
        connector.topics(List::of).stream()
            .flatMap(topic -> template.nameFor(topic).stream())
            .map(Names::key)
            .collect(toSet());
    Set<Long> written =
        checkpoints.stream()
            .flatMap(checkpoint -> checkpoint.transactions().stream())
            .map(Transaction::table)
            .collect(toSet());
    Set<String> others =
        new HashSet<>(Set.of(Names.key(connector.config().delivery().checkpointTable())));
    queries.views().forEach(view -> others.add(Names.key(view.name())));
    return queries.walStates().values().stream()
        .filter(log -> !others.contains(Names.key(log.table())))
        .filter(
            log ->
                named.contains(Names.key(log.table()))
                    || (template.couldGive(log.table())
                        && (written.contains(log.id()) || (named.isEmpty() && written.isEmpty()))))
        .sorted(Comparator.comparing(WalState::table))
        .toList();
  }
}
