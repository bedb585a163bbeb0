package io.questdb.kafka.known;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.stack.Kafka;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.OtelSdk;
import io.questdb.kafka.support.Packing;
import io.questdb.kafka.support.Servers;
import io.questdb.kafka.support.Tahu;
import io.questdb.kafka.support.Wire;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.eclipse.tahu.message.model.MetricDataType;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SuggestKnownIT {
  static Stream<Arguments> messages() throws Exception {
    byte[] series =
        Wire.of(
            1,
            Wire.of(1, Wire.of(1, "__name__", 2, "up"), 2, Wire.of(1, 1.5, 2, 1_767_225_600_000L)));
    return Stream.of(
        Arguments.of(
            "otlp_metrics",
            OtelSdk.encode(
                OtelSdk.metrics(meter -> meter.counterBuilder("sales").build().add(1)),
                "protobuf")),
        Arguments.of(
            "otlp_logs",
            Packing.GZIP.pack(
                OtelSdk.encode(
                    OtelSdk.logs(logger -> logger.logRecordBuilder().setBody("x").emit()),
                    "protobuf"))),
        Arguments.of("prometheus", Packing.SNAPPY_BLOCK.pack(series)),
        Arguments.of(
            "sparkplug",
            Tahu.withoutTypes(Tahu.payload(1, Tahu.metric(null, 1L, MetricDataType.Int32, 7)))),
        Arguments.of("", "{\"timestamp\":1767225600000,\"seq\":1}".getBytes(UTF_8)));
  }

  @ParameterizedTest(name = "value.jq={0}")
  @MethodSource("messages")
  void suggestNeedsNoDescriptor(String jq, byte[] message) throws Exception {
    Kafka kafka = Servers.local().kafka();
    String topic = Servers.name("known");
    kafka.createTopic(topic, 1);
    kafka.sendBytes(new ProducerRecord<>(topic, message));
    kafka.flush();
    Cli suggest = Cli.run("suggest", "--topic", topic, "--bootstrap-server", kafka.address());
    assertThat(suggest.status()).as(suggest.err()).isZero();
    JsonNode config = suggest.json().get("config");
    assertThat(config.path("value.jq").asText()).isEqualTo(jq);
    assertThat(config.path("columns").asText()).as(suggest.err()).doesNotContain("value ");
    assertThat(config.path("timestamp.field.name").asText())
        .isEqualTo(jq.startsWith("otlp") ? "ts" : "timestamp");
  }
}
