package io.questdb.kafka.bench;

import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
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
  NESTED,

  /** Log lines of about 300 bytes, with optional fields and other scripts. */
  LOGS,

  /** Eight of sixty fields. */
  SPARSE;

  private static final List<String> WORDS =
      List.of(
          "request",
          "failed",
          "after",
          "retry",
          "upstream",
          "cache",
          "miss",
          "user",
          "session",
          "opened",
          "closed",
          "timeout",
          "connection",
          "\\\"GET\\\"",
          "the",
          "for",
          "ошибка",
          "接続",
          "délai",
          "pool");

  private static final int BODIES = 10_007;
  private static final Instant START = Instant.parse("2026-10-01T01:00:00Z");
  private static final DateTimeFormatter MICROS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ss.SSSSSSX").withZone(ZoneOffset.UTC);

  record Messages(List<String> bodies) {
    String json(int i, long lateMicros) {
      return "{\"ts\":\""
          + MICROS.format(time(i).minus(lateMicros, ChronoUnit.MICROS))
          + "\",\"device\":\"sensor-"
          + i % 1000
          + "\",\"site\":\"sh-"
          + i % 20
          + "\","
          + bodies.get(i % BODIES)
          + "}";
    }

    private static Instant time(int i) {
      return START.plus(i * 1002L, ChronoUnit.MICROS);
    }
  }

  Messages messages() {
    Random random = new Random(1);
    return new Messages(Stream.generate(() -> body(random)).limit(BODIES).toList());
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
      case LOGS ->
          "\"level\":\""
              + (random.nextInt(9) == 0 ? "WARN" : "INFO")
              + "\",\"logger\":\"com.shop.Service"
              + random.nextInt(40)
              + "\",\"message\":\""
              + random
                  .ints(12 + random.nextInt(12), 0, WORDS.size())
                  .mapToObj(WORDS::get)
                  .collect(Collectors.joining(" "))
              + "\""
              + (random.nextBoolean()
                  ? ",\"trace\":\"" + Long.toHexString(random.nextLong()) + "\""
                  : "")
              + (random.nextInt(3) == 0 ? ",\"status\":" + (200 + random.nextInt(300)) : "");
      case SPARSE ->
          random
              .ints(0, 60)
              .distinct()
              .limit(8)
              .sorted()
              .mapToObj(i -> "\"signal_" + i + "\":" + random.nextInt(99_999) / 100.0)
              .collect(Collectors.joining(","));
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
