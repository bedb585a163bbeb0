package io.questdb.kafka.cli.rebuild.swap;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.sql.SqlException;
import io.questdb.kafka.text.Text;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.connect.errors.ConnectException;

/**
 * The names that a rebuild uses, which tell a later run how far it came. The new table has the old
 * one's id in its name. An empty marker stands from before the first rename until all is done.
 */
public final class Swap {
  private static final String MARKER = "_swap";

  public final String staging;

  /** Set just before the first rename, whose answer may never come. */
  public volatile boolean mayHaveBegun;

  private final SqlQueries queries;
  private final String table;
  private final long oldId;

  private Swap(SqlQueries queries, String table, long oldId, String staging) {
    this.queries = queries;
    this.table = table;
    this.oldId = oldId;
    this.staging = staging;
  }

  /** The request is a hash of all that decides the new rows. */
  public static Swap of(SqlQueries queries, Table old, int request) {
    String staging =
        "%s_rebuild_%s_%s%04x"
            .formatted(
                old.name(), old.id(), tag(request), ThreadLocalRandom.current().nextInt(1 << 16));
    if (!Names.fits(staging + MARKER, old.server().maxNameLength())) {
      throw new CliException("The table's name is too long to build another beside it");
    }
    return new Swap(queries, old.name(), old.id(), staging);
  }

  /** Those of earlier runs that did not end. */
  public static List<Swap> unfinished(SqlQueries queries, String table) {
    Pattern pattern =
        Pattern.compile(
            "((" + Pattern.quote(table) + ")_rebuild_(\\d{1,18})_\\p{XDigit}{8})(" + MARKER + ")?",
            Pattern.CASE_INSENSITIVE);
    Map<String, Swap> found = new TreeMap<>();
    for (JsonNode row : queries.query("SELECT table_name FROM tables()")) {
      Matcher name = pattern.matcher(row.path("table_name").asText());
      if (name.matches()) {
        found.put(
            name.group(1),
            new Swap(queries, name.group(2), Long.parseLong(name.group(3)), name.group(1)));
      }
    }
    return List.copyOf(found.values());
  }

  private static String tag(int request) {
    return "%04x".formatted((request ^ (request >>> 16)) & 0xffff);
  }

  public boolean isFor(int request) {
    return staging.startsWith(tag(request), staging.length() - 8);
  }

  /** Whether the old table has given up its name. */
  public boolean hasBegun() {
    return exists(staging + MARKER) && !oldName().equalsIgnoreCase(table);
  }

  /** Empty if it has been dropped. */
  public String oldName() {
    return queries.query("SELECT table_name FROM tables() WHERE id = " + oldId).stream()
        .map(row -> row.path("table_name").asText())
        .findAny()
        .orElse("");
  }

  public String freeOldName() {
    return IntStream.iterate(1, number -> number + 1)
        .mapToObj(number -> table + "_old_" + number)
        .filter(name -> !exists(name))
        .findFirst()
        .orElseThrow();
  }

  /** Returns how long the name had no table, at most. */
  public Duration run() {
    queries.execute("CREATE TABLE " + Names.sql(staging + MARKER) + " (unused BOOLEAN)");
    String kept = freeOldName();
    if (!oldName().equalsIgnoreCase(table) || !exists(staging)) {
      throw new CliException(
          "Table "
              + Text.quote(table)
              + " or its successor was replaced meanwhile, as by another rebuild. Nothing was"
              + " swapped");
    }
    long start = System.nanoTime();
    mayHaveBegun = true;
    try {
      rename(table, kept);
    } catch (SqlException | ConnectException refusal) {
      mayHaveBegun = false;
      throw refusal;
    }
    rename(staging, table);
    return Duration.ofNanos(System.nanoTime() - start);
  }

  /** For one that has begun. */
  public void complete() {
    if (!exists(staging)) {
      return;
    } else if (exists(table)) {
      throw new CliException(
          "A rebuild was interrupted, and something has created table %s since. Stop the connector, rename that table to a name of your choice, rename %s to %s, and run this again"
              .formatted(Text.quote(table), Text.quote(oldName()), Text.quote(table)));
    }
    rename(staging, table);
  }

  /** Drops what is left under the provisional names. The marker goes last. */
  public void cleanUp() {
    queries.execute("DROP TABLE IF EXISTS " + Names.sql(staging));
    queries.execute("DROP TABLE IF EXISTS " + Names.sql(staging + MARKER));
  }

  private void rename(String from, String to) {
    queries.execute("RENAME TABLE " + Names.sql(from) + " TO " + Names.sql(to));
  }

  private boolean exists(String name) {
    return !queries.list(List.of(name)).isEmpty();
  }
}
