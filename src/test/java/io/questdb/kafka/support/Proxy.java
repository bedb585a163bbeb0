package io.questdb.kafka.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.questdb.kafka.stack.QuestDb;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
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

    Call(HttpExchange exchange) throws IOException {
      this.exchange = exchange;
      this.body = new String(exchange.getRequestBody().readAllBytes(), ISO_8859_1);
    }

    public boolean isWrite() {
      return exchange.getRequestURI().getPath().equals("/write");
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
  public volatile Rule rule = call -> {};

  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final QuestDb target;
  private final HttpServer server;

  public Proxy(QuestDb target) throws IOException {
    this(target, HttpServer.create());
  }

  private Proxy(QuestDb target, HttpServer server) throws IOException {
    this.target = target;
    this.server = server;
    server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::handle);
    server.setExecutor(threads);
    server.start();
  }

  public static Proxy withTls(QuestDb target, SSLContext context) throws IOException {
    HttpsServer server = HttpsServer.create();
    server.setHttpsConfigurator(new HttpsConfigurator(context));
    return new Proxy(target, server);
  }

  public String address() {
    return "127.0.0.1:" + server.getAddress().getPort();
  }

  public String clientString() {
    return "http::addr=" + address() + ";";
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Call call = new Call(exchange);
      writes.addAndGet(call.isWrite() ? 1 : 0);
      rule.apply(call);
      if (call.status != 0) {
        answer(exchange, call.status, "text/html", "<h1>No</h1>".getBytes(ISO_8859_1));
        return;
      }
      HttpRequest.Builder request =
          HttpRequest.newBuilder(
              URI.create("http://" + target.address() + exchange.getRequestURI()));
      if (call.isWrite()) {
        request.POST(HttpRequest.BodyPublishers.ofString(call.body, ISO_8859_1));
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
