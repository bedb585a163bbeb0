package io.questdb.kafka.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.questdb.kafka.catalog.CatalogQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.delivery.checkpoint.Checkpoint;
import io.questdb.kafka.delivery.checkpoint.CheckpointStore;
import io.questdb.kafka.delivery.checkpoint.Transaction;
import io.questdb.kafka.ilp.EncodedRows;
import io.questdb.kafka.ilp.Transport;
import io.questdb.kafka.ilp.WriteResult;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.sql.SqlException;
import io.questdb.kafka.support.VirtualTime;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * A server that gives every kind of answer at random, in orders that no real one can be made to.
 * Each request takes time, its log may lag, and its tables change under the task.
 */
final class SimulatedQuestDb implements CatalogQueries {
  private static final ServerCapabilities SERVER = new ServerCapabilities(1, 127, true);
  private static final String CHECKPOINTS = "checkpoints";
  private static final Pattern ID = Pattern.compile("[ ,]id=(\\d+)i");

  /** The ids of the rows that a table has really taken, in order and with repeats. */
  final List<Integer> stored = new ArrayList<>();

  /** The tables that have gone back, and so may be written again. */
  int losses;

  private final List<Row> kept = new ArrayList<>();
  private boolean awaitsConfirmation;
  private final Map<String, Long> backup = new HashMap<>();
  private long downUntil;

  private record Row(String table, long transaction, Object content) {}

  private final Map<String, Log> tables = new TreeMap<>();
  private final Map<String, Table> lastDefinitions = new HashMap<>();
  private final Set<Long> renamed = new HashSet<>();
  private final VirtualTime time;
  private final Faults faults;
  private final boolean walIsStuck;
  private long ids;

  /** A table's definition after each ALTER, by transaction. */
  private static final class Log {
    final NavigableMap<Long, Table> versions = new TreeMap<>();
    final Map<Long, Long> commitTimes = new HashMap<>();
    long accepted;
    long applied;

    Log(Table table) {
      versions.put(0L, table);
    }

    Table latest() {
      return versions.lastEntry().getValue();
    }
  }

  SimulatedQuestDb(VirtualTime time, Faults faults, boolean walIsStuck) {
    this.time = time;
    this.faults = faults;
    this.walIsStuck = walIsStuck;
  }

  @Override
  public Map<String, Table> list(Collection<String> names) {
    answer(faults.harsh);
    return names.stream()
        .filter(tables::containsKey)
        .collect(
            toMap(
                name -> name,
                name -> Table.empty(name, Table.Kind.WAL, SERVER).withId(log(name).latest().id())));
  }

  @Override
  public boolean hasTable(long id) {
    answer(true);
    return renamed.contains(id);
  }

  @Override
  public Map<String, Table> describe(Collection<Table> listed) {
    answer(true);
    return listed.stream()
        .collect(
            toMap(
                Table::key,
                table ->
                    log(table.name())
                        .versions
                        .floorEntry(log(table.name()).applied)
                        .getValue()
                        .withId(table.id())));
  }

  @Override
  public Map<String, WalState> walStates() {
    // A failed confirmation has rows sent again, so it is for harsh runs.
    answer(!awaitsConfirmation || faults.harsh);
    awaitsConfirmation = false;
    Map<String, WalState> states = new HashMap<>();
    tables.forEach(
        (name, log) ->
            states.put(
                name,
                new WalState(
                    name,
                    log.latest().id(),
                    log.accepted,
                    log.applied,
                    false,
                    "",
                    time.epochMillis(),
                    null)));
    return states;
  }

  @Override
  public long lastAlteration(Table table) {
    answer(faults.harsh);
    return log(table.name()).versions.lastKey();
  }

  @Override
  public long commitTime(String table, long transaction) {
    answer(true);
    return log(table).commitTimes.getOrDefault(transaction, 0L);
  }

  /** The ids that the tables hold now, in the order of their writes. */
  List<Integer> held() {
    return kept.stream()
        .filter(row -> row.content instanceof Integer)
        .map(row -> (Integer) row.content)
        .toList();
  }

