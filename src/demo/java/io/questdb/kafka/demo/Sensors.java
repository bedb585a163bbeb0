package io.questdb.kafka.demo;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Random;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Simulated devices, whose readings drift slowly and carry some noise. */
public final class Sensors {
  public static final String TOPIC = "sensor-raw";
  public static final int DEVICES = 12;

  private final Random noise = new Random(1);

  public ProducerRecord<String, String> reading(int device, Instant time) {
    double drift = Math.sin(time.getEpochSecond() / 600.0 + device);
    String name = String.format(Locale.ROOT, "sensor-%03d", device);
    String value =
        String.format(
            Locale.ROOT,
            "{\"ts\":\"%s\",\"device\":\"%s\",\"site\":\"sh-%02d\",\"temperature\":%.1f,"
                + "\"humidity\":%.1f,\"battery\":%.2f}",
            time.truncatedTo(ChronoUnit.MICROS),
            name,
            device % 3 + 1,
            22 + 3 * drift + noise.nextGaussian() * 0.3,
            45 - 8 * drift + noise.nextGaussian(),
            0.95 - device * 0.02);
    return new ProducerRecord<>(TOPIC, name, value);
  }
}
