package io.questdb.kafka.stack;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.Uuid;

/**
 * A KRaft broker as a local process.
 *
 * @param saslAddress a second listener, with TLS, for the user ann with the password ann-secret
 */
public record Broker(Child process, int port, String saslAddress, SelfSigned certificate)
    implements AutoCloseable {
  private static final List<String> JVM =
      List.of("-Xmx1g", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn");

  public static Broker start(Path folder, int port) throws IOException, InterruptedException {
    String address = "127.0.0.1:" + port;
    String controller = "127.0.0.1:" + Child.freePort();
    Map<String, String> settings = new HashMap<>();
    settings.put("node.id", "1");
    settings.put("process.roles", "broker,controller");
    String sasl = "127.0.0.1:" + Child.freePort();
    String listeners = "PLAINTEXT://" + address + ",SASL_SSL://" + sasl;
    settings.put("listeners", listeners + ",CONTROLLER://" + controller);
    settings.put("advertised.listeners", listeners);
    settings.put(
        "listener.security.protocol.map",
        "PLAINTEXT:PLAINTEXT,SASL_SSL:SASL_SSL,CONTROLLER:PLAINTEXT");
    settings.put("sasl.enabled.mechanisms", "PLAIN");
    settings.put(
        "listener.name.sasl_ssl.plain.sasl.jaas.config",
        "org.apache.kafka.common.security.plain.PlainLoginModule required"
            + " user_ann=\"ann-secret\";");
    SelfSigned certificate = SelfSigned.in(folder);
    settings.put("ssl.keystore.location", certificate.store().toString());
    settings.put("ssl.keystore.password", SelfSigned.PASSWORD);
    settings.put("controller.quorum.voters", "1@" + controller);
    settings.put("controller.listener.names", "CONTROLLER");
    settings.put("log.dirs", folder.resolve("data").toString());
    settings.put("offsets.topic.replication.factor", "1");
    settings.put("offsets.topic.num.partitions", "1");
    settings.put("transaction.state.log.replication.factor", "1");
    settings.put("transaction.state.log.min.isr", "1");
    settings.put("transaction.state.log.num.partitions", "1");
    settings.put("log.cleaner.backoff.ms", "1000");
    settings.put("group.initial.rebalance.delay.ms", "0");
    String file = Child.write(folder.resolve("server.properties"), settings);
    String[] format = {
      "kafka.tools.StorageTool", "format", "-t", Uuid.randomUuid().toString(), "-c", file
    };
    try (Child tool = new Child(folder, Jars.kafka(), JVM, Map.of(), format)) {
      if (tool.awaitExit() != 0) {
        throw new IOException("Kafka could not format its storage:\n" + tool.log());
      }
    }
    return new Broker(
            new Child(folder, Jars.kafka(), JVM, Map.of(), "kafka.Kafka", file),
            port,
            sasl,
            certificate)
        .ready();
  }

  public String address() {
    return "127.0.0.1:" + port;
  }

  /** Writes the client properties for the second listener. */
  public Path saslProperties(Path folder) throws IOException {
    return Path.of(
        Child.write(
            folder.resolve("client.properties"),
            Map.of(
                "bootstrap.servers",
                saslAddress,
                "security.protocol",
                "SASL_SSL",
                "ssl.truststore.type",
                "PEM",
                "ssl.truststore.location",
                certificate.pem().toString(),
                "sasl.mechanism",
                "PLAIN",
                "sasl.jaas.config",
                "org.apache.kafka.common.security.plain.PlainLoginModule required username=\"ann\""
                    + " password=\"ann-secret\";")));
  }

  public Broker ready() throws InterruptedException {
    process.awaitReady(
        () -> {
          try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
          }
        });
    return this;
  }

  @Override
  public void close() {
    process.close();
  }
}