  /** Drops the columns that the task added, or swaps two, while no request is under way. */
  void alterAll() {
    tables.forEach(
        (name, log) -> {
          if (!name.equals(CHECKPOINTS) && time.epochMillis() >= downUntil) {
            alter(log, faults.oneIn(2) ? log.latest() : withoutAddedColumns(log.latest()));
          }
        });
  }

  private static Table withoutAddedColumns(Table table) {
    return table.withColumns(
        table.columns().values().stream().filter(c -> !c.name().matches("c\\d")).toList());
  }

  private void alter(Log log, Table definition) {
    commit(log);
    log.versions.put(log.accepted, definition);
  }

  boolean hasDropped() {
    return !lastDefinitions.isEmpty();
  }

  void backUp() {
    tables.forEach((name, log) -> backup.put(name, log.accepted));
  }

  /** Takes each of the chosen tables back to the backup, or to some point after it. */
  void goBack(Predicate<String> chosen, LongUnaryOperator someOf) {
    downUntil = time.epochMillis() + 4000;
    tables.forEach(
        (name, log) -> {
          long saved = backup.getOrDefault(name, 0L);
          long last = saved + someOf.applyAsLong(log.accepted - saved);
          if (chosen.test(name) && last < log.accepted) {
            losses += name.equals(CHECKPOINTS) ? 0 : 1;
            kept.removeIf(row -> row.table.equals(name) && row.transaction > last);
            log.versions.tailMap(last, false).clear();
            log.accepted = last;
            log.applied = Math.min(last, log.applied);
          }
        });
  }

  private void commit(Log log) {
    log.commitTimes.put(++log.accepted, time.epochMillis());
  }

  CheckpointStore checkpoints(int task) {
    tables.computeIfAbsent(
        CHECKPOINTS, name -> new Log(Table.empty(name, Table.Kind.WAL, SERVER).withId(++ids)));
    return new CheckpointStore() {
      @Override
      public Optional<Transaction> save(
          List<Checkpoint.Position> positions, List<Transaction> transactions) {
        try {
          answer(false);
        } catch (UnavailableException down) {
          return Optional.empty();
        }
        Log log = log(CHECKPOINTS);
        commit(log);
        kept.add(
            new Row(
                CHECKPOINTS,
                log.accepted,
                new Checkpoint(task, time.epochMillis(), positions, transactions)));
        return Optional.of(
            new Transaction(log.latest().id(), log.accepted, time.epochMillis(), true));
      }

      @Override
      public List<Checkpoint> load() {
        answer(true);
        List<Checkpoint> all = new ArrayList<>();
        kept.stream()
            .filter(row -> row.content instanceof Checkpoint)
            .forEach(row -> all.add(0, (Checkpoint) row.content));
        return all;
      }
    };
  }

  @Override
  public Column probe(Table table, Column column) {
    return log(table.name()).latest().columns().get(column.key());
  }

  @Override
  public List<Column> create(TableChange change) {
    answer(true);
    tables.computeIfAbsent(change.table().name(), name -> new Log(change.result().withId(++ids)));
    return change.columns();
  }

  @Override
  public void addColumn(Table table, Column column) {
    answer(true);
    if (probe(table, column) == null) {
      changeType(table, column);
    }
  }

  @Override
  public void changeType(Table table, Column column) {
    alter(log(table.name()), log(table.name()).latest().plus(List.of(column)));
  }

  @Override
  public void enableDedup(Table table, Collection<String> keys) {
    alter(log(table.name()), log(table.name()).latest().withDedupKeys(Set.copyOf(keys)));
  }

  @Override
  public ServerCapabilities server() {
    return SERVER;
  }

  @Override
  public void failOver() {}

  /** The check is given each row's id at the moment that the row is stored. */
  Transport connect(IntConsumer check) {
    return new Connection(check);
  }

  private Log log(String name) {
    if (!tables.containsKey(name)) {
      throw new SqlException("table does not exist [table=" + name + "]");
    }
    return tables.get(name);
  }

