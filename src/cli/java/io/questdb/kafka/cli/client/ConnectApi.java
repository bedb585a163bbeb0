package io.questdb.kafka.cli.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.config.connection.TrustedRoots;
import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that reach Connect's REST API, and its calls. */
public final class ConnectApi {
  public Duration timeout = Duration.ofSeconds(60);

  @Option(
      names = "--connect",
      paramLabel = "URL",
      description = "Connect's REST API. Default: http://localhost:8083.")
  String url = "http://localhost:8083";

  @Option(
      names = "--connect-user",
      paramLabel = "USER[:PASSWORD]",
      description =
          "Basic authentication. Without a password, the variable CONNECT_PASSWORD has it.")
  @Nullable String user;

  @Option(
      names = "--connect-cacert",
      paramLabel = "FILE",
      description = "The certificates to trust, as PEM.")
  @Nullable String certificates;

  private @Nullable HttpClient client;

  /** Connect gave no answer at all. */
  public static final class Unreachable extends CliException {
    private static final long serialVersionUID = 1;

    Unreachable(String message) {
      super(message);
    }
  }

  public record Reply(int status, JsonNode body) {
    public String message() {
      return body.path("message")
          .asText("HTTP " + status)
          .replaceFirst("(?s)\\s*You can also find.*", "");
    }
  }

  public static String path(String connector) {
    return "/connectors/" + URLEncoder.encode(connector, UTF_8).replace("+", "%20");
  }

  public JsonNode require(String method, String path, @Nullable Object body) {
    Reply reply = call(method, path, body);
    if (reply.status >= 300) {
      throw new CliException("Connect answered: " + reply.message());
    }
    return reply.body;
  }

  /** Waits out a rebalance of the workers, for up to a minute. */
  public Reply call(String method, String path, @Nullable Object body) {
    long deadline = System.nanoTime() + timeout.toNanos();
    Reply reply = send(method, path, body);
    while ((reply.status == 409 || reply.status == 500)
        && reply.message().matches("(?s).*(ebalanc|stale config).*")
        && System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(MILLISECONDS.toNanos(300));
      reply = send(method, path, body);
    }
    if (reply.status == 401 || reply.status == 403) {
      throw new CliException(
          "Connect at " + address() + " answered HTTP " + reply.status + ". Check --connect-user");
    }
    return reply;
  }

  private Reply send(String method, String path, @Nullable Object body) {
    try {
      HttpRequest.Builder request =
          HttpRequest.newBuilder(URI.create(address() + path))
              .timeout(timeout)
              .header("Content-Type", "application/json")
              .method(
                  method,
                  body == null
                      ? HttpRequest.BodyPublishers.noBody()
                      : HttpRequest.BodyPublishers.ofString(
                          Terminal.JSON.writeValueAsString(body)));
      String login =
          user != null
              ? user
              : URLDecoder.decode(
                  url.replaceFirst("^(?:\\w+://)?(?:(.*)@)?.*", "$1").replace("+", "%2B"), UTF_8);
      if (!login.isEmpty()) {
        login =
            login.contains(":")
                ? login
                : login + ":" + Objects.toString(System.getenv("CONNECT_PASSWORD"), "");
        request.header(
            "Authorization", "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)));
      }
      HttpResponse<String> response =
          client().send(request.build(), HttpResponse.BodyHandlers.ofString());
      return new Reply(
          response.statusCode(),
          Terminal.JSON.readTree(
              response.body().startsWith("{") || response.body().startsWith("[{")
                  ? response.body()
                  : "{}"));
    } catch (IllegalArgumentException e) {
      throw new CliException(
          "--connect is not a URL such as http://localhost:8083. Give a login with --connect-user");
    } catch (IOException e) {
      throw new Unreachable(
          "Connect at %s did not answer (%s). Check --connect, and for TLS --connect-cacert"
              .formatted(address(), e));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CliException("Interrupted");
    }
  }

  /** Without the credentials that the URL may hold. */
  public String address() {
    return (url.contains("://") ? url : "http://" + url)
        .replaceFirst("://.*@", "://")
        .replaceFirst("/+$", "");
  }

  private synchronized HttpClient client() {
    if (client == null) {
      HttpClient.Builder builder =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .connectTimeout(Duration.ofSeconds(10));
      client =
          (certificates == null
                  ? builder
                  : builder.sslContext(new TrustedRoots(certificates, null).context()))
              .build();
    }
    return client;
  }
}
