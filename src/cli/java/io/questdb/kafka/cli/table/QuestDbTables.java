package io.questdb.kafka.cli.table;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.pipeline.Loader;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The tables of a real server. */
public final class QuestDbTables implements Tables, AutoCloseable {
  private final SqlQueries queries;
  private final Loader<Integer> loader;
  private final Duration patience;
  private final Terminal terminal;
  private final Map<Integer, String> refusals = new HashMap<>();

  /** The patience is for a write-ahead log that is behind. */
  public QuestDbTables(Connector connector, Duration patience, Terminal terminal) {
    this.patience = patience;
    this.terminal = terminal;
    queries = connector.queries();
    loader = new Loader<>(connector.config(), refusals::put);
  }

  @Override
  public List<Table> read(List<String> names) {
    return queries.read(names);
  }

  @Override
  public Map<String, String> awaitApplied(Set<String> keys) {
    Map<String, WalState> now = queries.walStates();
    Map<String, WalState> due = new HashMap<>(now);
    due.keySet().retainAll(keys);
    Map<String, String> obstacles = new HashMap<>();
    for (long start = System.nanoTime(), pause = 2; ; pause = Math.min(2 * pause, 200)) {
      for (WalState wanted : List.copyOf(due.values())) {
        String key = Names.key(wanted.table());
        WalState log = now.get(key);
        if (log != null && log.suspended()) {
          obstacles.put(key, "is suspended (see the command status)");
        } else if (log != null && log.id() == wanted.id() && log.applied() < wanted.accepted()) {
          if (System.nanoTime() - start < patience.toNanos()) {
            continue;
          }
          obstacles.put(
              key, "has not applied its write-ahead log in " + patience.toSeconds() + " s");
        }
        due.remove(key);
      }
      if (due.isEmpty()) {
        return obstacles;
      }
      terminal.progress(() -> "Waiting for QuestDB to apply its write-ahead log");
      LockSupport.parkNanos(MILLISECONDS.toNanos(pause));
      now = queries.walStates();
    }
  }

  @Override
  public void scan(Table table, Selection selection, RowWriter.TableWriter out) {
    new TableScan(queries, table, out).read(selection);
  }

  @Override
  public long count(Table table, long from, long to) {
    return number("SELECT count() n" + TableScan.rowsBetween(table, from, to), 0);
  }

  @Override
  public long timeAfterRows(Table table, long time, long rows) {
    return number(
        "SELECT %s(t) n FROM (SELECT %s::LONG t%s LIMIT %s)"
            .formatted(
                rows < 0 ? "min" : "max",
                Names.sql(table.timeColumn()),
                rows < 0
                    ? TableScan.rowsBetween(table, 0, time)
                    : TableScan.rowsBetween(table, time, Long.MAX_VALUE),
                rows),
        time);
  }

  private long number(String query, long absent) {
    return queries.query(query).stream()
        .mapToLong(row -> row.path("n").asLong(absent))
        .findAny()
        .orElse(absent);
  }

  @Override
  public Map<Integer, String> write(
      TableChange change, List<Consumer<RowWriter.TableWriter>> rows) {
    Table table = change.result();
    RowWriter.TableWriter out =
        loader.encoder.table(
            table, Objects.requireNonNull(table.columns().get(table.timeColumn())));
    refusals.clear();
    for (int i = 0; i < rows.size(); i++) {
      rows.get(i).accept(out);
      loader.add(i, 1, change);
    }
    loader.flush();
    return Map.copyOf(refusals);
  }

  @Override
  public Lease lease() {
    return LeaseTable.take(queries, terminal);
  }

  @Override
  public void close() {
    loader.close();
  }
}
