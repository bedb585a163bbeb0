package io.questdb.kafka.catalog;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.config.ConnectionConfig;
import io.questdb.kafka.config.connection.Addresses;
import io.questdb.kafka.config.connection.ClientString;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.schema.Ttl;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.sql.SqlClient;
import io.questdb.kafka.sql.SqlException;
import io.questdb.kafka.text.Text;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The catalog's questions and statements in QuestDB's SQL. Each instance is for one thread. */
public final class SqlQueries implements CatalogQueries {
  private static final Logger LOG = LoggerFactory.getLogger(SqlQueries.class);
  private static final int MAX_NAMES_IN_FILTER = 10;

  /** The columns that tables() has since QuestDB 9.3. */
  private static final String COUNT_COLUMNS = "wal_txn, wal_tx_count, wal_pending_row_count, ";

  /** Unlike tables(), it also lists those with a name that QuestDB hides, such as telemetry. */
  private static final String ALL_IDS = "pg_catalog.pg_class()";

  /** QuestDB finds a union of many more too complex. */
  private static final int MAX_TABLES_IN_UNION = 50;

  private static final int DEFAULT_TIMEOUT_MILLIS = 30_000;

  private final ClientString client;
  private final Addresses addresses;
  private final SqlClient sql;
  private @Nullable ServerCapabilities server;
  private @Nullable String countColumns;

  /** Whether the server gives the ids of hidden tables. Null until it has had such a table. */
  private @Nullable Boolean showsHiddenIds;

  public SqlQueries(ConnectionConfig connection, Addresses addresses) {
    this(
        connection,
        addresses,
        connection.client().number("request_timeout").orElse(DEFAULT_TIMEOUT_MILLIS));
  }

  public SqlQueries(ConnectionConfig connection, Addresses addresses, int timeoutMillis) {
    this.client = connection.client();
    this.addresses = addresses;
    this.sql = new SqlClient(connection, addresses, timeoutMillis);
  }

  @Override
  public Map<String, Table> list(Collection<String> names) {
    if (names.isEmpty()) {
      return Map.of();
    }
    // QuestDB ignores the case of a table's name everywhere but in this comparison.
    String filter =
        names.stream()
            .map(name -> "lower(table_name) = lower(" + Ddl.literal(name) + ")")
            .collect(joining(" OR ", " WHERE ", ""));
    Set<String> wanted = names.stream().map(Names::key).collect(toSet());
    Map<String, Table> listed = new HashMap<>();
    for (JsonNode row : query("tables()" + (names.size() <= MAX_NAMES_IN_FILTER ? filter : ""))) {
      Table table = Table.empty(row.path("table_name").asText(), kind(row), server());
      if (wanted.contains(table.key())) {
        listed.put(
            table.key(),
            table
                .withId(row.path("id").asLong())
                .withTtl(
                    Ttl.parse(row.path("ttlValue").asInt() + " " + row.path("ttlUnit").asText())));
      }
    }
    for (String name : names) {
      if (Names.isHiddenTable(name) && answers("table_columns(" + Ddl.literal(name) + ")")) {
        WalState wal = walStates().get(Names.key(name));
        listed.putIfAbsent(
            Names.key(name),
            wal == null
                ? Table.empty(name, Table.Kind.NOT_WAL, server())
                : Table.empty(name, Table.Kind.WAL, server()).withId(wal.id()));
      }
    }
    return listed;
  }

  @Override
  public @Nullable String nameOf(long id) {
    List<JsonNode> rows = query("tables() WHERE id = " + id);
    return rows.isEmpty() ? null : rows.get(0).path("table_name").asText();
  }

  @Override
  public Map<String, Table> describe(Collection<Table> listed) {
    Map<String, Table> described = new HashMap<>();
    List<Table> rest = List.copyOf(listed);
    while (!rest.isEmpty()) {
      StringBuilder union = new StringBuilder();
      int count = 0;
      for (int length = 0;
          count < Math.min(rest.size(), MAX_TABLES_IN_UNION) && length < Ddl.MAX_ENCODED_LENGTH;
          count++) {
        String part =
            "SELECT "
                + count
                + " t, * FROM table_columns("
                + Ddl.literal(rest.get(count).name())
                + ")";
        union.append(count == 0 ? "" : " UNION ALL ").append(part);
        length += SqlClient.encode(" UNION ALL " + part).length();
      }
      Map<Integer, List<JsonNode>> rows =
          query(union.toString()).stream().collect(groupingBy(row -> row.path("t").asInt()));
      for (int i = 0; i < count; i++) {
        described.put(rest.get(i).key(), describe(rest.get(i), rows.getOrDefault(i, List.of())));
      }
      rest = rest.subList(count, rest.size());
    }
    return described;
  }

