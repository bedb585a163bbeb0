package io.questdb.kafka.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.EncoderFactory;

/**
 * The wide shape as Avro, and a registry that has that one schema, in Apicurio's API and
 * Confluent's.
 */
final class AvroRegistry implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Schema SCHEMA = schema();

  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  AvroRegistry() throws IOException {
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String path = exchange.getRequestURI().getPath();
            String answer =
                path.startsWith("/schemas/")
                    ? JSON.writeValueAsString(Map.of("schema", SCHEMA.toString()))
                    : path.endsWith("/references") ? "[]" : SCHEMA.toString();
            exchange.getResponseHeaders().add("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(answer.getBytes(UTF_8));
          }
        });
    server.start();
  }

  Map<String, String> converterOptions() {
    return Map.of(
        "value.converter",
        "io.apicurio.registry.utils.converter.AvroConverter",
        "value.converter.apicurio.registry.url",
        url() + "/apis/registry/v2",
        "value.converter.apicurio.registry.as-confluent",
        "true",
        "value.converter.apicurio.registry.headers.enabled",
        "false");
  }

  Map<String, String> nativeOptions() {
    return Map.of("value.format", "avro", "schema.registry.url", url());
  }

  private String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  static byte[] encode(String wideJson) throws IOException {
    GenericData.Record record = new GenericData.Record(SCHEMA);
    for (Map.Entry<String, JsonNode> field : JSON.readTree(wideJson).properties()) {
      JsonNode value = field.getValue();
      record.put(field.getKey(), value.isTextual() ? value.textValue() : value.numberValue());
    }
    Instant time = Instant.parse((String) record.get("ts"));
    record.put("ts", Instant.EPOCH.until(time, ChronoUnit.MICROS));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(ByteBuffer.allocate(5).put((byte) 0).putInt(1).array());
    new GenericDatumWriter<>(SCHEMA)
        .write(record, EncoderFactory.get().directBinaryEncoder(out, null));
    return out.toByteArray();
  }

  private static Schema schema() {
    SchemaBuilder.FieldAssembler<Schema> fields =
        SchemaBuilder.record("Reading")
            .fields()
            .name("ts")
            .type(LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG)))
            .noDefault()
            .requiredString("device")
            .requiredString("site");
    for (int i = 0; i < 30; i++) {
      fields = i < 20 ? fields.optionalDouble("metric_" + i) : fields.optionalInt("metric_" + i);
    }
    return fields.endRecord();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
