package io.questdb.kafka.catalog;

import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.sql.SqlException;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.TaskClock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * The catalog of a real server. It is asked before each write, so it takes a few requests for any
 * number of tables: just one while their logs have grown only by this task's own transactions.
 */
public final class SqlCatalog implements Catalog {

  private static final int MAX_RACES = 3;

  /** How many logs one routine check searches for an ALTER, since each takes a request. */
  private static final int MAX_SEARCHES = 2;

  /** Nanoseconds between two searches, for each transaction in the log that they read whole. */
  private static final long REST_PER_TRANSACTION = 1000;

  private final CatalogQueries queries;
  private final TaskClock clock;
  private final UnappliedAlterations alterations;
  private final LongAdder tablesCreated;
  private final LongAdder columnsCreated;

  /**
   * By lower-cased name. A dropped table stays, since one that QuestDB creates in its place needs
   * its keys and types.
   */
  private final Map<String, KnownTable> known = new HashMap<>();

  /** Tables whose name a new table has taken, until {@link #restoreAutoCreated} has seen it. */
  private final Map<String, Table> replaced = new HashMap<>();

  private Map<String, WalState> logsAtCheck = Map.of();

  public SqlCatalog(
      CatalogQueries queries, TaskClock clock, LongAdder tablesCreated, LongAdder columnsCreated) {
    this.queries = queries;
    this.clock = clock;
    this.alterations = new UnappliedAlterations(queries, clock);
    this.tablesCreated = tablesCreated;
    this.columnsCreated = columnsCreated;
  }

  @Override
  public List<Table> read(List<String> names, Set<String> exact) {
    return read(names, exact, logs -> logsAtCheck = logs);
  }

  private List<Table> read(
      List<String> names, Set<String> exact, Consumer<Map<String, WalState>> onLogs) {
    for (int attempt = 1; ; attempt++) {
      try {
        if (names.isEmpty()) {
          return List.of();
        }
        Map<String, WalState> wals = queries.walStates();
        onLogs.accept(wals);
        return readOnce(names, exact, wals);
      } catch (SqlException e) {
        if (!e.isRace() || attempt == MAX_RACES) {
          throw unexplained(e);
        }
      }
    }
  }

  private List<Table> readOnce(List<String> names, Set<String> exact, Map<String, WalState> wals) {
    Map<String, Table> tables = new HashMap<>();
    List<String> doubtful = new ArrayList<>();
    for (String name : names) {
      String key = Names.key(name);
      KnownTable entry = known.get(key);
      WalState wal = wals.get(key);
      if (entry != null
          && wal != null
          && !exact.contains(key)
          && wal.id() != Table.NO_ID
          && entry.explains(wal)) {
        entry.advanceTo(wal);
        entry.quiet = true;
        tables.put(key, entry.table);
      } else {
        doubtful.add(name);
      }
    }
    if (!doubtful.isEmpty()) {
      refresh(queries.list(doubtful), wals, exact).forEach(table -> tables.put(table.key(), table));
    }
    return queries.orAbsent(names, tables);
  }

  private List<Table> refresh(
      Map<String, Table> listed, Map<String, WalState> wals, Set<String> exact) {
    List<Table> tables = new ArrayList<>();
    List<Table> described = new ArrayList<>(queries.describe(listed.values()).values());
    described.sort(Comparator.comparingLong(this::searchedAt));
    int searches = 0;
    for (Table table : described) {
      WalState wal = wals.get(table.key());
      KnownTable last = known.get(table.key());
      KnownTable entry = merge(table, wal, last);
      if (wal != null && (wal.suspended() || entry.currentThrough < wal.accepted())) {
        boolean rested =
            clock.nanoTime() - entry.searchedAt >= wal.accepted() * REST_PER_TRANSACTION;
        if (exact.contains(table.key())
            || ((rested || last == null) && searches++ < MAX_SEARCHES)) {
          alterations.catchUp(
              entry,
              wal,
              last != null && last.table.id() == table.id()
                  ? last.table.columns().values()
                  : List.of());
        }
      }
      if (last != null && table.id() != last.table.id()) {
        replaced.put(table.key(), last.table);
      }
      known.put(table.key(), entry);
      tables.add(entry.table);
    }
    return tables;
  }

