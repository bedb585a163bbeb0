package io.questdb.kafka.registry;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.questdb.kafka.config.RegistryConfig;
import io.questdb.kafka.config.connection.TrustedRoots;
import io.questdb.kafka.schema.UnavailableException;
import io.questdb.kafka.text.Text;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URL;
import java.security.cert.CertificateException;
import java.time.Duration;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLSocketFactory;
import org.apache.kafka.connect.errors.ConnectException;
import org.jspecify.annotations.Nullable;

/** Requests to one address of a registry. It follows no redirect, so it calls no other. */
final class RegistryHttp {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final int MAX_CONNECT_MILLIS = 5000;

  private final RegistryConfig config;
  private final String url;
  private final Duration timeout;

  private @Nullable SSLSocketFactory sockets;

  /** The body is a missing node unless it is JSON. */
  record Response(int status, JsonNode body, int size) {}

  RegistryHttp(RegistryConfig config, String url, Duration timeout) {
    this.config = config;
    this.url = url;
    this.timeout = timeout;
  }

  /** Reads at most one byte more than the limit, which the response's size then shows. */
  Response get(String path, int maxBytes) {
    long deadline = System.nanoTime() + timeout.toNanos();
    try {
      HttpURLConnection connection = open(path);
      int status = connection.getResponseCode();
      try (InputStream in =
          status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
        byte[] body = in == null ? new byte[0] : read(in, maxBytes + 1, deadline);
        return new Response(status, parse(body), body.length);
      }
    } catch (IOException e) {
      String cause = Text.oneLine(e.toString(), 300);
      if (e.getCause() instanceof CertificateException) {
        throw new ConnectException(
            "The certificate of the schema registry at %s is not trusted: %s. Check schema.registry.tls_roots."
                .formatted(url, cause));
      }
      throw outage("did not answer: " + cause);
    }
  }

  /** For a response that is no answer: an outage, or else a mistake in the config. */
  RuntimeException failure(Response response) {
    int status = response.status;
    String answered = "answered HTTP " + status;
    if (UnavailableException.isOutage(status) || status >= 500) {
      return outage(answered);
    } else if (status == 404 || status / 100 == 2) {
      // A proxy may answer so while its server is away.
      return outage(answered + ", but not as a registry. If that lasts, check schema.registry.url");
    }
    return new ConnectException(
        "The schema registry at %s %s. Check %s."
            .formatted(
                url,
                answered,
                status == 401 || status == 403
                    ? "schema.registry.username and schema.registry.password, or"
                        + " schema.registry.token, and their permission to read schemas"
                    : "schema.registry.url"));
  }

  private UnavailableException outage(String reason) {
    return UnavailableException.ofRegistry(url + " " + reason);
  }

  private HttpURLConnection open(String path) throws IOException {
    HttpURLConnection connection = (HttpURLConnection) new URL(url + path).openConnection();
    connection.setConnectTimeout((int) Math.min(timeout.toMillis(), MAX_CONNECT_MILLIS));
    connection.setReadTimeout((int) timeout.toMillis());
    connection.setInstanceFollowRedirects(false);
    connection.setRequestProperty(
        "Accept", "application/vnd.schemaregistry.v1+json, application/json");
    if (!config.authorization().isEmpty()) {
      connection.setRequestProperty("Authorization", config.authorization());
    }
    TrustedRoots roots = config.roots();
    if (roots != null && connection instanceof HttpsURLConnection https) {
      sockets = sockets != null ? sockets : roots.context().getSocketFactory();
      https.setSSLSocketFactory(sockets);
    }
    return connection;
  }

  /** A socket's timeout is for each read, and so would not end an answer that trickles. */
  private static byte[] read(InputStream in, int maxBytes, long deadline) throws IOException {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    byte[] buffer = new byte[8192];
    for (int count = 0; count >= 0 && body.size() < maxBytes; ) {
      if (System.nanoTime() - deadline > 0) {
        throw new SocketTimeoutException("the answer is too slow");
      }
      count = in.read(buffer, 0, Math.min(buffer.length, maxBytes - body.size()));
      body.write(buffer, 0, Math.max(0, count));
    }
    return body.toByteArray();
  }

  private static JsonNode parse(byte[] body) {
    try {
      return JSON.readTree(body);
    } catch (IOException notJson) {
      return MissingNode.getInstance();
    }
  }
}
