package io.questdb.kafka.cli.rollup;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.catalog.Ddl;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.sql.SqlClient;
import io.questdb.kafka.sql.SqlException;
import io.questdb.kafka.text.Text;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Runs steps in order, and goes on only when QuestDB has carried each one out. */
final class ScriptRunner {
  private static final Duration PATIENCE = Duration.ofHours(1);

  /** A full refresh is queued, and its view stays invalid until it starts. */
  private static final Duration REVIVAL = Duration.ofSeconds(30);

  private final SqlQueries queries;
  private final Terminal terminal;

  ScriptRunner(SqlQueries queries, Terminal terminal) {
    this.queries = queries;
    this.terminal = terminal;
  }

  void run(List<Step> steps) throws InterruptedException {
    requireSendable(steps);
    for (Step step : steps) {
      if (!step.sql().isEmpty()) {
        try {
          queries.execute(step.sql());
        } catch (SqlException e) {
          throw new CliException(
              "QuestDB refused %s: %s. Nothing is lost, and the command can be run again"
                  .formatted(Text.oneLine(step.sql(), 80), e.getMessage()));
        }
      }
      if (!step.awaited().isEmpty()) {
        awaitRefreshed(step.awaited());
        awaitApplied(step.awaited());
      }
    }
    terminal.endProgress();
  }

  private void requireSendable(List<Step> steps) {
    String longest =
        steps.stream()
            .map(Step::sql)
            .max(Comparator.comparingInt(sql -> SqlClient.encode(sql).length()))
            .orElse("");
    if (!queries.canSend(longest)) {
      throw new CliException(
          ("The table is too wide: a statement has %s bytes, more than QuestDB or a proxy before it"
                  + " takes in a URL. Nothing was changed. Choose fewer columns with --columns, or"
                  + " raise QuestDB's http.request.header.buffer.size")
              .formatted(SqlClient.encode(longest).length()));
    }
  }

  void awaitApplied(String table) throws InterruptedException {
    WalState first = queries.walStates().get(Names.key(table));
    await(
        table,
        () -> {
          WalState now = queries.walStates().get(Names.key(table));
          if (now != null && now.suspended()) {
            throw new CliException(
                Text.quote(table)
                    + " is suspended: "
                    + now.error()
                    + ". Fix that, then run: ALTER TABLE "
                    + Names.sql(table)
                    + " RESUME WAL");
          }
          return first == null || now == null || now.applied() >= first.accepted();
        });
  }

  private void awaitRefreshed(String view) throws InterruptedException {
    String query = "materialized_views() WHERE lower(view_name) = lower(" + Ddl.literal(view) + ")";
    long start = System.nanoTime();
    for (JsonNode first : queries.query(query)) {
      await(
          view,
          () ->
              queries.query(query).stream()
                  .allMatch(
                      now -> {
                        String status = now.path("view_status").asText();
                        if (status.equals("invalid")
                            && System.nanoTime() - start > REVIVAL.toNanos()) {
                          throw new CliException(
                              "View "
                                  + Text.quote(view)
                                  + " is invalid: "
                                  + now.path("invalidation_reason").asText()
                                  + ". Nothing is lost. Remove the cause, and run this again");
                        }
                        return !status.equals("invalid")
                            && Math.max(0, now.path("refresh_base_table_txn").asLong())
                                >= first.path("base_table_txn").asLong();
                      }));
    }
  }

  private void await(String name, BooleanSupplier done) throws InterruptedException {
    long start = System.nanoTime();
    while (!done.getAsBoolean()) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw new CliException(
            Text.quote(name) + " is not up to date after an hour. Run this again to go on");
      }
      terminal.progress(() -> "Waiting for QuestDB to bring " + name + " up to date");
      Thread.sleep(25);
    }
  }
}
