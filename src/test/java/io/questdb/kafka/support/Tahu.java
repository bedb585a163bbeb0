package io.questdb.kafka.support;

import java.io.IOException;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import org.eclipse.tahu.message.SparkplugBPayloadEncoder;
import org.eclipse.tahu.message.model.Metric;
import org.eclipse.tahu.message.model.MetricDataType;
import org.eclipse.tahu.message.model.SparkplugBPayload;

/** Sparkplug B as Eclipse Tahu writes it. */
@SuppressWarnings("JavaUtilDate") // Tahu takes no other time.
public final class Tahu {
  private Tahu() {}

  /** The name or the alias may be null. */
  public static Metric metric(String name, Long alias, MetricDataType type, Object value)
      throws Exception {
    return new Metric(name, alias, null, type, null, null, null, null, value);
  }

  /** Sent at this second of 2026, which is also its sequence number. */
  public static SparkplugBPayload payload(long second, Metric... metrics) {
    return new SparkplugBPayload(
        Date.from(Instant.parse("2026-01-01T00:00:00Z").plusSeconds(second)),
        List.of(metrics),
        second);
  }

  public static byte[] withTypes(SparkplugBPayload payload) throws IOException {
    return new SparkplugBPayloadEncoder().getBytes(payload, false);
  }

  /** As the specification wants a data message. */
  public static byte[] withoutTypes(SparkplugBPayload payload) throws IOException {
    return new SparkplugBPayloadEncoder().getBytes(payload, true);
  }
}
