package io.questdb.kafka.support;

import io.questdb.kafka.stack.Connect;
import io.questdb.kafka.stack.Jars;
import io.questdb.kafka.stack.Kafka;
import io.questdb.kafka.stack.QuestDb;
import io.questdb.kafka.stack.QuestDbServer;
import io.questdb.kafka.stack.Stack;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.Network;
import org.testcontainers.containers.QuestDBContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.images.builder.ImageFromDockerfile;
import org.testcontainers.kafka.KafkaContainer;
import org.testcontainers.utility.MountableFile;

/** The stack in containers, with the worker from docker/Dockerfile and the jar just built. */
public final class DockerStack implements Stack {
  private static final int REST = 8083;
  private static final int METRICS = 9404;

  private final Network network = Network.newNetwork();
  private final KafkaContainer broker;
  private final QuestDBContainer server;
  private final GenericContainer<?> worker;
  private final Kafka kafka;

  public DockerStack() throws IOException, InterruptedException {
    broker = new KafkaContainer("apache/kafka:" + Jars.kafkaVersion());
    // Kafka 3.9.0 refuses the 0.0.0.0 that Testcontainers puts here (KAFKA-18281).
    broker.withEnv("KAFKA_LISTENERS", "PLAINTEXT://:9092,BROKER://:9093,CONTROLLER://:9094");
    broker.withNetwork(network).withListener("kafka:19092").start();

    server = new QuestDBContainer("questdb/questdb:" + Jars.questdbVersion());
    server.withNetwork(network).withNetworkAliases("questdb").withEnv(QuestDbServer.SMALL_FILES);
    server.start();

    ImageFromDockerfile image =
        new ImageFromDockerfile()
            .withFileFromPath("Dockerfile", Path.of("docker/Dockerfile"))
            .withFileFromPath("docker", Path.of("docker"))
            .withBuildArg("KAFKA_VERSION", Jars.kafkaVersion())
            .withTarget("worker");
    worker = new GenericContainer<>(image);
    copy(Jars.PLUGIN.resolve("questdb-kafka-sink.jar"), "/opt/plugins/questdb-kafka-sink.jar");
    copy(Path.of(Jars.jmxExporter()), "/opt/exporter.jar");
    copy(Path.of("docs/prometheus/jmx-exporter.yml"), "/opt/exporter.yml");
    worker
        .withCopyFileToContainer(
            MountableFile.forHostPath(Jars.debezium().resolve("debezium")), "/opt/plugins/debezium")
        .withNetwork(network)
        .withEnv("KAFKA_OPTS", "-javaagent:/opt/exporter.jar=" + METRICS + ":/opt/exporter.yml")
        .withExposedPorts(REST, METRICS)
        .waitingFor(Wait.forLogMessage(".*Finished starting connectors and tasks.*", 1))
        .withStartupTimeout(Duration.ofMinutes(3))
        .start();
    kafka = new Kafka(broker.getBootstrapServers());
  }

  private void copy(Path file, String target) {
    worker.withCopyFileToContainer(MountableFile.forHostPath(file, 0644), target);
  }

  @Override
  public Kafka kafka() {
    return kafka;
  }

  @Override
  public Connect connect() {
    return new Connect(url(REST));
  }

  @Override
  public QuestDb questdb() {
    return new QuestDb(server.getHost() + ":" + server.getMappedPort(9000));
  }

  @Override
  public Map<String, String> addressed(Map<String, String> config) {
    return config;
  }

  @Override
  public String workerLog() {
    return worker.getLogs();
  }

  @Override
  public String metricsUrl() {
    return url(METRICS) + "/metrics";
  }

  private String url(int port) {
    return "http://" + worker.getHost() + ":" + worker.getMappedPort(port);
  }

  @Override
  public void close() {
    kafka.close();
    worker.stop();
    server.stop();
    broker.stop();
    network.close();
  }
}
