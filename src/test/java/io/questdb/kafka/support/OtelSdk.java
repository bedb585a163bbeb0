package io.questdb.kafka.support;

import io.opentelemetry.api.logs.Logger;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.exporter.internal.marshal.Marshaler;
import io.opentelemetry.exporter.internal.otlp.logs.LogsRequestMarshaler;
import io.opentelemetry.exporter.internal.otlp.metrics.MetricsRequestMarshaler;
import io.opentelemetry.sdk.common.CompletableResultCode;
import io.opentelemetry.sdk.logs.SdkLoggerProvider;
import io.opentelemetry.sdk.logs.data.LogRecordData;
import io.opentelemetry.sdk.metrics.Aggregation;
import io.opentelemetry.sdk.metrics.InstrumentSelector;
import io.opentelemetry.sdk.metrics.InstrumentType;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.View;
import io.opentelemetry.sdk.metrics.data.AggregationTemporality;
import io.opentelemetry.sdk.metrics.export.CollectionRegistration;
import io.opentelemetry.sdk.metrics.export.MetricReader;
import io.opentelemetry.sdk.resources.Resource;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Export requests as the OpenTelemetry SDK makes them. */
public final class OtelSdk {
  /** With the three attributes that the SDK adds. */
  public static final Resource HOST =
      Resource.getDefault().toBuilder().put("service.name", "till").put("host.name", "h1").build();

  private OtelSdk() {}

  /** The histogram named "spread" is exponential. */
  public static Marshaler metrics(Consumer<Meter> measure) {
    Reader reader = new Reader();
    try (SdkMeterProvider provider =
        SdkMeterProvider.builder()
            .setResource(HOST)
            .registerMetricReader(reader)
            .registerView(
                InstrumentSelector.builder().setName("spread").build(),
                View.builder()
                    .setAggregation(Aggregation.base2ExponentialBucketHistogram(160, 0))
                    .build())
            .build()) {
      measure.accept(provider.meterBuilder("shop").setInstrumentationVersion("1.2").build());
      return MetricsRequestMarshaler.create(reader.registration.collectAllMetrics());
    }
  }

  public static Marshaler logs(Consumer<Logger> log) {
    List<LogRecordData> records = new ArrayList<>();
    try (SdkLoggerProvider provider =
        SdkLoggerProvider.builder()
            .setResource(HOST)
            .addLogRecordProcessor((context, record) -> records.add(record.toLogRecordData()))
            .build()) {
      log.accept(provider.get("shop"));
      return LogsRequestMarshaler.create(records);
    }
  }

  /** The format is json or protobuf. */
  public static byte[] encode(Marshaler request, String format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      if (format.equals("json")) {
        request.writeJsonTo(out);
      } else {
        request.writeBinaryTo(out);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private static final class Reader implements MetricReader {
    private CollectionRegistration registration;

    @Override
    public void register(CollectionRegistration given) {
      registration = given;
    }

    @Override
    public AggregationTemporality getAggregationTemporality(InstrumentType type) {
      return AggregationTemporality.CUMULATIVE;
    }

    @Override
    public CompletableResultCode forceFlush() {
      return CompletableResultCode.ofSuccess();
    }

    @Override
    public CompletableResultCode shutdown() {
      return CompletableResultCode.ofSuccess();
    }
  }
}