  private static Table describe(Table listed, List<JsonNode> rows) {
    Map<String, Column> columns = new LinkedHashMap<>();
    Set<String> keys = new HashSet<>();
    String timeColumn = "";
    for (JsonNode row : rows) {
      Column column = column(row.path("column"), row.path("type"));
      columns.put(column.key(), column);
      if (row.path("designated").asBoolean()) {
        timeColumn = column.key();
      }
      if (row.path("upsertKey").asBoolean()) {
        keys.add(column.key());
      }
    }
    return new Table(
        listed.name(),
        listed.kind(),
        listed.id(),
        columns,
        timeColumn,
        keys,
        listed.ttl(),
        listed.server());
  }

  @Override
  public Map<String, WalState> walStates() {
    Map<String, WalState> all = readWalStates();
    if (showsHiddenIds == null && all.keySet().stream().anyMatch(Names::isHiddenTable)) {
      showsHiddenIds = answers("SELECT oid FROM " + ALL_IDS + " LIMIT 0");
      return readWalStates();
    }
    return all;
  }

  private Map<String, WalState> readWalStates() {
    boolean hidden = Boolean.TRUE.equals(showsHiddenIds);
    Map<String, WalState> all = new HashMap<>();
    for (JsonNode row :
        query(
            "SELECT w.*, "
                + (hidden ? "c.oid id, " : "t.id, ")
                + countColumns()
                + "systimestamp()::LONG seen FROM wal_tables() w LEFT JOIN tables() t ON w.name ="
                + " t.table_name"
                + (hidden ? " LEFT JOIN " + ALL_IDS + " c ON w.name = c.relname" : ""))) {
      WalState wal =
          new WalState(
              row.path("name").asText(),
              row.path("id").asLong(Table.NO_ID),
              row.path("sequencerTxn").asLong(),
              row.path("writerTxn").asLong(),
              row.path("suspended").asBoolean(),
              (row.path("errorTag").asText("") + " " + row.path("errorMessage").asText("")).strip(),
              row.path("seen").asLong() / 1000,
              row.hasNonNull("wal_txn")
                  ? new WalState.Counts(
                      row.path("wal_txn").asLong(),
                      row.path("wal_tx_count").asLong(),
                      row.path("wal_pending_row_count").asLong())
                  : null);
      all.put(Names.key(wal.table()), wal);
    }
    return all;
  }

  private String countColumns() {
    if (countColumns == null) {
      countColumns =
          answers("SELECT " + COUNT_COLUMNS + "id FROM tables() LIMIT 0") ? COUNT_COLUMNS : "";
    }
    return countColumns;
  }

  /** Empty on a server that has none, or for an account that may not list them. */
  public List<MaterializedView> views() {
    try {
      return query("materialized_views()").stream()
          .map(
              row ->
                  new MaterializedView(
                      row.path("view_name").asText(),
                      row.path("base_table_name").asText(),
                      row.path("view_status").asText().equals("invalid"),
                      row.path("invalidation_reason").asText(""),
                      row.path("view_sql").asText()))
          .toList();
    } catch (SqlException refusal) {
      return List.of();
    }
  }

  /** One table at a time: the calls of wal_transactions() in one query share a cursor. */
  @Override
  public long lastAlteration(Table table) {
    return query(
            "SELECT max(sequencerTxn) txn FROM wal_transactions("
                + Ddl.literal(table.name())
                + ") WHERE walId = -1")
        .stream()
        .mapToLong(row -> row.path("txn").asLong())
        .sum();
  }

  @Override
  public long alterationsAfter(String table, long transaction) {
    return query(
            "SELECT count() alterations FROM wal_transactions("
                + Ddl.literal(table)
                + ") WHERE walId = -1 AND sequencerTxn > "
                + transaction)
        .get(0)
        .path("alterations")
        .asLong();
  }

  @Override
  public long commitTime(String table, long transaction) {
    return query(
            "SELECT timestamp::LONG micros FROM wal_transactions("
                + Ddl.literal(table)
                + ") WHERE sequencerTxn = "
                + transaction)
        .stream()
        .mapToLong(row -> row.path("micros").asLong() / 1000)
        .sum();
  }

  /** QuestDB's own answer to a query, which a server may cut short. */
  public JsonNode page(String statement) {
    return sql.page(statement);
  }

  /** The tables as queries see them, in the order of the names. */
  public List<Table> read(List<String> names) {
    return orAbsent(names, describe(list(names).values()));
  }

