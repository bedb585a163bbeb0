package io.questdb.kafka.e2e;

import static io.questdb.kafka.support.Tahu.metric;
import static io.questdb.kafka.support.Tahu.payload;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.eclipse.tahu.message.model.MetricDataType.Int16;
import static org.eclipse.tahu.message.model.MetricDataType.Int32;
import static org.eclipse.tahu.message.model.MetricDataType.Int64;
import static org.eclipse.tahu.message.model.MetricDataType.Int8;
import static org.eclipse.tahu.message.model.MetricDataType.UInt32;
import static org.eclipse.tahu.message.model.MetricDataType.UInt8;

import io.questdb.kafka.support.NeedsQuestDb9;
import io.questdb.kafka.support.Tahu;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.eclipse.tahu.util.PayloadUtil;
import org.junit.jupiter.api.Test;

class SparkplugIT {
  @Test
  @NeedsQuestDb9
  void theRecipeGivesDataTheNamesAndSignsOfItsBirth() throws Exception {
    String recipe = Files.readString(Path.of("docs/recipes/sparkplug.sql"));
    try (Pipe pipe =
        new Pipe(
            2,
            "value.converter",
            "org.apache.kafka.connect.converters.ByteArrayConverter",
            "value.format",
            "protobuf",
            "value.jq",
            "sparkplug",
            "timestamp.field.name",
            "timestamp",
            "columns",
            recipe.lines().findFirst().orElseThrow().replaceFirst(".*columns=", ""))) {
      send(
          pipe,
          "NBIRTH/a",
          Tahu.withTypes(
              payload(
                  0,
                  metric("frost", 1L, Int32, -1),
                  metric("drift", 2L, Int64, 0L),
                  metric("tilt", 3L, Int8, (byte) 0),
                  metric("plain", null, Int16, (short) 0))));
      send(pipe, "DBIRTH/a/pump", Tahu.withTypes(payload(0, metric("strokes", 1L, UInt32, 0L))));
      send(
          pipe,
          "NDATA/a",
          Tahu.withTypes(
              PayloadUtil.compress(
                  payload(
                      1,
                      metric(null, 1L, Int32, -19),
                      metric(null, 2L, Int64, -7L),
                      metric(null, 3L, Int8, (byte) -128),
                      metric("plain", null, Int16, (short) -2)),
                  true)));
      // Some encoders write -19 in one byte, and a UInt32 in the field of an Int32.
      send(
          pipe,
          "NDATA/a",
          Tahu.withoutTypes(
              payload(2, metric(null, 3L, UInt8, (short) 237), metric(null, 1L, Int32, 19))));
      send(pipe, "DDATA/a/pump", Tahu.withoutTypes(payload(2, metric(null, 1L, Int32, -19))));
      send(pipe, "NCMD/a", Tahu.withoutTypes(payload(3, metric(null, 1L, Int32, 99))));
      send(pipe, "NBIRTH/a", Tahu.withTypes(payload(4, metric("heat", 1L, Int32, 30))));
      send(
          pipe,
          "NDATA/a",
          Tahu.withoutTypes(payload(5, metric(null, 1L, Int32, 31), metric(null, 9L, Int32, -1))));
      pipe.stack.kafka().flush();
      pipe.submit().awaitCommitted(8);

      assertThat(pipe.stack.questdb().sql(recipe.replace("FROM sparkplug", "FROM " + pipe.name)))
          .extracting(
              row ->
                  "%s %s %s %s"
                      .formatted(
                          row.get("timestamp").asText().charAt(18),
                          row.get("node").asText(),
                          row.get("name").asText(),
                          row.get("value").isNull() ? null : row.get("value").asLong()))
          .containsExactlyInAnyOrder(
              "0 plant/a frost -1",
              "0 plant/a drift 0",
              "0 plant/a tilt 0",
              "0 plant/a plain 0",
              "0 plant/a/pump strokes 0",
              "1 plant/a frost -19",
              "1 plant/a drift -7",
              "1 plant/a tilt -128",
              "1 plant/a plain -2",
              "2 plant/a tilt -19",
              "2 plant/a frost 19",
              "2 plant/a/pump strokes 4294967277",
              "4 plant/a heat 30",
              "5 plant/a heat 31",
              "5 plant/a null null");
    }
  }

  /** Births and data have different keys, so they are in any partition. */
  private static void send(Pipe pipe, String topic, byte[] payload) {
    pipe.stack
        .kafka()
        .sendBytes(
            new ProducerRecord<>(
                pipe.name,
                topic.contains("BIRTH") ? 0 : 1,
                ("spBv1.0/plant/" + topic).getBytes(UTF_8),
                payload));
  }
}
