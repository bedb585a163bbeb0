package io.questdb.kafka.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.config.ClientString;
import io.questdb.kafka.config.Text;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URL;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.net.ssl.HttpsURLConnection;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * SQL over QuestDB's HTTP API. It uses HttpURLConnection because Java 17's HttpClient cannot be
 * closed, and so would leave threads behind with each task.
 */
final class Sql {
  private static final ObjectMapper JSON =
      JsonMapper.builder().enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS).build();
  private static final int MAX_CONNECT_MILLIS = 5000;

  private final ClientString client;
  private final Addresses addresses;
  private final int timeoutMillis;
  private final @Nullable Tls tls;

  Sql(ClientString client, Addresses addresses, int timeoutMillis) {
    this.client = client;
    this.addresses = addresses;
    this.timeoutMillis = timeoutMillis;
    this.tls = client.isTls() ? new Tls(client) : null;
  }

  static String encode(String statement) {
    return URLEncoder.encode(statement, UTF_8);
  }

  /** Each row is an object, since the columns of QuestDB's catalog differ between versions. */
  List<JsonNode> run(String statement) throws SqlException {
    Reply reply = get("/exec?query=" + encode(statement));
    if (reply.status == 400 && reply.body.has("error")) {
      throw new SqlException(Text.oneLine(reply.body.path("error").asText(), 500));
    }
    if (reply.status != 200
        || reply.body.has("error")
        || !(reply.body.has("dataset") || reply.body.has("ddl"))) {
      throw unavailable(reply);
    }
    List<JsonNode> rows = new ArrayList<>();
    for (JsonNode cells : reply.body.path("dataset")) {
      ObjectNode row = JSON.createObjectNode();
      for (int i = 0; i < cells.size(); i++) {
        row.set(reply.body.path("columns").path(i).path("name").asText(), cells.get(i));
      }
      rows.add(row);
    }
    return rows;
  }

  /** For a statement that is known to be valid, so that a refusal is a passing state. */
  List<JsonNode> query(String statement) {
    try {
      return run(statement);
    } catch (SqlException e) {
      throw new UnavailableException(addresses.current() + " answered " + e.getMessage());
    }
  }

  /** Empty where a proxy does not pass {@code /settings} on. */
  JsonNode settings() {
    Reply reply = get("/settings");
    if (reply.status != 200 && reply.status != 404) {
      throw unavailable(reply);
    }
    return reply.body.has("config") ? reply.body.path("config") : reply.body;
  }

  private Reply get(String path) {
    String address = addresses.current();
    try {
      HttpURLConnection connection = open(address, path);
      int status = connection.getResponseCode();
      JsonNode body = MissingNode.getInstance();
      try (InputStream in =
          status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
        if (in != null && String.valueOf(connection.getContentType()).contains("json")) {
          body = JSON.readTree(in.readAllBytes());
        }
      }
      if (status == 401 || status == 403) {
        throw new ConnectException(
            "QuestDB at "
                + address
                + " refused the credentials (HTTP "
                + status
                + "). Check username and password, or token, in client.conf.string.");
      }
      return new Reply(status, body);
    } catch (IOException e) {
      throw new UnavailableException(
          address + " did not answer: " + Text.oneLine(client.withoutSecrets(e.toString()), 300));
    }
  }

  private HttpURLConnection open(String address, String path) throws IOException {
    URL url = new URL((tls == null ? "http://" : "https://") + address + path);
    HttpURLConnection connection = (HttpURLConnection) url.openConnection(Proxy.NO_PROXY);
    connection.setConnectTimeout(Math.min(timeoutMillis, MAX_CONNECT_MILLIS));
    connection.setReadTimeout(timeoutMillis);
    connection.setInstanceFollowRedirects(false);
    if (tls != null) {
      tls.apply((HttpsURLConnection) connection);
    }
    if (client.get("username") != null) {
      byte[] login = (client.get("username") + ":" + client.get("password")).getBytes(UTF_8);
      connection.setRequestProperty(
          "Authorization", "Basic " + Base64.getEncoder().encodeToString(login));
    } else if (client.get("token") != null) {
      connection.setRequestProperty("Authorization", "Bearer " + client.get("token"));
    }
    return connection;
  }

  private UnavailableException unavailable(Reply reply) {
    String error = Text.oneLine(client.withoutSecrets(reply.body.path("error").asText()), 300);
    return new UnavailableException(
        (addresses.current() + " answered HTTP " + reply.status + " " + error).strip());
  }

  private record Reply(int status, JsonNode body) {}
}
