package io.questdb.kafka.bench;

import com.fasterxml.jackson.databind.JsonNode;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.exporter.internal.otlp.metrics.MetricsRequestMarshaler;
import io.opentelemetry.sdk.common.InstrumentationScopeInfo;
import io.opentelemetry.sdk.metrics.data.DoublePointData;
import io.opentelemetry.sdk.metrics.internal.data.ImmutableDoublePointData;
import io.opentelemetry.sdk.metrics.internal.data.ImmutableGaugeData;
import io.opentelemetry.sdk.metrics.internal.data.ImmutableMetricData;
import io.questdb.kafka.support.OtelSdk;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** Readings as the points of a gauge, with the SDK's default resource and a host's name. */
final class OtlpBatch {
  /** The Collector's default. */
  static final int POINTS = 8192;

  private OtlpBatch() {}

  static byte[] of(List<JsonNode> readings) {
    return OtelSdk.encode(
        MetricsRequestMarshaler.create(
            List.of(
                ImmutableMetricData.createDoubleGauge(
                    OtelSdk.HOST,
                    InstrumentationScopeInfo.create("air"),
                    "temperature",
                    "",
                    "Cel",
                    ImmutableGaugeData.create(readings.stream().map(OtlpBatch::point).toList())))),
        "protobuf");
  }

  private static DoublePointData point(JsonNode reading) {
    long nanos = Instant.EPOCH.until(Instant.parse(reading.get("ts").asText()), ChronoUnit.NANOS);
    Attributes attributes =
        Attributes.builder()
            .put("device", reading.get("device").asText())
            .put("site", reading.get("site").asText())
            .build();
    return ImmutableDoublePointData.create(
        nanos - nanos % Duration.ofDays(1).toNanos(),
        nanos,
        attributes,
        reading.get("temperature").asDouble());
  }
}
