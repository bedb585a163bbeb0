package io.questdb.kafka.demo;

import io.questdb.kafka.stack.Connect;
import io.questdb.kafka.stack.Kafka;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.ExecutionException;

/**
 * The steps that the local demo and Docker Compose share. Compose runs them with nothing but
 * Kafka's libraries, and each may be run again.
 */
public final class Steps {
  static final Duration HISTORY = Duration.ofHours(1);

  private Steps() {}

  /** {@code topic BROKER}, {@code register WORKER_URL CONFIG_FILE} or {@code feed BROKER}. */
  public static void main(String[] args) throws Exception {
    if (args[0].equals("register")) {
      register(new Connect(args[1]), Connect.Connector.read(Path.of(args[2])));
      return;
    }
    try (Kafka kafka = new Kafka(args[1])) {
      switch (args[0]) {
        case "topic" -> createTopic(kafka);
        case "feed" -> {
          Instant now = Instant.now();
          System.out.println(
              "Sent " + feed(kafka, new Sensors(), now.minus(HISTORY), now) + " readings");
        }
        default -> throw new IllegalArgumentException("There is no step " + args[0]);
      }
    }
  }

  static void createTopic(Kafka kafka) throws ExecutionException, InterruptedException {
    kafka.createTopic(Sensors.TOPIC, 4);
    // A converter's dead letter keeps its record's timestamp, so a backfill's could expire at once.
    kafka.createTopic(Sensors.TOPIC + "-dlq", 1, Map.of("retention.ms", "-1"));
  }

  static void register(Connect connect, Connect.Connector connector) {
    if (!connect.has(connector.name())) {
      connect.create(connector);
    }
  }

  /** A reading from each device for every five seconds. */
  static int feed(Kafka kafka, Sensors sensors, Instant from, Instant to) {
    int count = 0;
    for (Instant time = from; time.isBefore(to); time = time.plusSeconds(5)) {
      count += feed(kafka, sensors, time);
    }
    kafka.flush();
    return count;
  }

  static int feed(Kafka kafka, Sensors sensors, Instant time) {
    for (int device = 0; device < Sensors.DEVICES; device++) {
      kafka.send(sensors.reading(device, time));
    }
    return Sensors.DEVICES;
  }
}