  private void answer(boolean mayFail) {
    time.sleep(faults.millis(mayFail));

    if (time.epochMillis() < downUntil) {
      throw new UnavailableException("restarting");
    }
    for (String name :
        tables.keySet().stream().filter(name -> !name.equals(CHECKPOINTS)).toList()) {
      Log log = tables.get(name);
      log.applied = walIsStuck || faults.oneIn(2) ? log.applied : log.accepted;
      if (faults.oneIn(40)) {
        // Another connector writes to the table.
        commit(log);
      } else if (faults.harsh && faults.oneIn(80)) {
        alter(log, faults.oneIn(2) ? log.latest() : withoutAddedColumns(log.latest()));
      } else if (faults.oneIn(150) && faults.harsh && !faults.goesBack) {
        lastDefinitions.put(name, tables.remove(name).latest());
        if (faults.oneIn(2)) {
          renamed.add(log.latest().id());
        }
      }
    }
    if (mayFail && faults.oneIn(25)) {
      throw new UnavailableException("down");
    }
  }

  private final class Connection implements Transport {
    /** Like QuestDB, a connection goes on writing to the table that it first found by a name. */
    private final Map<String, Long> opened = new HashMap<>();

    private final Map<String, Long> layouts = new HashMap<>();
    private final IntConsumer check;

    Connection(IntConsumer check) {
      this.check = check;
    }

    @Override
    public WriteResult send(List<? extends EncodedRows> records, BooleanSupplier stillWanted) {
      answer(faults.harsh);
      if (!stillWanted.getAsBoolean()) {
        return new WriteResult.Withdrawn();
      }
      List<String> lines =
          records.stream()
              .flatMap(r -> new String(r.page(), r.start(), r.length(), UTF_8).lines())
              .toList();
      if (faults.oneIn(150)) {
        throw new ConnectException("credentials");
      } else if (faults.oneIn(30)) {
        return new WriteResult.RowBlamed(lines.size(), "unknown words");
      } else if (lines.size() > 1 && faults.oneIn(15)) {
        return new WriteResult.TooLarge("proxy");
      }
      for (int i = 0; i < lines.size(); i++) {
        if (lines.get(i).contains("poison")) {
          disconnect();
          return new WriteResult.RowRefused(i + 1, "poison");
        }
      }
      lines.stream().map(this::store).collect(toSet()).forEach(SimulatedQuestDb.this::commit);
      layouts.replaceAll(
          (name, old) -> tables.containsKey(name) ? log(name).versions.lastKey() : old);
      answer(faults.harsh);
      return new WriteResult.Accepted();
    }

    private Log store(String line) {
      String name = line.split("[ ,]", 2)[0];
      Log log = tables.computeIfAbsent(name, this::autoCreate);
      long target = opened.computeIfAbsent(name, n -> log.latest().id());
      Matcher id = ID.matcher(line);
      // Like QuestDB, it writes by the layout that it knows, and learns a new one only afterwards.
      boolean misplaced =
          !layouts
              .computeIfAbsent(name, n -> log.versions.lastKey())
              .equals(log.versions.lastKey());
      if (id.find()) {
        int row = Integer.parseInt(id.group(1));
        awaitsConfirmation = true;
        if (!misplaced && (target == log.latest().id() || renamed.contains(target))) {
          check.accept(row);
          stored.add(row);
          kept.add(new Row(name, log.accepted + 1, row));
        }
      }
      return log;
    }

    private Log autoCreate(String name) {
      Table last = lastDefinitions.get(name);
      List<Column> columns =
          last.columns().values().stream()
              .sorted(Comparator.comparing(column -> column.type().isTimestamp()))
              .map(column -> new Column(column.name(), column.type().asAutoCreated()))
              .toList();
      return new Log(last.withColumns(columns).withDedupKeys(Set.of()).withId(++ids));
    }

    @Override
    public void disconnect() {
      opened.clear();
      layouts.clear();
    }
  }
}
