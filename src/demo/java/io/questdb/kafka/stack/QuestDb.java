package io.questdb.kafka.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A client of QuestDB's SQL. */
public final class QuestDb {
  private final String address;
  private final String[] headers;

  public QuestDb(String address, String... headers) {
    this.address = address;
    this.headers = headers;
  }

  public String address() {
    return address;
  }

  public String clientString() {
    return "http::addr=" + address + ";";
  }

  public List<ObjectNode> sql(String statement) {
    JsonNode reply = exec(statement);
    if (reply.has("error")) {
      throw new IllegalStateException(statement + ": " + reply.get("error").asText());
    }
    List<ObjectNode> rows = new ArrayList<>();
    for (JsonNode cells : reply.path("dataset")) {
      ObjectNode row = Http.JSON.createObjectNode();
      for (int i = 0; i < cells.size(); i++) {
        row.set(reply.path("columns").path(i).path("name").asText(), cells.get(i));
      }
      rows.add(row);
    }
    return rows;
  }

  /** The first column, as text. */
  public List<String> column(String query) {
    return sql(query).stream().map(row -> row.elements().next().asText()).toList();
  }

  /** Zero for a missing table. */
  public long count(String table) {
    return exec("SELECT count() FROM \"" + table + "\"").path("dataset").path(0).path(0).asLong();
  }

  public boolean has(String table) {
    return column("SELECT table_name FROM tables()").contains(table);
  }

  public Map<String, String> types(String table) {
    Map<String, String> types = new LinkedHashMap<>();
    for (JsonNode row : sql("table_columns('" + table + "')")) {
      types.put(row.get("column").asText(), row.get("type").asText());
    }
    return types;
  }

  public List<String> dedupKeys(String table) {
    return column("SELECT \"column\" FROM table_columns('" + table + "') WHERE upsertKey");
  }

  /** Waits until every acknowledged row can be queried. */
  public void awaitApplied() {
    await()
        .atMost(Duration.ofMinutes(3))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(10))
        .until(
            () -> sql("wal_tables() WHERE writerTxn < sequencerTxn AND NOT suspended").isEmpty());
  }

  private JsonNode exec(String statement) {
    String url = "http://" + address + "/exec?query=" + URLEncoder.encode(statement, UTF_8);
    return Http.send("GET", url, null, headers).json();
  }
}
