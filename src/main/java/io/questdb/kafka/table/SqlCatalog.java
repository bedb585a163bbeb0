package io.questdb.kafka.table;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.config.ClientString;
import io.questdb.kafka.config.Column;
import io.questdb.kafka.config.ColumnType;
import io.questdb.kafka.config.Names;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.config.Text;
import io.questdb.kafka.row.Server;
import io.questdb.kafka.row.Table;
import io.questdb.kafka.row.TableChange;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import java.util.regex.Pattern;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The catalog of a real server. Only the writer thread calls it. */
public final class SqlCatalog implements Catalog {
  private static final Logger LOG = LoggerFactory.getLogger(SqlCatalog.class);
  private static final int MAX_NAMES_IN_QUERY = 10;
  private static final int DEFAULT_TIMEOUT_MILLIS = 30_000;

  /** A read-only server, an error from the OS, or a race with another client. */
  private static final Pattern PASSING =
      Pattern.compile(
          "(?i)write permission denied|read.only|^\\[\\d+]|errno|could not|busy|lock|memory|timeout"
              + "|already exists|duplicate column|does not exist|dropped|reserved|concurrent");

  private final ClientString client;
  private final TableConfig config;
  private final Addresses addresses;
  private final Sql sql;
  private final LongAdder tablesCreated;
  private final LongAdder columnsCreated;

  /** By table id, columns that were added and that table_columns() may not show yet. */
  private final Map<Long, Map<String, Column>> unapplied = new HashMap<>();

  private @Nullable Server server;

  public SqlCatalog(
      SinkConfig sink, Addresses addresses, LongAdder tablesCreated, LongAdder columnsCreated) {
    this.client = sink.connection().client();
    this.config = sink.tables();
    this.addresses = addresses;
    this.sql =
        new Sql(client, addresses, client.number("request_timeout").orElse(DEFAULT_TIMEOUT_MILLIS));
    this.tablesCreated = tablesCreated;
    this.columnsCreated = columnsCreated;
  }

  @Override
  public List<Table> read(List<String> names) {
    Map<String, JsonNode> listed = list(names);
    return names.stream().map(name -> describe(name, listed.get(Names.key(name)))).toList();
  }

  @Override
  public boolean stillExist(Collection<Table> tables) {
    Map<String, JsonNode> listed = list(tables.stream().map(Table::name).toList());
    return tables.stream().allMatch(table -> id(listed.get(table.key())) == table.id());
  }

  @Override
  public Table apply(TableChange change) {
    Table table = change.table();
    String statement = "";
    try {
      if (table.kind() == Table.Kind.ABSENT) {
        statement = Ddl.create(change, config);
        run(statement);
        tablesCreated.increment();
        columnsCreated.add(Ddl.firstColumns(change).size());
      } else {
        for (Column column : change.columns()) {
          statement = Ddl.addColumn(table, column);
          run(statement);
          columnsCreated.increment();
          unapplied
              .computeIfAbsent(table.id(), id -> new HashMap<>())
              .put(column.key(), new Column(column.name(), column.type()));
        }
      }
    } catch (SqlException refusal) {
      return afterRefusal(table, statement, String.valueOf(refusal.getMessage()));
    }
    Table now = read(List.of(table.name())).get(0);
    if (now.equals(table)) {
      throw new UnavailableException("table " + Text.quote(table.name()) + " is not listed yet");
    }
    return now;
  }

  private Table afterRefusal(Table table, String statement, String error) {
    awaitAlterations(List.of(table));
    Table now = read(List.of(table.name())).get(0);
    if (!now.equals(table)) {
      return now;
    }
    String refusal = "QuestDB answered \"" + error + "\" to " + Text.oneLine(statement, 1000);
    if (PASSING.matcher(error).find()) {
      throw new UnavailableException(refusal);
    }
    throw new ConnectException(
        refusal
            + ". Check the options columns and ttl, since QuestDB before 9.2 lacks some of TTL,"
            + " arrays, TIMESTAMP_NS and DECIMAL.");
  }

