package io.questdb.kafka.cli.status;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.catalog.MaterializedView;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.cli.client.Connector;
import io.questdb.kafka.cli.client.ConnectorTables;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.delivery.checkpoint.Audit;
import io.questdb.kafka.delivery.checkpoint.Checkpoint;
import io.questdb.kafka.delivery.checkpoint.CheckpointTable;
import io.questdb.kafka.delivery.checkpoint.Claim;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.sql.SqlException;
import io.questdb.kafka.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** What QuestDB says of the connector's tables, their views and its checkpoints. */
final class QuestDbCheck {
  private static final int MAX_SHOWN_TABLES = 6;
  private static final int BUCKETS = 30;
  private static final long BUCKET_SECONDS = 120;

  private final Connector connector;
  private final SqlQueries queries;
  private final Status status;
  private final String name;
  private List<WalState> logs = List.of();
  private long repairedAt;

  QuestDbCheck(Connector connector, Status status, String name, Duration timeout) {
    this.connector = connector;
    this.queries = connector.queries(timeout);
    this.status = status;
    this.name = name;
  }

  void tables(@Nullable String only) {
    List<Checkpoint> checkpoints = checkpoints();
    logs =
        ConnectorTables.of(connector, queries, checkpoints).stream()
            .filter(log -> only == null || only.equalsIgnoreCase(log.table()))
            .toList();
    List<MaterializedView> all = queries.views();
    for (WalState log : logs) {
      if (log.suspended()) {
        status.problem(
            "table-suspended",
            "Table %s is suspended, with %s kept but not visible. QuestDB's reason: %s"
                .formatted(
                    Text.quote(log.table()),
                    Terminal.count(log.behind(), "transaction"),
                    log.error().isEmpty() ? "none given" : log.error()),
            "Fix that, then run in QuestDB: ALTER TABLE " + Names.sql(log.table()) + " RESUME WAL");
      }
      MaterializedView.on(log.table(), all).stream()
          .filter(MaterializedView::invalid)
          .findFirst()
          .ifPresent(
              view ->
                  status.problem(
                      "view-invalid",
                      "View " + Text.quote(view.name()) + " gets no new rows: " + view.reason(),
                      "questdb-kafka-sink rollups "
                          + name
                          + " --table "
                          + Text.shellWord(log.table())
                          + " --repair"));
    }
    List<WalState> shown =
        logs.stream()
            .sorted(
                Comparator.comparing((WalState log) -> -log.behind())
                    .thenComparing(WalState::table))
            .limit(MAX_SHOWN_TABLES)
            .toList();
    status.otherTables = logs.size() - shown.size();
    List<Table> tables = queries.read(shown.stream().map(WalState::table).toList());
    for (int i = 0; i < tables.size(); i++) {
      describe(tables.get(i), shown.get(i), MaterializedView.on(tables.get(i).name(), all));
    }
  }

  private List<Checkpoint> checkpoints() {
    String table = connector.config().delivery().checkpointTable();
    List<Checkpoint> all = CheckpointTable.read(queries, table, connector.name());
    repairedAt = Checkpoint.lastRepair(all);
    status.checkpoint =
        all.stream()
            .filter(row -> !row.positions().isEmpty())
            .findFirst()
            .map(
                newest ->
                    Status.ago((System.currentTimeMillis() - newest.writtenAt()) / 1000) + " ago")
            .orElse(table.isEmpty() ? "off" : "none");
    return all;
  }

  private void describe(Table table, WalState log, List<MaterializedView> views) {
    Column time = table.columns().get(table.timeColumn());
    if (time == null) {
      return;
    }
    String column = Names.sql(time.name());
    String from = " FROM " + Names.sql(table.name());
    String newest =
        queries.query("SELECT " + column + " newest" + from + " LIMIT -1").stream()
            .map(row -> row.get("newest").asText())
            .findAny()
            .orElse("");
    Long[] rows = new Long[newest.isEmpty() ? 0 : BUCKETS];
    Arrays.fill(rows, 0L);
    if (!newest.isEmpty()) {
      long first =
          (Math.min(Instant.parse(newest).getEpochSecond(), Instant.now().getEpochSecond())
                      / BUCKET_SECONDS
                  - BUCKETS
                  + 1)
              * BUCKET_SECONDS;
      for (JsonNode row :
          queries.query(
              "SELECT %s start, count() n%s WHERE %s >= '%s' SAMPLE BY 2m LIMIT %s"
                  .formatted(
                      column, from, column, Instant.ofEpochSecond(Math.max(0, first)), BUCKETS))) {
        long bucket =
            (Instant.parse(row.get("start").asText()).getEpochSecond() - first) / BUCKET_SECONDS;
        rows[(int) Math.min(bucket, BUCKETS - 1)] += row.get("n").asLong();
      }
    }
    status.tables.add(
        new Status.TableState(
            table.name(),
            newest,
            List.of(rows),
            log.behind(),
            log.suspended(),
            views.size(),
            (int) views.stream().filter(MaterializedView::invalid).count()));
  }

  void losses(Map<TopicPartition, Claim> claims) {
    boolean isLost = audit(claims);
    long gapAt = claims.values().stream().mapToLong(Claim::gapAt).max().orElse(0);
    String verify = "questdb-kafka-sink verify " + name + " --repair";
    if (isLost) {
      status.problem(
          "data-lost",
          "QuestDB no longer has rows that it acknowledged, as after a restore",
          "A running task reads them again by itself. If this stays, run: " + verify);
    } else if (gapAt > repairedAt) {
      status.problem(
          "data-lost",
          "At "
              + Instant.ofEpochSecond(gapAt / 1000)
              + " a task found that QuestDB had lost rows, and could not read them all again",
          verify);
    }
  }

  /** Returns whether rows are lost now. It reports an audit that fails, here or in a task. */
  private boolean audit(Map<TopicPartition, Claim> claims) {
    String grants =
        "The account must be allowed to SELECT from the connector's tables, the checkpoint table"
            + " and wal_transactions()";
    try {
      boolean isLost = Audit.findsLoss(queries, claims);
      claims.values().stream()
          .mapToLong(Claim::auditFailingSince)
          .filter(since -> since > 0)
          .min()
          .ifPresent(
              since ->
                  status.problem(
                      "audit-failing",
                      "Since "
                          + Instant.ofEpochSecond(since / 1000)
                          + " a task cannot check that QuestDB still has its rows",
                      "The worker's log has QuestDB's reason. " + grants));
      return isLost;
    } catch (SqlException refusal) {
      status.problem(
          "audit-failing",
          "QuestDB does not show whether it still has the rows: " + refusal.getMessage(),
          grants);
      return false;
    }
  }

  /** Whether any of the tables has had a transaction lately. */
  boolean isWritten() {
    return logs.stream()
        .anyMatch(
            log ->
                log.seenAt() - queries.commitTime(log.table(), log.accepted())
                    < 1000 * KafkaCheck.STALE_SECONDS);
  }
}