  /** The last entry is kept where it knows of transactions that the server has yet to apply. */
  private KnownTable merge(Table described, @Nullable WalState wal, @Nullable KnownTable last) {
    long now = clock.nanoTime();
    KnownTable fresh = new KnownTable(described, wal == null ? -1 : wal.applied(), now);
    if (last == null
        || described.id() != last.table.id()
        || !described.server().equals(last.table.server())) {
      return fresh;
    }
    fresh.searchedAt = last.searchedAt;
    if (wal != null && (wal.suspended() || wal.behind() > 0)) {
      if (last.explains(wal)) {
        last.advanceTo(wal);
      }
      if (last.currentThrough > wal.applied()
          && (wal.suspended() || last.currentThrough <= wal.accepted())) {
        last.quiet = false;
        last.uncounted = false;
        return last;
      }
    }
    return fresh;
  }

  private long searchedAt(Table table) {
    KnownTable entry = known.get(table.key());
    return entry == null ? Long.MIN_VALUE : entry.searchedAt;
  }

  @Override
  public List<Table> restoreAutoCreated(List<Table> tables) {
    List<Table> restored = new ArrayList<>(tables);
    for (int i = 0; i < tables.size(); i++) {
      Table before = replaced.get(tables.get(i).key());
      if (before != null && tables.get(i).kind() != Table.Kind.ABSENT) {
        try {
          restored.set(i, AutoCreatedTables.restore(before, tables.get(i), queries));
        } catch (SqlException e) {
          throw unexplained(e);
        }
        known(before).table = restored.get(i);
        replaced.remove(before.key());
      }
    }
    return restored;
  }

  @Override
  public void apply(List<TableChange> changes) {
    for (TableChange change : changes) {
      try {
        if (change.table().kind() == Table.Kind.ABSENT) {
          checkNotStopped();
          columnsCreated.add(queries.create(change).size());
          tablesCreated.increment();
        } else {
          change.columns().forEach(column -> addColumn(change.table(), column));
        }
      } catch (SqlException refusal) {
        if (!refusal.isRace()) {
          throw new ConnectException(
              "QuestDB answered \""
                  + refusal.getMessage()
                  + "\" to "
                  + Text.oneLine(String.join("; ", Ddl.statements(change)), 1000)
                  + (change.table().server().hasDecimals()
                      ? ""
                      : ". Check the options columns and ttl, since QuestDB before 9.2 lacks some"
                          + " of TTL, arrays, TIMESTAMP_NS and DECIMAL."));
        }
      }
    }
  }

  private void addColumn(Table table, Column column) {
    checkNotStopped();
    KnownTable entry = known(table);
    try {
      queries.addColumn(table, column);
      columnsCreated.increment();
      entry.ownTransactions++;
      entry.table = entry.table.plus(List.of(column));
    } catch (SqlException refusal) {
      if (refusal.saysColumnExists()) {
        ColumnType type = Objects.requireNonNullElse(refusal.existingType(), column.type());
        entry.table = entry.table.plus(List.of(new Column(column.name(), type)));
      }
      throw refusal;
    }
  }

  @Override
  public boolean allowsUsedConnection(List<Table> tables) {
    return tables.stream()
        .allMatch(
            table ->
                table.kind() != Table.Kind.WAL
                    || (!table.dedupKeys().isEmpty() && known(table).quiet));
  }

  @Override
  public Confirmation confirmWrite(List<Table> tables) {
    try {
      Map<String, WalState> wals = queries.walStates();
      List<Table> searched = new ArrayList<>();
      List<Table> unsure = new ArrayList<>();
      for (Table table : tables) {
        if (!hasKept(table, wals.get(table.key()), searched::add)) {
          unsure.add(table);
        }
      }
      // A log is searched by name, so a table's successor may have answered for it.
      for (Table table : replacedAmong(searched)) {
        unsure.remove(table);
        if (!hasKeptUnderAnotherName(table, queries.walStates().get(table.key()))) {
          unsure.add(table);
        }
      }
      return new Confirmation(unsure, wals, logsAtCheck);
    } catch (SqlException e) {
      throw unexplained(e);
    }
  }

