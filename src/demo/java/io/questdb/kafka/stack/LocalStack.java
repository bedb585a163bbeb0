package io.questdb.kafka.stack;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The stack as three local processes on loopback. */
public record LocalStack(
    Broker broker, Worker worker, QuestDbServer server, Kafka kafka, String metricsUrl)
    implements Stack {

  /** The ports that users meet. */
  public record Ports(int kafka, int connect, int questdb) {
    public static Ports free() {
      return new Ports(Child.freePort(), Child.freePort(), Child.freePort());
    }
  }

  public static LocalStack start(
      String name, Ports ports, Map<String, String> workerSettings, Consumer<String> progress)
      throws IOException, InterruptedException {
    progress.accept("Fetching and starting QuestDB " + Jars.questdbVersion());
    QuestDbServer server =
        QuestDbServer.launch(
            Child.folder(name + "/questdb"), ports.questdb, QuestDbServer.SMALL_FILES);
    progress.accept("Fetching and starting Kafka " + Jars.kafkaVersion());
    Broker broker = Broker.start(Child.folder(name + "/kafka"), ports.kafka);
    progress.accept("Starting Kafka Connect with the plugin");
    String metrics = "127.0.0.1:" + Child.freePort();
    Path rules = Path.of("docs/prometheus/jmx-exporter.yml").toAbsolutePath();
    List<String> jvm = List.of("-javaagent:" + Jars.jmxExporter() + "=" + metrics + ":" + rules);
    Worker worker =
        Worker.launch(Child.folder(name + "/connect"), broker, ports.connect, workerSettings, jvm);
    return new LocalStack(
        broker,
        worker.ready(),
        server.ready(),
        new Kafka(broker.address()),
        "http://" + metrics + "/metrics");
  }

  @Override
  public Connect connect() {
    return worker.api();
  }

  @Override
  public QuestDb questdb() {
    return server.sql();
  }

  @Override
  public Map<String, String> addressed(Map<String, String> config) {
    String address = questdb().address();
    Map<String, String> local = new LinkedHashMap<>(config);
    local.computeIfPresent(
        "client.conf.string", (k, text) -> text.replace("questdb:9000", address));
    if (local.computeIfPresent("host", (k, host) -> host.replace("questdb", "127.0.0.1")) != null) {
      local.put("http.port", address.substring(address.indexOf(':') + 1));
    }
    return local;
  }

  @Override
  public String workerLog() {
    return worker.process().log();
  }

  @Override
  public void close() {
    kafka.close();
    worker.close();
    broker.close();
    server.close();
  }
}
