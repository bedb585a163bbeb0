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
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * A server that gives every kind of answer at random, in orders that no real one can be made to.
 * Each request takes time, its log may lag, its tables change under the task, and its history
 * branches.
 */
final class SimulatedQuestDb implements CatalogQueries {
  private static final String RENAMED = "renamed_";
  private static final ServerCapabilities SERVER = new ServerCapabilities(1, 127, true);
  private static final String CHECKPOINTS = "checkpoints";
  private static final Pattern ID = Pattern.compile("[ ,]id=(\\d+)i");

  /** The ids of the rows that a table has really taken, in order and with repeats. */
  final List<Integer> stored = new ArrayList<>();

  /** The tables that have gone back, and so may be written again. */
  int losses;

  long requests;

  /** The ids that were stored twice with no ALTER just before or after their request. */
  final Set<Integer> doubled = new HashSet<>();

  private final Set<Integer> nearAlter = new HashSet<>();
  private final List<Connection> connections = new ArrayList<>();
  private long downUntil;

  /** Backups, and the histories that the server has left. */
  private final List<Map<String, SimulatedLog>> histories = new ArrayList<>();

  private final Map<String, SimulatedLog> tables = new TreeMap<>();
  private final Map<String, Table> lastDefinitions = new HashMap<>();
  private final List<SimulatedLog> dropped = new ArrayList<>();
  private final Set<Long> renamed = new HashSet<>();
  private final VirtualTime time;
  private final Faults faults;
  private final boolean walIsStuck;
  private long ids;

  SimulatedQuestDb(VirtualTime time, Faults faults, boolean walIsStuck) {
    this.time = time;
    this.faults = faults;
    this.walIsStuck = walIsStuck && faults.damage != Faults.Damage.SKIPS;
  }

  @Override
  public Map<String, Table> list(Collection<String> names) {
    if (!names.isEmpty()) {
      answer(faults.harsh);
    }
    return names.stream()
        .filter(tables::containsKey)
        .collect(
            toMap(
                name -> name,
                name -> Table.empty(name, Table.Kind.WAL, SERVER).withId(log(name).latest().id())));
  }

  @Override
  public String nameOf(long id) {
    answer(true);
    return renamed.contains(id) ? RENAMED + id : null;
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
    answer(faults.harsh);
    Map<String, WalState> states = new HashMap<>();
    tables.forEach(
        (name, log) -> states.put(name, log.state(time.epochMillis(), faults.countsWrites)));
    return states;
  }

  @Override
  public long lastAlteration(Table table) {
    answer(faults.harsh);
    return log(table.name()).versions.lastKey();
  }

  @Override
  public long alterationsAfter(String table, long transaction) {
    answer(faults.harsh);
    if (!table.startsWith(RENAMED)) {
      return log(table).versions.tailMap(transaction, false).size();
    }
    SimulatedLog log = withId(Long.parseLong(table.substring(RENAMED.length())), null);
    return log.versions.tailMap(transaction, false).size() + 1L;
  }

  private SimulatedLog withId(long id, SimulatedLog current) {
    return dropped.stream().filter(old -> old.latest().id() == id).findAny().orElse(current);
  }

  @Override
  public long commitTime(String table, long transaction) {
    answer(true);
    return log(table).commitTime(transaction);
  }

