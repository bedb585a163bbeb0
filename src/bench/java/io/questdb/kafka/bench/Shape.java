package io.questdb.kafka.bench;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The benchmarks' messages: a thousand devices that report in turn, a millisecond apart. */
public enum Shape {
  /** Three measurements. */
  SENSOR,
  /** Thirty numbers. */
  WIDE,
  /** Two objects and some text. */
  NESTED;

  private static final int BODIES = 10_007;
  private static final Instant START = Instant.parse("2026-10-01T00:00:00Z");
  private static final DateTimeFormatter MICROS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSX").withZone(ZoneOffset.UTC);

  IntFunction<String> messages() {
    Random random = new Random(1);
    List<String> bodies = Stream.generate(() -> body(random)).limit(BODIES).toList();
    return i ->
        "{\"ts\":\""
            + MICROS.format(START.plus(i * 1001L, ChronoUnit.MICROS))
            + "\",\"device\":\"sensor-"
            + i % 1000
            + "\",\"site\":\"sh-"
            + i % 20
            + "\","
            + bodies.get(i % BODIES)
            + "}";
  }

  private String body(Random random) {
    String sensor =
        "\"temperature\":"
            + random.nextInt(400) / 10.0
            + ",\"humidity\":"
            + random.nextInt(1000) / 10.0
            + ",\"battery\":"
            + random.nextInt(100) / 100.0;
    return switch (this) {
      case SENSOR -> sensor;
      case WIDE ->
          IntStream.range(0, 30)
              .mapToObj(
                  i ->
                      "\"metric_"
                          + i
                          + "\":"
                          + (i < 20
                              ? "" + random.nextInt(9_999_999) / 1000.0
                              : "" + random.nextInt(1 << 30)))
              .collect(Collectors.joining(","));
      case NESTED ->
          "\"air\":{"
              + sensor
              + "},\"link\":{\"rssi\":"
              + -random.nextInt(120)
              + ",\"up\":"
              + random.nextBoolean()
              + "},\"note\":\"Zürich "
              + Long.toHexString(random.nextLong())
              + "\"";
    };
  }
}
