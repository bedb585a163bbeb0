package io.questdb.kafka.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.questdb.kafka.stack.Http;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLContext;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;

/** The part of Confluent's API that a reader uses, as its documentation describes it. */
public final class StandInRegistry implements AutoCloseable {
  /** What Confluent's serializers wrote and registered. The script beside it says how. */
  private static final JsonNode CONFLUENT = confluent();

  /** Answers in the registry's place. */
  public interface Fault {
    void answer(HttpExchange exchange) throws IOException, InterruptedException;
  }

  public final List<String> requests = new CopyOnWriteArrayList<>();
  public volatile Fault fault;

  /** The header that it requires, if any. */
  public volatile String authorization;

  /** False for a registry that ignores {@code format=serialized}. */
  public volatile boolean hasDescriptors = true;

  private final List<JsonNode> schemas = new CopyOnWriteArrayList<>();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final HttpServer server;

  public StandInRegistry() throws IOException {
    this(HttpServer.create());
  }

  private StandInRegistry(HttpServer server) throws IOException {
    this.server = server;
    CONFLUENT.get("schemas").forEach(schemas::add);
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  public static StandInRegistry withTls(SSLContext context) throws IOException {
    HttpsServer server = HttpsServer.create();
    server.setHttpsConfigurator(new HttpsConfigurator(context));
    return new StandInRegistry(server);
  }

  /** One of the records that Confluent's serializers wrote. */
  public static ConsumerRecord<byte[], byte[]> written(String name) {
    JsonNode written = CONFLUENT.get("records").get(name);
    ConsumerRecord<byte[], byte[]> record =
        record(
            written.has("key") ? HexFormat.of().parseHex(written.get("key").asText()) : null,
            HexFormat.of().parseHex(written.get("value").asText()));
    written
        .path("headers")
        .forEachEntry(
            (key, hex) -> record.headers().add(key, HexFormat.of().parseHex(hex.asText())));
    return record;
  }

  public static ConsumerRecord<byte[], byte[]> record(byte[] key, byte[] value) {
    return new ConsumerRecord<>(
        "t",
        0,
        0,
        Records.KAFKA_TIME,
        TimestampType.CREATE_TIME,
        -1,
        -1,
        key,
        value,
        new RecordHeaders(),
        Optional.empty());
  }

  public String url() {
    return (server instanceof HttpsServer ? "https" : "http")
        + "://127.0.0.1:"
        + server.getAddress().getPort();
  }

  /** An Avro schema, as version 1 of the subject that is its id. So are those that it refers to. */
  public ObjectNode add(int id, String schema, int... references) {
    ObjectNode added = Http.JSON.createObjectNode().put("id", id).put("schema", Avro.json(schema));
    added.put("subject", "" + id).put("version", 1);
    for (int other : references) {
      added
          .withArray("references")
          .addObject()
          .put("name", "" + other)
          .put("subject", "" + other)
          .put("version", 1);
    }
    schemas.add(added);
    return added;
  }

  public static void answer(HttpExchange exchange, int status, String body) throws IOException {
    byte[] bytes = body.getBytes(UTF_8);
    exchange.getResponseHeaders().add("Content-Type", "application/json");
    exchange.getResponseHeaders().add("Connection", "close");
    exchange.sendResponseHeaders(status, bytes.length == 0 ? -1 : bytes.length);
    exchange.getResponseBody().write(bytes);
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      requests.add(exchange.getRequestURI().toString());
      Fault now = fault;
      if (now != null) {
        now.answer(exchange);
      } else if (authorization != null
          && !authorization.equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
        exchange.getResponseHeaders().add("WWW-Authenticate", "basic realm=\"registry\"");
        answer(exchange, 401, "{\"error_code\":401,\"message\":\"Unauthorized\"}");
      } else {
        lookUp(exchange);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void lookUp(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getRawPath();
    boolean serialized = exchange.getRequestURI().toString().contains("format=serialized");
    ObjectNode schema =
        schemas.stream()
            .filter(each -> isAt(path, each))
            .findAny()
            .map(JsonNode::<ObjectNode>deepCopy)
            .orElse(null);
    if (path.equals("/schemas/types")) {
      answer(exchange, 200, "[\"AVRO\",\"PROTOBUF\",\"JSON\"]");
    } else if (schema == null) {
      int code =
          path.startsWith("/schemas/ids/") ? 40403 : path.startsWith("/subjects/") ? 40401 : 404;
      answer(exchange, 404, "{\"error_code\":" + code + ",\"message\":\"Not found\"}");
    } else if (!schema.path("schemaType").asText().equals("PROTOBUF")) {
      answer(exchange, serialized ? 501 : 200, serialized ? "" : schema.toString());
    } else {
      if (!serialized || !hasDescriptors) {
        schema.put("schema", "syntax = \"proto3\";");
      }
      answer(exchange, 200, schema.toString());
    }
  }

  private static boolean isAt(String path, JsonNode schema) {
    String[] parts = path.split("/", -1);
    return path.equals("/schemas/ids/" + schema.get("id"))
        || path.equals("/schemas/guids/" + schema.path("guid").asText())
        || (path.matches("/subjects/[^/]+/versions/" + schema.get("version"))
            && URLDecoder.decode(parts[2], UTF_8).equals(schema.get("subject").asText()));
  }

  private static JsonNode confluent() {
    try {
      return Http.JSON.readTree(
          StandInRegistry.class.getResourceAsStream("/registry/confluent.json"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
