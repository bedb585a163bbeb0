package io.questdb.kafka.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.questdb.kafka.stack.Http;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.stack.QuestDbServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;

/** A reverse proxy in front of a real QuestDB, which a test can make meddle. */
public final class Proxy implements AutoCloseable {
  /** A request on its way. The body has one character for each byte. */
  public static final class Call {
    public final HttpExchange exchange;
    public String body;

    /** If set, the proxy answers by itself. */
    public int status;

    /** The proxy's own answer. One that starts like JSON goes as JSON. */
    public String answer = "<h1>No</h1>";

    Call(HttpExchange exchange) throws IOException {
      this.exchange = exchange;
      this.body = new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1);
    }

    /** The statement, or the empty string for a request that is not SQL. */
    public String sql() {
      String query = Objects.toString(exchange.getRequestURI().getRawQuery(), "");
      return path().endsWith("/exec")
          ? URLDecoder.decode(query.replaceFirst(".*query=([^&]*).*", "$1"), UTF_8)
          : "";
    }

    public String path() {
      return exchange.getRequestURI().getPath();
    }

    public void refuseSql(int code, String error) {
      status = code;
      answer = Http.JSON.createObjectNode().put("error", error).toString();
    }

    public boolean isWrite() {
      return path().endsWith("/write");
    }
  }

  /** What the proxy does before it passes a request on. */
  public interface Rule {
    void apply(Call call) throws InterruptedException;
  }

  static {
    System.setProperty("sun.net.httpserver.nodelay", "true");
  }

  public final AtomicInteger writes = new AtomicInteger();
  public final List<String> statements = new CopyOnWriteArrayList<>();
  public volatile Rule rule = call -> {};

  /** What the proxy takes off the start of each path. */
  public volatile String prefix = "";

  private final HttpClient reader = newClient();

  /** QuestDB remembers tables by connection, so each writer gets its own to the server. */
  private final Map<InetSocketAddress, HttpClient> writers = new ConcurrentHashMap<>();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final String target;
  private final HttpServer server;

  public Proxy(QuestDb target) throws IOException {
    this(target.address(), HttpServer.create());
  }

  private Proxy(String target, HttpServer server) throws IOException {
    this.target = target;
    this.server = server;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  public static Proxy withTls(String target, SSLContext context) throws IOException {
    HttpsServer server = HttpsServer.create();
    server.setHttpsConfigurator(new HttpsConfigurator(context));
    return new Proxy(target, server);
  }

  public String address() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  /** Answers 401 to a request without this user:password. */
  public void requireLogin(String login) {
    rule =
        call ->
            call.status =
                QuestDbServer.basic(login)
                        .equals(call.exchange.getRequestHeaders().getFirst("Authorization"))
                    ? 0
                    : 401;
  }

  public String clientString() {
    return "http::addr=" + address() + ";";
  }

  private static HttpClient newClient() {
    return HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Call call = new Call(exchange);
      writes.addAndGet(call.isWrite() ? 1 : 0);
      if (!call.sql().isEmpty()) {
        statements.add(call.sql());
      }
      call.status = call.path().startsWith(prefix) ? 0 : 404;
      rule.apply(call);
      if (call.status != 0) {
        String type = call.answer.matches("(?s)[{\\[].*") ? "application/json" : "text/html";
        answer(exchange, call.status, type, call.answer.getBytes(UTF_8));
        return;
      }
      String rest = exchange.getRequestURI().toString().substring(prefix.length());
      HttpRequest.Builder request = HttpRequest.newBuilder(URI.create("http://" + target + rest));
      HttpClient client = reader;
      if (!exchange.getRequestMethod().equals("GET")) {
        request.method(
            exchange.getRequestMethod(),
            HttpRequest.BodyPublishers.ofString(call.body, ISO_8859_1));
      }
      for (String name : List.of("Content-Type", "Authorization")) {
        exchange
            .getRequestHeaders()
            .getOrDefault(name, List.of())
            .forEach(value -> request.header(name, value));
      }
      if (call.isWrite()) {
        client = writers.computeIfAbsent(exchange.getRemoteAddress(), peer -> newClient());
      }
      HttpResponse<byte[]> reply =
          client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
      String type = reply.headers().firstValue("Content-Type").orElse("text/plain");
      answer(exchange, reply.statusCode(), type, reply.body());
    } catch (InterruptedException stopping) {
      Thread.currentThread().interrupt();
    }
  }

  private static void answer(HttpExchange exchange, int status, String type, byte[] body)
      throws IOException {
    exchange.getResponseHeaders().set("Content-Type", type);
    exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
    if (body.length > 0) {
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