  private List<Table> replacedAmong(List<Table> tables) {
    Map<String, Table> now = queries.list(tables.stream().map(Table::name).toList());
    return tables.stream()
        .filter(table -> !now.containsKey(table.key()) || now.get(table.key()).id() != table.id())
        .toList();
  }

  private boolean hasKept(Table table, @Nullable WalState wal, Consumer<Table> onSearch) {
    KnownTable last = known(table);
    if (wal == null || wal.id() != table.id()) {
      return hasKeptUnderAnotherName(table, wal);
    }
    if (last.uncounted) {
      // The server may have lost the rows in its outage. Without DEDUP, that must be certain before
      // they are sent again.
      return table.dedupKeys().isEmpty() && wal.accepted() > last.currentThrough;
    }
    last.ownTransactions++;
    return table.dedupKeys().isEmpty() || last.explains(wal) || isUndisturbed(table, wal, onSearch);
  }

  /**
   * The rows are in the table, if it was renamed, or in the one that has taken its name. With DEDUP
   * they are sent again if either was altered, and without it only if neither can have them.
   */
  private boolean hasKeptUnderAnotherName(Table table, @Nullable WalState successor) {
    long checked = checkedThrough(table);
    boolean hasDedup = !table.dedupKeys().isEmpty();
    boolean mayHaveMoved = successor != null && successor.accepted() > 0;
    boolean successorWasAltered =
        hasDedup && successor != null && mayHaveMoved && wasAlteredSinceCheck(successor);
    Table now =
        restoreAutoCreated(read(List.of(table.name()), Set.of(table.key()), logs -> {})).get(0);
    boolean mayBeMisplaced = successorWasAltered && !now.dedupKeys().isEmpty();
    String renamed = queries.nameOf(table.id());
    return hasDedup
        ? renamed != null && !mayBeMisplaced && queries.alterationsAfter(renamed, checked) <= 1
        : renamed != null || mayHaveMoved;
  }

  /** If the check saw it under another name, its RENAME does not count. */
  private boolean wasAlteredSinceCheck(WalState successor) {
    WalState before =
        logsAtCheck.values().stream()
            .filter(log -> log.id() == successor.id())
            .findAny()
            .orElse(null);
    return before == null
        ? queries.alterationsAfter(successor.table(), 0) > 0
        : queries.alterationsAfter(successor.table(), before.accepted()) > 1;
  }

  /**
   * Whether the log has grown, and by no ALTER. One during a request makes QuestDB misplace values,
   * even on a new connection.
   */
  private boolean isUndisturbed(Table table, WalState wal, Consumer<Table> onSearch) {
    WalState before = logAtCheck(table);
    if (wal.accepted() <= (before == null ? 0 : before.accepted())) {
      return false;
    } else if (before != null && wal.hasOnlyWritesSince(before)) {
      return true;
    }
    onSearch.accept(table);
    return queries.alterationsAfter(table.name(), checkedThrough(table)) == 0;
  }

  /** The last transaction that the check before the write took into account. */
  private long checkedThrough(Table table) {
    WalState before = logAtCheck(table);
    // An earlier try to confirm may have met the table's successor.
    KnownTable last = known(table);
    return Math.max(
        before == null ? 0 : before.accepted(),
        last.table.id() == table.id() ? last.currentThrough : 0);
  }

  private @Nullable WalState logAtCheck(Table table) {
    WalState log = logsAtCheck.get(table.key());
    return log != null && log.id() == table.id() ? log : null;
  }

  private KnownTable known(Table table) {
    return Objects.requireNonNull(known.get(table.key()));
  }

  @Override
  public void failOver() {
    queries.failOver();
    // A request that failed may or may not have made a transaction.
    known
        .values()
        .forEach(
            entry -> {
              entry.ownTransactions = 0;
              entry.uncounted = true;
            });
  }

  private static void checkNotStopped() {
    if (Thread.currentThread().isInterrupted()) {
      throw new UnavailableException("the task is stopping");
    }
  }

  private static UnavailableException unexplained(SqlException e) {
    return UnavailableException.unexplained(
        "QuestDB answered \"" + e.getMessage() + "\" to a query of its catalog");
  }
}
