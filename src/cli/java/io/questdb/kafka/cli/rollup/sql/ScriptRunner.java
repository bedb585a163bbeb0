package io.questdb.kafka.cli.rollup.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.questdb.kafka.catalog.Ddl;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.catalog.WalState;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.sql.SqlClient;
import io.questdb.kafka.sql.SqlException;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.Durations;
import java.time.Duration;
import java.util.Comparator;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Runs statements, and goes on only when QuestDB has carried each one out. */
public final class ScriptRunner {
  public static final Duration PATIENCE = Duration.ofHours(1);

  /** A full refresh is queued, and its view stays invalid until it starts. */
  private static final Duration REVIVAL = Duration.ofSeconds(30);

  private final SqlQueries queries;
  private final Terminal terminal;
  private final Duration patience;

  public ScriptRunner(SqlQueries queries, Terminal terminal, Duration patience) {
    this.queries = queries;
    this.terminal = terminal;
    this.patience = patience;
  }

  public void run(Step step) throws InterruptedException {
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
      if (!awaitRefreshed(step.awaited(), REVIVAL)) {
        throw new CliException(
            "View %s is invalid: %s. Nothing is lost. Remove the cause, and run this again"
                .formatted(
                    Text.quote(step.awaited()),
                    state(step.awaited()).path("invalidation_reason").asText()));
      }
      awaitApplied(step.awaited());
    }
  }

  public static void requireSendable(SqlQueries queries, Stream<String> statements) {
    String longest =
        statements.max(Comparator.comparingInt(sql -> SqlClient.encode(sql).length())).orElse("");
    if (!queries.canSend(longest)) {
      throw new CliException(
          ("The table is too wide: a statement has %s bytes, more than QuestDB or a proxy before it"
                  + " takes in a URL. Nothing was changed. Choose fewer columns with --columns, or"
                  + " raise QuestDB's http.request.header.buffer.size")
              .formatted(SqlClient.encode(longest).length()));
    }
  }

  /** Until the view has what its base had when this was called, or is invalid. */
  public void awaitView(String view) throws InterruptedException {
    if (awaitRefreshed(view, Duration.ZERO)) {
      awaitApplied(view);
    }
  }

  public void awaitApplied(String table) throws InterruptedException {
    WalState first = queries.walStates().get(Names.key(table));
    if (first == null || first.behind() == 0) {
      return;
    }
    await(
        table,
        () -> {
          WalState now = queries.walStates().get(Names.key(table));
          if (now != null && now.suspended()) {
            throw new CliException(
                "%s is suspended: %s. Fix that, then run: ALTER TABLE %s RESUME WAL"
                    .formatted(Text.quote(table), now.error(), Names.sql(table)));
          }
          return now == null || now.applied() >= first.accepted();
        });
  }

  /** False if the view is still invalid after the grace. */
  private boolean awaitRefreshed(String view, Duration grace) throws InterruptedException {
    JsonNode first = state(view);
    if (first.isMissingNode()) {
      return true;
    }
    long start = System.nanoTime();
    await(
        view,
        () -> {
          JsonNode now = state(view);
          return isInvalid(now)
              ? System.nanoTime() - start >= grace.toNanos()
              : now.isMissingNode()
                  || Math.max(0, now.path("refresh_base_table_txn").asLong())
                      >= first.path("base_table_txn").asLong();
        });
    return !isInvalid(state(view));
  }

  private static boolean isInvalid(JsonNode state) {
    return state.path("view_status").asText().equals("invalid");
  }

  private JsonNode state(String view) {
    return queries
        .query("materialized_views() WHERE lower(view_name) = lower(" + Ddl.literal(view) + ")")
        .stream()
        .findFirst()
        .orElse(MissingNode.getInstance());
  }

  private void await(String name, BooleanSupplier done) throws InterruptedException {
    long start = System.nanoTime();
    while (!done.getAsBoolean()) {
      if (System.nanoTime() - start > patience.toNanos()) {
        throw new CliException(
            "%s is not up to date after %s. Run this again when QuestDB has caught up"
                .formatted(Text.quote(name), Durations.format(patience)));
      }
      terminal.progress(() -> "Waiting for QuestDB to bring " + name + " up to date");
      Thread.sleep(25);
    }
    terminal.endProgress();
  }
}
