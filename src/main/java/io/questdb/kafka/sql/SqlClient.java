package io.questdb.kafka.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.config.ConnectionConfig;
import io.questdb.kafka.config.Endpoints;
import io.questdb.kafka.config.connection.Addresses;
import io.questdb.kafka.config.connection.ClientString;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URL;
import java.net.URLEncoder;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.HttpsURLConnection;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/**
 * SQL over QuestDB's HTTP API. It uses HttpURLConnection because Java 17's HttpClient cannot be
 * closed, and so would leave threads behind with each task.
 */
public final class SqlClient {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .build();
  private static final int MAX_CONNECT_MILLIS = 5000;

  private final ClientString client;
  private final Endpoints endpoints;
  private final Addresses addresses;
  private final int timeoutMillis;
  private @Nullable Tls tls;

  private record Response(String source, int status, JsonNode body) {
    /** Neither QuestDB's answer nor an error: a 404, or some other server's page. */
    boolean isNotSql() {
      return status == 404
          || (status == 200 && Stream.of("dataset", "ddl", "dml", "error").noneMatch(body::has));
    }
  }

  public SqlClient(ConnectionConfig connection, Addresses addresses, int timeoutMillis) {
    this.client = connection.client();
    this.endpoints = connection.endpoints();
    this.addresses = addresses;
    this.timeoutMillis = timeoutMillis;
  }

  /** QuestDB takes about 32 KB in a URL, so punctuation that is legal there stays as it is. */
  public static String encode(String statement) {
    return URLEncoder.encode(statement, UTF_8)
        .replace("%28", "(")
        .replace("%29", ")")
        .replace("%2C", ",")
        .replace("%3A", ":");
  }

  /**
   * Each row is an object, since the columns of QuestDB's catalog differ between versions. A server
   * may cut its answers short, which only the count shows.
   */
  public List<JsonNode> run(String statement) {
    List<JsonNode> rows = new ArrayList<>();
    String path = "/exec?query=" + encode(statement) + "&count=true";
    JsonNode page = exec(path);
    while (!page.path("dataset").isEmpty()) {
      for (JsonNode cells : page.path("dataset")) {
        ObjectNode row = JSON.createObjectNode();
        for (int i = 0; i < cells.size(); i++) {
          row.set(page.path("columns").path(i).path("name").asText(), cells.get(i));
        }
        rows.add(row);
      }
      long count = page.path("count").asLong();
      if (rows.size() >= count) {
        break;
      }
      page = exec(path + "&limit=" + (rows.size() + 1) + "," + count);
    }
    return rows;
  }

  public JsonNode page(String statement) {
    return exec("/exec?query=" + encode(statement));
  }

  /** Empty where a proxy does not pass {@code /settings} on. */
  public JsonNode settings() {
    JsonNode body = get("/settings").body;
    return body.has("config") ? body.path("config") : body;
  }

  private JsonNode exec(String path) {
    Response response = get(path);
    if (response.isNotSql() && takesWrites()) {
      // A proxy answers 404 to everything while its server is away, and that may just have ended.
      response = get(path);
      if (response.isNotSql()) {
        throw new ConnectException(
            answered(response)
                + " to SQL, though it takes writes. Let /exec through, or set sql.url to where it"
                + " is, such as the server's context path. With sql.url=none, no SQL is run.");
      }
    }
    int status = response.status;
    String error = error(response);
    if (status == 200 && error.isEmpty() && !response.isNotSql()) {
      return response.body;
    }
    SqlException refusal = new SqlException(error);
    // A 200 gets here if a query broke off half way.
    if (refusal.isPassing()
        || UnavailableException.isOutage(status)
        || status == 200
        || status == 404) {
      throw new UnavailableException(
          answered(response)
              + (response.isNotSql() ? ". If that lasts, check http.path and sql.url" : ""));
    } else if (status == 400 && !error.isEmpty()) {
      throw refusal;
    }
    throw permanent(response);
  }

  /** The check of an address where no SQL may be run: a write of no rows. */
  public void checkWrites() {
    Response response = writeNothing();
    if (UnavailableException.isOutage(response.status)) {
      throw new UnavailableException(answered(response));
    } else if (response.status != 204) {
      throw permanent(response);
    }
  }

  private ConnectException permanent(Response response) {
    return new ConnectException(
        "QuestDB at "
            + answered(response)
            + ". Check "
            + (response.status == 401 || response.status == 403
                ? "the credentials and their permissions, and that any proxy lets this path"
                    + " through. If it passes only /write, set sql.url=none."
                : "the address, http.path and sql.url."));
  }

  private boolean takesWrites() {
    return writeNothing().status == 204;
  }

  private Response writeNothing() {
    return request("POST", endpoints.write(addresses.current()));
  }

  private Response get(String path) {
    return request("GET", endpoints.sql(addresses.current()) + path);
  }

  private Response request(String method, String url) {
    String address = url.replaceFirst("(?s)^\\w+://([^/]*).*", "$1");
    try {
      HttpURLConnection connection = open(new URL(url));
      if (method.equals("POST")) {
        connection.setDoOutput(true);
        connection.getOutputStream().close();
      }
      int status = connection.getResponseCode();
      JsonNode body = MissingNode.getInstance();
      try (InputStream in =
          status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
        if (in != null && String.valueOf(connection.getContentType()).contains("json")) {
          body = JSON.readTree(in.readAllBytes());
        }
      }
      return new Response(address + connection.getURL().getPath(), status, body);
    } catch (IOException e) {
      String cause = Text.oneLine(client.withoutSecrets(e.toString()), 300);
      if (e.getCause() instanceof CertificateException) {
        throw new ConnectException(
            "The certificate of " + address + " is not trusted: " + cause + ". Check tls_roots.");
      }
      throw new UnavailableException(address + " did not answer: " + cause);
    }
  }

  private HttpURLConnection open(URL url) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) url.openConnection(Proxy.NO_PROXY);
    connection.setConnectTimeout(Math.min(timeoutMillis, MAX_CONNECT_MILLIS));
    connection.setReadTimeout(timeoutMillis);
    connection.setInstanceFollowRedirects(false);
    if (connection instanceof HttpsURLConnection https) {
      tls = tls != null ? tls : new Tls(client);
      tls.apply(https);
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

  private String answered(Response response) {
    return (response.source + " answered HTTP " + response.status + " " + error(response)).strip();
  }

  private String error(Response response) {
    return Text.oneLine(client.withoutSecrets(response.body.path("error").asText()), 500);
  }
}
