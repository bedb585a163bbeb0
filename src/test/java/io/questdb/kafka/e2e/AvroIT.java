package io.questdb.kafka.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.stack.Connect;
import io.questdb.kafka.stack.LocalStack;
import io.questdb.kafka.support.Proxy;
import io.questdb.kafka.support.Servers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecordBuilder;
import org.apache.avro.io.EncoderFactory;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

/** Real Avro through Apicurio's real converter. Only the registry is a fake, with one schema. */
class AvroIT {
  static final Path CONFIG = Path.of("connector-configs/avro.json");

  private static final String SCHEMA =
      """
      {"type": "record", "name": "Reading", "fields": [
        {"name": "ts", "type": {"type": "long", "logicalType": "timestamp-micros"}},
        {"name": "calibrated", "type": {"type": "long", "logicalType": "timestamp-micros"}},
        {"name": "sent", "type": {"type": "long", "logicalType": "timestamp-millis"}},
        {"name": "price", "type": {"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}},
        {"name": "device", "type": ["null", "string"]},
        {"name": "v", "type": ["double", "string"]}]}
      """;

  @Test
  void logicalTypesAndUnionsArriveAsTheCookbookSays() throws Exception {
    LocalStack stack = Servers.local();
    try (Proxy registry = new Proxy(stack.questdb())) {
      registry.rule =
          call -> {
            call.status = 200;
            call.answer = call.path().endsWith("/references") ? "[]" : SCHEMA;
          };
      Map<String, String> config = stack.addressed(Connect.Connector.read(CONFIG).config());
      config.compute(
          "value.converter.apicurio.registry.url",
          (key, url) -> url.replace("registry:8080", registry.address()));
      stack.kafka().createTopic(config.get("topics"), 1);
      stack.kafka().sendBytes(new ProducerRecord<>(config.get("topics"), message()));
      stack.connect().create(new Connect.Connector("avro", config));
      Pipe.awaitCommitted(stack, "avro", 1);
      stack.connect().delete("avro");
    }
    assertThat(
            stack
                .questdb()
                .sql("SELECT ts, calibrated, sent, price, device, v_double FROM avro_readings")
                .get(0)
                .valueStream())
        .map(JsonNode::asText)
        .containsExactly(
            "2026-03-04T05:06:07.123456Z",
            "2026-03-04T05:06:07.000001Z",
            "2026-03-04T05:06:07.123000Z",
            "19.99",
            "d1",
            "1.5");
  }

  private static byte[] message() throws IOException {
    Schema schema = new Schema.Parser().parse(SCHEMA);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(ByteBuffer.allocate(9).put((byte) 0).putLong(1).array());
    new GenericDatumWriter<>(schema)
        .write(
            new GenericRecordBuilder(schema)
                .set("ts", 1_772_600_767_123_456L)
                .set("calibrated", 1_772_600_767_000_001L)
                .set("sent", 1_772_600_767_123L)
                .set("price", ByteBuffer.wrap(BigInteger.valueOf(1999).toByteArray()))
                .set("device", "d1")
                .set("v", 1.5)
                .build(),
            EncoderFactory.get().directBinaryEncoder(out, null));
    return out.toByteArray();
  }
}