  @Override
  public void awaitAlterations(Collection<Table> tables) {
    Map<String, Wal> first = tables.isEmpty() ? Map.of() : Wal.readAll(sql);
    Map<String, Wal> now = first;
    for (Table table : tables) {
      Wal then = first.get(table.key());
      Wal wal = now.get(table.key());
      for (int wait = 5;
          then != null
              && wal != null
              && !wal.suspended()
              && wal.applied() < Math.min(then.accepted(), wal.accepted());
          wait = Math.min(2 * wait, 200)) {
        pause(wait);
        now = Wal.readAll(sql);
        wal = now.get(table.key());
      }
      if (wal != null && !wal.suspended()) {
        unapplied.remove(table.id());
      }
    }
  }

  @Override
  public void failOver() {
    addresses.next();
    server = null;
    unapplied.clear();
  }

  private void run(String statement) throws SqlException {
    sql.run(statement);
    LOG.info("Ran {}", Text.oneLine(statement, 10_000));
  }

  private Map<String, JsonNode> list(List<String> names) {
    Map<String, JsonNode> listed = new HashMap<>();
    if (names.isEmpty()) {
      return listed;
    }
    // QuestDB ignores the case of a table's name everywhere but in this comparison.
    String filter =
        names.stream()
            .map(n -> "lower(" + Ddl.literal(n) + ")")
            .collect(joining(" OR lower(table_name) = ", " WHERE lower(table_name) = ", ""));
    // An old server's cached plan goes on listing a dropped table in place of its successor.
    String uncached = server().hasDecimals() ? "" : " /* " + UUID.randomUUID() + " */";
    for (JsonNode row :
        sql.query("tables()" + (names.size() <= MAX_NAMES_IN_QUERY ? filter : "") + uncached)) {
      listed.put(Names.key(row.path("table_name").asText()), row);
    }
    return listed;
  }

  private Table describe(String name, @Nullable JsonNode listing) {
    if (listing == null) {
      return Table.absent(name, server());
    }
    Map<String, Column> columns = new HashMap<>();
    Set<String> keys = new HashSet<>();
    String timeColumn = "";
    for (JsonNode row : sql.query("table_columns(" + Ddl.literal(name) + ")")) {
      Column column =
          new Column(row.path("column").asText(), ColumnType.parse(row.path("type").asText()));
      columns.put(column.key(), column);
      if (row.path("designated").asBoolean()) {
        timeColumn = column.key();
      }
      if (row.path("upsertKey").asBoolean()) {
        keys.add(column.key());
      }
    }
    Map<String, Column> added = unapplied.get(id(listing));
    if (added != null) {
      added.keySet().removeAll(columns.keySet());
      columns.putAll(added);
      unapplied.values().removeIf(Map::isEmpty);
    }
    return new Table(
        listing.path("table_name").asText(),
        kind(listing),
        id(listing),
        columns,
        timeColumn,
        keys,
        server());
  }

  private static Table.Kind kind(JsonNode listing) {
    if (listing.path("matView").asBoolean()
        || !listing.path("table_type").asText("T").equals("T")) {
      return Table.Kind.VIEW;
    }
    return listing.path("walEnabled").asBoolean() ? Table.Kind.WAL : Table.Kind.NOT_WAL;
  }

  private static long id(@Nullable JsonNode listing) {
    return listing == null ? Table.NO_ID : listing.path("id").asLong();
  }

  private Server server() {
    if (server == null) {
      JsonNode settings = sql.settings();
      int protocol = 1;
      for (JsonNode version : settings.path("line.proto.support.versions")) {
        protocol = Math.max(protocol, version.asInt());
      }
      int nameLength = client.number("max_name_len").orElse(Names.DEFAULT_MAX_LENGTH);
      server =
          new Server(
              client.number("protocol_version").orElse(protocol),
              settings.path("cairo.max.file.name.length").asInt(nameLength),
              true);
    }
    return server;
  }

  private static void pause(int millis) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new UnavailableException("the task is stopping");
    }
  }
}
