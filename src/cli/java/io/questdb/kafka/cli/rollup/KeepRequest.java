package io.questdb.kafka.cli.rollup;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.cli.rollup.sql.Series;
import io.questdb.kafka.cli.rollup.sql.Span;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Partitioning;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;

/** What {@code --keep} asks of a table and its views, and what that would drop at once. */
final class KeepRequest {
  /** By {@code raw} or a view's interval. Only what differs from today's retention. */
  final Map<String, Ttl> changed = new TreeMap<>();

  final Map<String, Long> dropped = new TreeMap<>();

  /** Whether every row is older than a new TTL, as during a backfill that the views would miss. */
  final boolean mayPrecedeBackfill;

  private final Instant newest;

  KeepRequest(Map<String, String> asked, Inventory inventory, Definition definition) {
    Table table = inventory.table;
    Rollups rollups = new Rollups(table, definition);
    newest = inventory.rows().newest().orElse(Span.BEGINNING);
    asked.forEach(
        (name, time) -> {
          if (name.equals(Retention.RAW)) {
            weigh(name, time, table.ttl(), inventory.partitioning(table.name()), inventory.rows());
            return;
          }
          Rollups.Level level =
              rollups.levels.stream()
                  .filter(each -> each.interval().name().equals(name))
                  .findFirst()
                  .orElseThrow(
                      () ->
                          new CliException(
                              "--keep names %s, which is neither raw nor one of %s"
                                  .formatted(
                                      Text.quote(name), String.join(", ", definition.every()))));
          String toBe =
              "(SELECT %s, count() FROM %s %s)"
                  .formatted(rollups.groups(), Names.sql(table.name()), level.sampleBy());
          weigh(
              name,
              time,
              definition.ttl(level.interval()),
              Retention.partitioning(level.interval()),
              new StoredView(inventory, level.name())
                  .buckets()
                  .orElse(new Series(inventory.queries, toBe, rollups.time)));
        });
    mayPrecedeBackfill =
        changed.values().stream().anyMatch(ttl -> newest.isBefore(ttl.oldestAt(Instant.now())));
  }

  private void weigh(String name, String time, Ttl today, Partitioning unit, Series held) {
    Ttl ttl = Retention.roundedUp(time, unit);
    if (!ttl.equals(today)) {
      changed.put(name, ttl);
      long count =
          held.total("count()", Span.before(Retention.cutoff(ttl, unit, newest, Duration.ZERO)));
      if (count > 0) {
        dropped.put(name, count);
      }
    }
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
