package io.questdb.kafka.cli.rollup;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Partitioning;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.Durations;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What {@code --keep} asks of a table and its views, and what that would drop at once. */
final class KeepRequest {
  /** By {@code raw} or a view's interval. Only what differs from today's retention. */
  final Map<String, Ttl> changed = new TreeMap<>();

  final Map<String, Long> dropped = new TreeMap<>();

  /** Rows that come later would be left out of the views, as a backfill's are. */
  final boolean mayPrecedeBackfill;

  KeepRequest(
      Map<String, String> asked, Rollups rollups, Definition definition, SqlQueries queries) {
    String table = Names.sql(rollups.table.name());
    Instant newest =
        queries
            .query("SELECT " + Names.sql(rollups.time) + " t FROM " + table + " LIMIT -1")
            .stream()
            .map(row -> Instant.parse(row.path("t").asText()))
            .findFirst()
            .orElse(Instant.EPOCH);
    asked.forEach(
        (name, duration) -> {
          boolean raw = name.equals(Retention.RAW);
          if (!raw && !definition.every().contains(name)) {
            throw new CliException(
                "--keep names "
                    + Text.quote(name)
                    + ", which is neither raw nor one of "
                    + String.join(", ", definition.every()));
          }
          Partitioning unit =
              raw
                  ? Partitioning.valueOf(
                      queries
                          .query("tables() WHERE id = " + rollups.table.id())
                          .get(0)
                          .path("partitionBy")
                          .asText())
                  : Retention.partitioning(Interval.parse(name));
          Ttl ttl = Retention.roundedUp(Durations.parse(duration), unit);
          if (!ttl.equals(
              raw ? rollups.table.ttl() : Ttl.parse(definition.keep().getOrDefault(name, "")))) {
            changed.put(name, ttl);
            String rows =
                raw
                    ? table
                    : rollups.levels.stream()
                        .filter(level -> level.interval().name().equals(name))
                        .map(
                            level ->
                                queries.list(List.of(level.name())).isEmpty()
                                    ? "("
                                        + rollups.query(level.interval(), rollups.table.name())
                                        + ")"
                                    : Names.sql(level.name()))
                        .findFirst()
                        .orElseThrow();
            long count =
                queries
                    .query(
                        "SELECT count() n FROM "
                            + rows
                            + " WHERE "
                            + Retention.expired(rollups.time, ttl, unit, newest))
                    .get(0)
                    .path("n")
                    .asLong();
            if (count > 0) {
              dropped.put(name, count);
            }
          }
        });
    mayPrecedeBackfill =
        changed.values().stream().anyMatch(ttl -> newest.isBefore(ttl.oldestAt(Instant.now())));
  }

  String describeDropped() {
    return "--keep drops "
        + dropped.entrySet().stream()
            .map(
                entry ->
                    entry.getKey().equals(Retention.RAW)
                        ? Terminal.count(entry.getValue(), "row")
                        : Terminal.count(entry.getValue(), "bucket") + " of " + entry.getKey())
            .collect(joining(" and "))
        + " now.";
  }
}
