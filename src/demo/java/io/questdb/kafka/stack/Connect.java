package io.questdb.kafka.stack;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A client of a worker's REST API. */
public record Connect(String url) {
  /** The body of a POST, as in connector-configs. */
  public record Connector(String name, Map<String, String> config) {
    public static Connector read(Path file) throws IOException {
      JsonNode body = Http.parse(Files.readString(file));
      return new Connector(
          body.get("name").asText(),
          Http.JSON.convertValue(body.get("config"), new TypeReference<Map<String, String>>() {}));
    }
  }

  /** Waits out a rebalance of the workers. */
  public Http.Reply call(String method, String path, Object body) {
    Http.Reply reply = Http.send(method, url + path, body);
    for (int i = 0; i < 100 && isRebalancing(reply); i++) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(300));
      reply = Http.send(method, url + path, body);
    }
    return reply;
  }

  public void create(Connector connector) {
    require("POST", "/connectors", Map.of("name", connector.name, "config", connector.config));
  }

  public boolean has(String name) {
    return call("GET", "/connectors/" + name, null).status() == 200;
  }

  public void delete(String name) {
    require("DELETE", "/connectors/" + name, null);
  }

  /** Reads the connector's topics again from their start. */
  public void replay(String name) {
    require("PUT", "/connectors/" + name + "/stop", null);
    String offsets = "/connectors/" + name + "/offsets";
    // The tasks take a moment to leave their consumer group.
    for (int i = 0; i < 100 && call("DELETE", offsets, null).status() != 200; i++) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(300));
    }
    require("DELETE", offsets, null);
    require("PUT", "/connectors/" + name + "/resume", null);
  }

  /** The traces of the connector and its tasks, which are empty unless they failed. */
  public String failure(String name) {
    return String.join("\n", status(name).findValuesAsText("trace"));
  }

  public void require(String method, String path, Object body) {
    Http.Reply reply = call(method, path, body);
    if (reply.status() >= 300) {
      throw new IllegalStateException(method + " " + path + ": " + reply.text());
    }
  }

  private JsonNode status(String name) {
    return call("GET", "/connectors/" + name + "/status", null).json();
  }

  private static boolean isRebalancing(Http.Reply reply) {
    return (reply.status() == 409 || reply.status() == 500) && reply.text().contains("ebalanc");
  }
}
