package io.questdb.kafka.known;

import static io.questdb.kafka.known.Rows.cells;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.common.Value;
import io.opentelemetry.api.logs.Severity;
import io.opentelemetry.api.metrics.DoubleHistogram;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.context.Context;
import io.opentelemetry.exporter.internal.marshal.Marshaler;
import io.questdb.kafka.support.OtelSdk;
import io.questdb.kafka.support.Packing;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class OtlpTest {
  /** The Collector's default. */
  private static final int BATCH = 8192;

  private static final Instant TIME = Instant.parse("2026-03-04T05:06:07.123456789Z");

  @Test
  void eachInstrumentKeepsItsNumbers() {
    Marshaler request =
        OtelSdk.metrics(
            meter -> {
              meter.counterBuilder("sales").setUnit("1").build().add(3);
              meter.counterBuilder("bytes").build().add(9_007_199_254_740_993L);
              meter.upDownCounterBuilder("queue").build().add(-2);
              meter.gaugeBuilder("heat").build().set(21.5);
              meter.gaugeBuilder("ratio").build().set(Double.POSITIVE_INFINITY);
              DoubleHistogram wait =
                  meter
                      .histogramBuilder("wait")
                      .setExplicitBucketBoundariesAdvice(List.of(1.0, 2.0))
                      .build();
              DoubleHistogram spread = meter.histogramBuilder("spread").build();
              for (double value : new double[] {0, 1.5, 2, 20}) {
                wait.record(value);
                spread.record(value);
              }
            });
    assertThat(
            cells(
                rows(request, "otlp_metrics"),
                "metric type temporality unit value text count min max bounds counts"))
        .containsExactlyInAnyOrder(
            "sales counter cumulative 1 3.0 - - - - - -",
            "bytes counter cumulative - - 9007199254740993 - - - - -",
            "queue sum cumulative - -2.0 - - - - - -",
            "heat gauge - - 21.5 - - - - - -",
            "ratio gauge - - - Infinity - - - - -",
            "wait histogram cumulative - 23.5 - 4 0.0 20.0 [1.0,2.0] [1.0,2.0,1.0]",
            "spread exponential_histogram cumulative - 23.5 - 4 0.0 20.0 [0.0,1.0,2.0,16.0,32.0]"
                + " [1.0,0.0,2.0,0.0,1.0,0.0]");
  }

  @Test
  void aPointKeepsWhereItCameFrom() {
    Attributes attributes =
        Attributes.builder()
            .put("lane", 2)
            .put("open", true)
            .put("load", 0.5)
            .put("tags", "a", "é")
            .build();
    List<ObjectNode> rows =
        rows(
            OtelSdk.metrics(meter -> meter.counterBuilder("sales").build().add(1, attributes)),
            "otlp_metrics");
    assertThat(
            cells(
                rows,
                "service resource_host_name resource_service_name scope scope_version attr_lane"
                    + " attr_open attr_load attr_tags"))
        .containsExactly("till h1 - shop 1.2 2.0 true 0.5 ['a','é']");
    assertThat(Instant.parse(rows.get(0).get("start_ts").asText()))
        .isBeforeOrEqualTo(Instant.parse(rows.get(0).get("ts").asText()));
  }

  /** Histograms are the largest points, and the SDK keeps at most 2,000 of one instrument. */
  @Test
  void aFullBatchOfHistogramsIsStored() {
    Marshaler request =
        OtelSdk.metrics(
            meter -> {
              for (int i = 0; i < BATCH; i++) {
                meter
                    .histogramBuilder("wait" + i % 8)
                    .build()
                    .record(
                        i,
                        Attributes.builder()
                            .put("id", i)
                            .put("method", "GET")
                            .put("route", "/a")
                            .put("status", 200)
                            .put("scheme", "https")
                            .build());
              }
            });
    assertThat(rows(request, "otlp_metrics"))
        .hasSize(BATCH)
        .allMatch(
            row -> row.get("value").equals(row.get("attr_id")) && row.get("counts").size() == 16);
    assertThat(
            Rows.of(
                OtelSdk.encode(request, "protobuf"),
                "protobuf",
                "otlp_metrics | select(.value >= 192) | del(.bounds)"))
        .hasSize(8000);
  }

  @Test
  void attributesThatDisagreeCostABatchNothing() {
    List<Attributes> odd =
        List.of(
            Attributes.builder().put("status", "timeout").build(),
            Attributes.builder().put("status", "unknown").build(),
            Attributes.builder().put("status", 9_007_199_254_740_993L).build(),
            Attributes.builder().put("status", "a", "b").build(),
            Attributes.builder().put("http.method", "GET").put("http_method", "PUT").build(),
            Attributes.builder().put("http_method", "HEAD").build());
    Attributes usual = Attributes.builder().put("status", 200).put("http.method", "POST").build();
    Marshaler request =
        OtelSdk.logs(
            logger -> {
              for (int i = 0; i < BATCH; i++) {
                logger
                    .logRecordBuilder()
                    .setAllAttributes(i % 2 == 0 ? usual : odd.get(i / 2 % odd.size()))
                    .emit();
              }
            });
    for (String jq : List.of("otlp_logs", "select($offset >= 0) | otlp_logs")) {
      List<String> stored = cells(rows(request, jq), "attr_status attr_http_method rescued");
      assertThat(stored).hasSize(BATCH);
      assertThat(stored.stream().distinct())
          .containsExactly(
              "200.0 POST -",
              "- - {'attr.status':'timeout'}",
              "- - {'attr.status':'unknown'}",
              "- - {'attr.status':9007199254740993}",
              "- - {'attr.status':['a','b']}",
              "- GET {'attr.http_method':'PUT'}",
              "- HEAD -");
    }
  }

  @Test
  void aFullBatchOfLogsIsStored() {
    Marshaler request =
        OtelSdk.logs(
            logger ->
                IntStream.range(0, BATCH)
                    .forEach(i -> logger.logRecordBuilder().setBody("line " + i).emit()));
    assertThat(cells(rows(request, "otlp_logs"), "body"))
        .isEqualTo(IntStream.range(0, BATCH).mapToObj(i -> "line " + i).toList());
  }

  @Test
  void aLogRecordKeepsItsIdsLevelAndBody() {
    SpanContext span =
        SpanContext.create(
            "000102030405060708090a0b0c0d0e0f",
            "f001020304050607",
            TraceFlags.getSampled(),
            TraceState.getDefault());
    Marshaler request =
        OtelSdk.logs(
            logger -> {
              logger
                  .logRecordBuilder()
                  .setTimestamp(TIME)
                  .setContext(Context.root().with(Span.wrap(span)))
                  .setSeverity(Severity.ERROR2)
                  .setBody(Value.of(7L))
                  .emit();
              logger
                  .logRecordBuilder()
                  .setObservedTimestamp(TIME)
                  .setSeverity(Severity.WARN)
                  .setSeverityText("warning")
                  .setBody(Value.of(Map.of("till", Value.of(Value.of(true)))))
                  .emit();
            });
    List<String> expected =
        List.of(
            TIME + " ERROR2 18 7 000102030405060708090a0b0c0d0e0f f001020304050607",
            TIME + " warning 13 {'till':[true]} - -");
    for (String jq : List.of("otlp_logs", "select($offset >= 0) | otlp_logs", "[otlp_logs][]")) {
      assertThat(cells(rows(request, jq), "ts level severity body trace_id span_id"))
          .isEqualTo(expected);
    }
  }

  @Test
  void oneSignalIsNotTakenForAnother() {
    for (String format : List.of("json", "protobuf")) {
      byte[] logs =
          OtelSdk.encode(
              OtelSdk.logs(logger -> logger.logRecordBuilder().setBody("x").emit()), format);
      byte[] metrics =
          OtelSdk.encode(
              OtelSdk.metrics(meter -> meter.gaugeBuilder("heat").build().set(1)), format);
      for (String other : List.of("otlp_metrics", "prometheus", "sparkplug")) {
        assertThatThrownBy(() -> Rows.of(logs, format, other))
            .hasMessageContaining(other + " needs");
      }
      assertThatThrownBy(() -> Rows.of(metrics, format, "otlp_logs"))
          .hasMessageContaining("otlp_logs needs");
    }
  }

  @Test
  void bytesInAnotherFormatNameTheOptionThatReadsThem() {
    Marshaler request = OtelSdk.logs(logger -> logger.logRecordBuilder().setBody("x").emit());
    assertThatThrownBy(() -> Rows.of(OtelSdk.encode(request, "json"), "protobuf", "otlp_logs"))
        .hasMessageContainingAll("value.format=json", "cause=malformed");
    assertThatThrownBy(
            () ->
                Rows.of(
                    Packing.GZIP.pack(OtelSdk.encode(request, "protobuf")),
                    "protobuf",
                    "otlp_logs"))
        .hasMessageContaining("value.compression=gzip");
  }

  /** Both encodings must give the same rows. */
  private static List<ObjectNode> rows(Marshaler request, String jq) {
    List<ObjectNode> rows = Rows.of(OtelSdk.encode(request, "protobuf"), "protobuf", jq);
    assertThat(Rows.of(OtelSdk.encode(request, "json"), "json", jq)).isEqualTo(rows);
    return rows;
  }
}
