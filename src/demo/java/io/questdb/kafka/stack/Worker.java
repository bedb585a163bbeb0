package io.questdb.kafka.stack;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** A Connect worker as a local process, with the settings of the Docker image. */
public record Worker(Child process, Connect api) implements AutoCloseable {
  /** Makes a worker that was killed leave its groups soon. */
  public static final Map<String, String> QUICK =
      Map.of(
          "offset.flush.interval.ms", "300",
          "scheduled.rebalance.max.delay.ms", "0",
          "session.timeout.ms", "6000",
          "heartbeat.interval.ms", "1000",
          "consumer.session.timeout.ms", "6000",
          "consumer.heartbeat.interval.ms", "500");

  /** With a connector's properties file, the worker is standalone. */
  public static Worker launch(
      Path folder,
      Broker broker,
      int port,
      Map<String, String> overrides,
      List<String> jvmOptions,
      Path... connectors)
      throws IOException, InterruptedException {
    String url = "http://127.0.0.1:" + port;
    Properties settings = new Properties();
    try (Reader in = Files.newBufferedReader(Path.of("docker/worker.properties"))) {
      settings.load(in);
    }
    settings.put("bootstrap.servers", broker.address());
    settings.put("listeners", url);
    settings.put("rest.advertised.host.name", "127.0.0.1");
    settings.put("plugin.path", Jars.PLUGIN.toString());
    if (connectors.length > 0) {
      // A distributed worker would take this for a setting of its offsets topic.
      settings.put("offset.storage.file.filename", folder.resolve("offsets").toString());
    }
    settings.putAll(overrides);

    String mode = connectors.length == 0 ? "Distributed" : "Standalone";
    List<String> arguments = new ArrayList<>();
    arguments.add("org.apache.kafka.connect.cli.Connect" + mode);
    arguments.add(Child.write(folder.resolve("worker.properties"), settings));
    for (Path connector : connectors) {
      arguments.add(connector.toString());
    }
    List<String> jvm = new ArrayList<>(List.of("-Xmx1g", "-XX:+ExitOnOutOfMemoryError"));
    jvm.addAll(jvmOptions);
    Child process =
        new Child(folder, Jars.kafka(), jvm, Map.of(), arguments.toArray(String[]::new));
    return new Worker(process, new Connect(url));
  }

  /** Unlike the list of connectors, the answer for one waits until the worker is in its group. */
  public Worker ready() throws InterruptedException {
    process.awaitReady(
        () -> {
          Http.Reply reply = Http.send("GET", api.url() + "/connectors/none", null);
          return reply.status() == 404 && reply.text().contains("Connector none");
        });
    return this;
  }

  @Override
  public void close() {
    process.close();
  }
}