  /** The ids that the tables hold now, in the order of their writes. */
  List<Integer> held() {
    return Stream.concat(dropped.stream(), tables.values().stream())
        .flatMap(log -> log.contents(Integer.class).stream())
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

  private void alter(SimulatedLog log, Table definition) {
    commit(log);
    log.versions.put(log.accepted(), definition);
    connections.forEach(connection -> nearAlter.addAll(connection.lastRequest));
  }

  boolean hasDropped() {
    return !lastDefinitions.isEmpty();
  }

  void backUp() {
    Map<String, SimulatedLog> copy = new HashMap<>();
    tables.forEach((name, log) -> copy.put(name, log.copyUpTo(log.accepted())));
    histories.add(copy);
  }

  /**
   * Moves to any backup, to a history that it has left, or to another server with the same table
   * ids. Other writers may make the logs longer than they were before any task looks.
   */
  void changeHistory(Random random) {
    int choice = random.nextInt(histories.size() + 1);
    Map<String, SimulatedLog> chosen = choice < histories.size() ? histories.get(choice) : Map.of();
    backUp();
    tables.replaceAll(
        (name, log) ->
            chosen.containsKey(name)
                ? chosen.get(name).copyUpTo(chosen.get(name).accepted())
                : log.copyUpTo(0));
    // Writing and purging a part of a log takes longer than a task stays silent.
    restart(faults.damage == Faults.Damage.BRANCHES_AND_PURGES ? 15_000 : 3000, random);
  }

  /** Some tables lose their last transactions, and the machine takes a while to start. */
  void losePower(Random random) {
    tables.replaceAll(
        (name, log) ->
            log.copyUpTo(
                Math.max(0, log.accepted() - (random.nextBoolean() ? 0 : random.nextInt(9)))));
    restart(15_000, random);
  }

  private void restart(long millis, Random random) {
    losses++;
    downUntil = Math.max(downUntil, time.epochMillis() + millis);
    int others = random.nextBoolean() ? 0 : random.nextInt(60);
    for (SimulatedLog log : tables.values()) {
      for (int n = 0; n < others; n++) {
        log.commit(time.epochMillis() + millis - 1);
      }
    }
  }

  /** Suspends a table that is up to date, or resumes one from any of its waiting transactions. */
  void suspendOrResume(Random random) {
    SimulatedLog log = tables.get("out" + random.nextInt(2));
    if (log != null && log.suspended) {
      long waiting = log.accepted() - log.applied;
      losses += log.resumeSkipping(random.nextBoolean() ? 0 : random.nextLong(waiting + 1)) ? 1 : 0;
    } else if (log != null) {
      log.applied = log.accepted();
      log.suspended = true;
    }
  }

  void resumeAll() {
    tables.values().forEach(log -> log.suspended = false);
  }

  private void commit(SimulatedLog log) {
    log.commit(time.epochMillis());
  }

  CheckpointStore checkpoints(int task) {
    tables.computeIfAbsent(
        CHECKPOINTS,
        name -> new SimulatedLog(Table.empty(name, Table.Kind.WAL, SERVER).withId(++ids)));
    return new CheckpointStore() {
      @Override
      public Optional<Transaction> save(
          List<Checkpoint.Position> positions, List<Transaction> transactions) {
        try {
          answer(false);
        } catch (UnavailableException down) {
          return Optional.empty();
        }
        SimulatedLog log = log(CHECKPOINTS);
        long now = time.epochMillis();
        log.add(new Checkpoint(task, now, positions, transactions));
        commit(log);
        log.applied = log.accepted();
        return Optional.of(
            new Transaction(
                log.latest().id(), log.accepted(), now, now, Transaction.NOT_SUSPENDED, true));
      }

      @Override
      public List<Checkpoint> load() {
        answer(true);
        List<Checkpoint> all = new ArrayList<>(log(CHECKPOINTS).contents(Checkpoint.class));
        Collections.reverse(all);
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
    tables.computeIfAbsent(
        change.table().name(), name -> new SimulatedLog(change.result().withId(++ids)));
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

  private SimulatedLog log(String name) {
    if (!tables.containsKey(name)) {
      throw new SqlException("table does not exist [table=" + name + "]");
    }
    return tables.get(name);
  }

  private void answer(boolean mayFail) {
    requests++;
    long asked = time.epochMillis();
    time.sleep(faults.millis(mayFail));
    if (asked < downUntil) {
      throw new UnavailableException("restarting");
    }
    for (String name :
        tables.keySet().stream().filter(name -> !name.equals(CHECKPOINTS)).toList()) {
      SimulatedLog log = tables.get(name);
      log.applied = walIsStuck || log.suspended || faults.oneIn(2) ? log.applied : log.accepted();
      if (faults.damage == Faults.Damage.BRANCHES_AND_PURGES && faults.oneIn(20)) {
        log.purge();
        log(CHECKPOINTS).purge();
      }
      if (faults.oneIn(40)) {
        // Another connector writes to the table.
        commit(log);
      } else if (faults.harsh && faults.oneIn(80)) {
        alter(log, faults.oneIn(2) ? log.latest() : withoutAddedColumns(log.latest()));
      } else if (faults.oneIn(150) && faults.damage == Faults.Damage.DROPS) {
        dropped.add(log);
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

    /** By table, the transaction of its last write. */
    private final Map<String, Long> lastWrites = new HashMap<>();

    private final Set<Integer> lastRequest = new HashSet<>();
    private final IntConsumer check;

    Connection(IntConsumer check) {
      this.check = check;
      connections.add(this);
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
      lastRequest.clear();
      if (faults.harsh && faults.oneIn(20)) {
        alterWhileReading(lines.get(0).split("[ ,]", 2)[0]);
      }
      for (SimulatedLog log : lines.stream().map(this::store).collect(toSet())) {
        if (log.versions.lastKey() > lastWrites.getOrDefault(log.latest().name(), 0L)) {
          nearAlter.addAll(lastRequest);
        }
        commit(log);
        lastWrites.put(log.latest().name(), log.accepted());
      }
      layouts.replaceAll(
          (name, old) -> tables.containsKey(name) ? log(name).versions.lastKey() : old);
      answer(faults.harsh);
      return new WriteResult.Accepted();
    }

    /** Even a new connection has then taken in the old layout. */
    private void alterWhileReading(String name) {
      SimulatedLog log = tables.get(name);
      if (log != null && !log.latest().dedupKeys().isEmpty()) {
        layouts.putIfAbsent(name, log.versions.lastKey());
        alter(log, log.latest());
      }
    }

    private SimulatedLog store(String line) {
      String name = line.split("[ ,]", 2)[0];
      SimulatedLog log = tables.computeIfAbsent(name, this::autoCreate);
      long target = opened.computeIfAbsent(name, n -> log.latest().id());
      Matcher id = ID.matcher(line);
      // Like QuestDB, it writes by the layout that it knows, and learns a new one only afterwards.
      long layout = withId(target, log).versions.lastKey();
      boolean misplaced = layouts.computeIfAbsent(name, n -> layout) != layout;
      if (id.find()) {
        int row = Integer.parseInt(id.group(1));
        if (!misplaced && (target == log.latest().id() || renamed.contains(target))) {
          check.accept(row);
          if (stored.contains(row) && !nearAlter.contains(row)) {
            doubled.add(row);
          }

          lastRequest.add(row);
          stored.add(row);
          log.add(row);
        }
      }
      return log;
    }

    private SimulatedLog autoCreate(String name) {
      Table last = lastDefinitions.get(name);
      List<Column> columns =
          last.columns().values().stream()
              .sorted(Comparator.comparing(column -> column.type().isTimestamp()))
              .map(column -> new Column(column.name(), column.type().asAutoCreated()))
              .toList();
      return new SimulatedLog(last.withColumns(columns).withDedupKeys(Set.of()).withId(++ids));
    }

    @Override
    public void disconnect() {
      opened.clear();
      layouts.clear();
    }
  }
}
