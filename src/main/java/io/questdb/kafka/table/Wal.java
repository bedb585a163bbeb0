package io.questdb.kafka.table;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.config.ClientString;
import io.questdb.kafka.config.Names;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The state of a table's write-ahead log.
 *
 * @param accepted the last transaction that QuestDB acknowledged
 * @param applied the last one that queries can see
 */
public record Wal(String table, long accepted, long applied, boolean suspended, String error) {
  private static final int TIMEOUT_MILLIS = 5000;

  /** Reads the state of every table, by the form of its name that ignores letter case. */
  public static Supplier<Map<String, Wal>> reader(ClientString client, Addresses addresses) {
    Sql sql = new Sql(client, addresses, TIMEOUT_MILLIS);
    return () -> readAll(sql);
  }

  public long behind() {
    return Math.max(0, accepted - applied);
  }

  static Map<String, Wal> readAll(Sql sql) {
    Map<String, Wal> all = new HashMap<>();
    for (JsonNode row : sql.query("wal_tables()")) {
      Wal wal =
          new Wal(
              row.path("name").asText(),
              row.path("sequencerTxn").asLong(),
              row.path("writerTxn").asLong(),
              row.path("suspended").asBoolean(),
              (row.path("errorTag").asText("") + " " + row.path("errorMessage").asText(""))
                  .strip());
      all.put(Names.key(wal.table), wal);
    }
    return all;
  }
}
