package io.questdb.kafka.delivery.checkpoint;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.catalog.Ddl;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.ilp.Protocol;
import io.questdb.kafka.ilp.RowEncoder;
import io.questdb.kafka.ilp.WriteResult;
import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Partitioning;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.sql.SqlException;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.EpochUnit;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.apache.kafka.connect.errors.ConnectException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The table that {@code checkpoint.table} names. Its layout is part of the stored format. */
public final class CheckpointTable implements CheckpointStore {
  private static final Logger LOG = LoggerFactory.getLogger(CheckpointTable.class);
  private static final long MAX_APPLY_WAIT_MILLIS = 5000;
  private static final long PAUSE_AFTER_REFUSAL = SECONDS.toNanos(60);

  /** Every row has the time 0, so that DEDUP replaces it and the table never grows. */
  private static final List<Column> COLUMNS =
      Column.parseAll(
          "ts TIMESTAMP, connector SYMBOL, task INT, slot INT, sequence LONG, written_at TIMESTAMP,"
              + " offsets VARCHAR, transactions VARCHAR");

  private static final List<String> KEYS = List.of("ts", "connector", "task", "slot");

  private final String name;
  private final String connector;
  private final int task;

  private final SqlQueries queries;
  private final Protocol protocol;
  private long checkedId = Table.NO_ID;
  private long sequence;
  private long nextTry = System.nanoTime();
  private boolean explained;

  public CheckpointTable(
      SinkConfig config, String connector, int task, SqlQueries queries, Protocol protocol) {
    this.name = config.delivery().checkpointTable();

    this.connector = connector;
    this.task = task;
    this.queries = queries;
    this.protocol = protocol;
  }

  @Override
  public Optional<Transaction> save(
      List<Checkpoint.Position> positions, List<Transaction> transactions) {
    if (System.nanoTime() - nextTry < 0) {
      return Optional.empty();
    }
    try {
      WalState log = prepare();
      write(new Checkpoint(++sequence, log.seenAt(), positions, transactions));
      return log().map(after -> Transaction.between(log, after, true));
    } catch (UnavailableException outage) {
      LOG.debug("A checkpoint was not written", outage);
    } catch (SqlException | ConnectException refusal) {
      nextTry = System.nanoTime() + PAUSE_AFTER_REFUSAL;
      if (!explained) {
        explained = true;
        LOG.warn(
            "Checkpoints are not kept, so a loss in QuestDB is reported but not repaired: {}. To"
                + " keep them, let this account read and write the table that this makes: {}",
            refusal.getMessage(),
            Ddl.statements(creation()).get(0));
      }
    } finally {
      protocol.transport().disconnect();
    }
    return Optional.empty();
  }

  private WalState prepare() {
    Optional<WalState> found = log();
    if (found.isEmpty()) {
      queries.create(creation());
      found = log();
    }
    WalState log =
        found.orElseThrow(() -> new ConnectException("there is no WAL table " + Text.quote(name)));
    if (log.id() != checkedId) {
      Table table = queries.read(List.of(name)).get(0);
      if (!table.columns().values().containsAll(COLUMNS)
          || !table.dedupKeys().equals(Set.copyOf(KEYS))) {
        throw new ConnectException(
            "table "
                + Text.quote(name)
                + " has other columns or keys, so give checkpoint.table another name");
      }
      sequence =
          Math.max(
              sequence,
              read(queries, name, connector).stream()
                  .mapToLong(Checkpoint::sequence)
                  .max()
                  .orElse(0));
      checkedId = log.id();
    }
    return log;
  }

  private TableChange creation() {
    return new TableChange(
        Table.empty(name, Table.Kind.ABSENT, ServerCapabilities.LATEST),
        COLUMNS,
        "ts",
        KEYS,
        Partitioning.YEAR,
        "");
  }

  private void write(Checkpoint checkpoint) {
    RowEncoder out = protocol.encoder();
    out.clear();
    RowWriter.TableWriter row = out.table(creation().result(), COLUMNS.get(0));
    row.beginRow();
    row.column(COLUMNS.get(1)).symbol(connector);
    row.column(COLUMNS.get(2)).longValue(task);
    row.column(COLUMNS.get(3)).longValue(checkpoint.slot());
    row.column(COLUMNS.get(4)).longValue(checkpoint.sequence());
    row.column(COLUMNS.get(5)).timestamp(checkpoint.writtenAt() * 1000, EpochUnit.MICROS);
    row.column(COLUMNS.get(6))
        .string(checkpoint.positions().stream().map(String::valueOf).collect(joining(",")));
    row.column(COLUMNS.get(7)).string(Transaction.format(checkpoint.transactions()));
    row.endRow(0, EpochUnit.MICROS);
    WriteResult result = protocol.transport().send(List.of(out.copy()), () -> true);
    if (!(result instanceof WriteResult.Accepted)) {
      throw new ConnectException("QuestDB answered " + result);
    }
  }

  /**
   * Waits until the newest checkpoints are applied, since an older one means more to read again.
   */
  @Override
  public List<Checkpoint> load() {
    Optional<WalState> log = log();
    for (int waited = 0;
        waited < MAX_APPLY_WAIT_MILLIS
            && log.filter(state -> state.behind() > 0 && !state.suspended()).isPresent();
        waited += 100) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(100));
      log = log();
    }
    return log.isEmpty() ? List.of() : select(queries, name, connector);
  }

  /** The newest first. Empty if there is no such table. */
  public static List<Checkpoint> read(SqlQueries queries, String table, String connector) {
    try {
      return select(queries, table, connector);
    } catch (SqlException unusable) {
      LOG.debug("Table {} has no checkpoints to read", table, unusable);
      return List.of();
    }
  }

  private static List<Checkpoint> select(SqlQueries queries, String table, String connector) {
    return queries
        .query(
            "SELECT sequence, written_at::LONG micros, offsets, transactions FROM %s WHERE connector = %s ORDER BY written_at DESC, sequence DESC"
                .formatted(Names.sql(table), Ddl.literal(connector)))
        .stream()
        .flatMap(row -> parse(row).stream())
        .toList();
  }

  private static Optional<Checkpoint> parse(JsonNode row) {
    try {
      return Optional.of(
          new Checkpoint(
              row.path("sequence").asLong(),
              row.path("micros").asLong() / 1000,
              Pattern.compile(",")
                  .splitAsStream(row.path("offsets").asText())
                  .filter(position -> !position.isEmpty())
                  .map(Checkpoint.Position::parse)
                  .toList(),
              Transaction.parseAll(row.path("transactions").asText(""))));
    } catch (IllegalArgumentException | IndexOutOfBoundsException damaged) {
      LOG.debug("A row is no checkpoint", damaged);
      return Optional.empty();
    }
  }

  /** Notes that the losses which were found until this time, in milliseconds, are repaired. */
  public static void noteRepair(SqlQueries queries, String table, String connector, long until) {
    if (!read(queries, table, connector).isEmpty()) {
      queries.execute(
          "INSERT INTO %s (ts, connector, task, slot, sequence, written_at, offsets) VALUES (0::TIMESTAMP, %s, -1, 0, 0, %sL::TIMESTAMP, '')"
              .formatted(Names.sql(table), Ddl.literal(connector), until * 1000));
    }
  }

  private Optional<WalState> log() {
    return Optional.ofNullable(queries.walStates().get(Names.key(name)));
  }
}
