package io.questdb.kafka.cli.rollup.sql;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.schema.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Stops a script when another run is at work on the same views, since each would drop the snapshot
 * that the other relies on. A run makes its snapshot before it drops anything, which gives it away.
 */
public final class Fence {
  private final SqlQueries queries;
  private final Predicate<String> isSnapshot;
  private Map<String, Long> snapshots;

  /** The ids are those of all tables before the script was planned, by their names. */
  public Fence(SqlQueries queries, Map<String, Long> ids, Predicate<String> isSnapshot) {
    this.queries = queries;
    this.isSnapshot = isSnapshot;
    snapshots = new HashMap<>(ids);
    snapshots.keySet().removeIf(isSnapshot.negate());
  }

  /** Throws if a snapshot has come or gone that the statement just run does not name. */
  public void check(String statement) {
    Map<String, Long> now = new HashMap<>();
    for (JsonNode row : queries.query("SELECT table_name, id FROM tables()")) {
      now.put(row.path("table_name").asText(), row.path("id").asLong());
    }
    now.keySet().removeIf(isSnapshot.negate());
    if (Stream.concat(now.keySet().stream(), snapshots.keySet().stream())
        .filter(name -> !statement.contains(Names.sql(name)))
        .anyMatch(name -> !Objects.equals(now.get(name), snapshots.get(name)))) {
      throw new CliException(
          "Another run is building these views. Nothing is lost. Run this again when it has ended");
    }
    snapshots = now;
  }
}
