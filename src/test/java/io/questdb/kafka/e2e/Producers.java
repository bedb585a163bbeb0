package io.questdb.kafka.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.influxdb.client.domain.WritePrecision;
import com.influxdb.client.write.Point;
import io.opentelemetry.api.common.AttributeKey;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.metrics.Meter;
import io.opentelemetry.exporter.logging.otlp.internal.logs.OtlpStdoutLogRecordExporter;
import io.opentelemetry.exporter.logging.otlp.internal.metrics.OtlpStdoutMetricExporter;
import io.opentelemetry.sdk.logs.SdkLoggerProvider;
import io.opentelemetry.sdk.logs.export.SimpleLogRecordProcessor;
import io.opentelemetry.sdk.metrics.SdkMeterProvider;
import io.opentelemetry.sdk.metrics.export.PeriodicMetricReader;
import io.opentelemetry.sdk.resources.Resource;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.time.Instant;

/** Messages as the producers' own libraries write them. */
final class Producers {
  private static final Instant TIME = Instant.parse("2026-03-04T05:06:07.123456789Z");
  private static final Resource SERVICE =
      Resource.create(Attributes.of(AttributeKey.stringKey("service.name"), "till"));

  private Producers() {}

  static String messages(String producer) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    switch (producer) {
      case "influxdb-client" -> out.writeBytes(point().getBytes(UTF_8));
      case "otel-metrics" -> metrics(out);
      case "otel-logs" -> logs(out);
      default -> throw new IllegalArgumentException(producer);
    }
    return out.toString(UTF_8);
  }

  private static String point() {
    return Point.measurement("cpu")
        .addTag("host", "web 1,a=b")
        .addField("usage", 97.0)
        .addField("cores", 8L)
        .addField("note", "say \"hi\" \\o/")
        .time(TIME, WritePrecision.NS)
        .toLineProtocol();
  }

  private static void metrics(OutputStream out) {
    PeriodicMetricReader reader =
        PeriodicMetricReader.create(
            OtlpStdoutMetricExporter.builder().setWrapperJsonObject(true).setOutput(out).build());
    try (SdkMeterProvider provider =
        SdkMeterProvider.builder().setResource(SERVICE).registerMetricReader(reader).build()) {
      Meter meter = provider.get("shop");
      meter.counterBuilder("sales").build().add(3, Attributes.of(AttributeKey.longKey("lane"), 2L));
      meter.gaugeBuilder("heat").build().set(21.5);
      meter.histogramBuilder("wait").build().record(0.25);
    }
  }

  private static void logs(OutputStream out) {
    try (SdkLoggerProvider provider =
        SdkLoggerProvider.builder()
            .setResource(SERVICE)
            .addLogRecordProcessor(
                SimpleLogRecordProcessor.create(
                    OtlpStdoutLogRecordExporter.builder()
                        .setWrapperJsonObject(true)
                        .setOutput(out)
                        .build()))
            .build()) {
      provider
          .get("shop")
          .logRecordBuilder()
          .setTimestamp(TIME)
          .setSeverityText("WARN")
          .setBody("drawer open")
          .setAttribute(AttributeKey.longKey("lane"), 2L)
          .emit();
      provider
          .get("shop")
          .logRecordBuilder()
          .setObservedTimestamp(TIME.plusSeconds(1))
          .setBody("no time of its own")
          .emit();
    }
  }
}