  /**
   * ADD COLUMN sees columns that are not applied yet. With a type that does not exist it changes
   * nothing, and its error tells whether the column is there.
   */
  @Override
  public @Nullable Column probe(Table table, Column column) {
    if (!server().canAlter(column)) {
      return column;
    }
    SqlException refusal =
        refusal(Ddl.alter(table) + " ADD COLUMN " + server().inAlter(column) + " no_such_type");
    if (refusal == null || !refusal.saysColumnExists()) {
      return null;
    }
    refusal = server().hasArrays() ? refusal(Ddl.addColumn(table, column)) : null;
    ColumnType other = refusal == null ? null : refusal.existingType();
    return other == null ? column : new Column(column.name(), other);
  }

  @Override
  public List<Column> create(TableChange change) {
    run(Ddl.create(change));
    return Ddl.firstColumns(change);
  }

  @Override
  public void addColumn(Table table, Column column) {
    run(Ddl.addColumn(table, column));
  }

  @Override
  public void changeType(Table table, Column column) {
    run(Ddl.alter(table) + " ALTER COLUMN " + server().inAlter(column) + " TYPE " + column.type());
  }

  @Override
  public void enableDedup(Table table, Collection<String> keys) {
    run(Ddl.alter(table) + " DEDUP ENABLE UPSERT KEYS(" + Names.sql(keys) + ")");
  }

  @Override
  public ServerCapabilities server() {
    if (server == null) {
      JsonNode settings = sql.settings();
      int nameLength = client.number("max_name_len").orElse(Names.DEFAULT_MAX_LENGTH);
      server =
          new ServerCapabilities(
              client.protocolVersion().orElseGet(() -> protocol(settings)),
              settings.path("cairo.max.file.name.length").asInt(nameLength),
              ttlFollowsClock());
    }
    return server;
  }

  /** An account that may not ask gets the cautious answer. */
  private boolean ttlFollowsClock() {
    try {
      return !sql.run(
              "SELECT value FROM (SHOW PARAMETERS) WHERE property_path = 'cairo.ttl.use.wall.clock'"
                  + " AND value = 'true'")
          .isEmpty();
    } catch (SqlException | ConnectException refusal) {
      return false;
    }
  }

  /** A proxy may withhold the settings, and then the types that SQL knows tell the version. */
  private int protocol(JsonNode settings) {
    JsonNode versions = settings.path("line.proto.support.versions");
    if (!versions.isEmpty()) {
      return versions.valueStream().mapToInt(JsonNode::asInt).max().orElseThrow();
    } else if (answers("SELECT 1::DECIMAL(2,0)")) {
      return 3;
    }
    return answers("SELECT ARRAY[1.0]") ? 2 : 1;
  }

  @Override
  public void failOver() {
    addresses.next();
    server = null;
    countColumns = null;
    showsHiddenIds = null;
  }

  private void run(String statement) {
    sql.run(statement);
    LOG.info("Ran {}", Text.oneLine(statement, 10_000));
  }

  /** An old server's cached plan goes on showing a dropped table in place of its successor. */
  public List<JsonNode> query(String statement) {
    return sql.run(
        server().hasDecimals() ? statement : statement + " /* " + UUID.randomUUID() + " */");
  }

  /** Runs a statement that is not a query. */
  public void execute(String statement) {
    sql.run(statement);
  }

  /**
   * A statement travels in the URL, and QuestDB or a proxy hangs up on one that is too long. So a
   * harmless query of the same length is tried.
   */
  public boolean canSend(String statement) {
    try {
      sql.run("SELECT 1" + " ".repeat(SqlClient.encode(statement).length()));
      return true;
    } catch (UnavailableException | ConnectException | SqlException e) {
      sql.run("SELECT 1");
      return false;
    }
  }

  public boolean answers(String statement) {
    return refusal(statement) == null;
  }

  private @Nullable SqlException refusal(String statement) {
    try {
      sql.run(statement);
      return null;
    } catch (SqlException refusal) {
      return refusal;
    }
  }

  private static Column column(JsonNode name, JsonNode type) {
    return new Column(name.asText(), ColumnType.parse(type.asText()));
  }

  private static Table.Kind kind(JsonNode listing) {
    if (listing.path("matView").asBoolean()
        || !listing.path("table_type").asText("T").equals("T")) {
      return Table.Kind.VIEW;
    }
    return listing.path("walEnabled").asBoolean() ? Table.Kind.WAL : Table.Kind.NOT_WAL;
  }
}
