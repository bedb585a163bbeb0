package io.questdb.kafka.cli.table;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.schema.Names;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A lease in the form of an empty table, whose name says when it was taken. A command creates its
 * own and then looks for others, so of two that meet, at least one sees the other and steps back.
 */
final class LeaseTable implements Tables.Lease {
  private static final String PREFIX = "kafka_sink_lease_";
  private static final Pattern NAME = Pattern.compile(PREFIX + "(\\d{1,18})_\\p{XDigit}+");

  /**
   * After this, the holder is taken to be dead. Its last request has had the second half to end.
   */
  private static final Duration TERM = Duration.ofSeconds(90);

  private static final Duration PATIENCE = Duration.ofMinutes(4);

  private final SqlQueries queries;
  private final long takenAt = System.nanoTime();
  private final long serverMillis;
  private final String name;

  private LeaseTable(SqlQueries queries) {
    this.queries = queries;
    serverMillis =
        queries.query("SELECT systimestamp()::LONG micros").get(0).path("micros").asLong() / 1000;
    name = PREFIX + serverMillis + "_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
  }

  static LeaseTable take(SqlQueries queries, Terminal terminal) {
    for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE.toNanos(); ) {
      LeaseTable lease = new LeaseTable(queries);
      if (lease.isAlone()) {
        queries.execute("CREATE TABLE " + Names.sql(lease.name) + " (unused BOOLEAN)");
        if (lease.isAlone()) {
          return lease;
        }
        lease.release();
      }
      terminal.progress(
          () -> "Waiting for another command that is writing, or was killed while it wrote");
      LockSupport.parkNanos(MILLISECONDS.toNanos(ThreadLocalRandom.current().nextLong(50, 500)));
    }
    throw new CliException(
        "Another command keeps writing to this server. Run this one again when it has ended");
  }

  private boolean isAlone() {
    boolean alone = true;
    for (JsonNode row :
        queries.query("SELECT table_name FROM tables() WHERE table_name LIKE '" + PREFIX + "%'")) {
      Matcher other = NAME.matcher(row.path("table_name").asText());
      if (!other.matches() || other.group().equals(name)) {
        continue;
      }
      if (serverMillis - Long.parseLong(other.group(1)) < TERM.toMillis()) {
        alone = false;
      } else {
        drop(other.group());
      }
    }
    return alone;
  }

  @Override
  public boolean allowsWrite() {
    return System.nanoTime() - takenAt < TERM.toNanos() / 2;
  }

  @Override
  public void release() {
    drop(name);
  }

  /** One that cannot be dropped now, as while a query holds it, runs out by itself. */
  private void drop(String table) {
    queries.answers("DROP TABLE IF EXISTS " + Names.sql(table));
  }
}
