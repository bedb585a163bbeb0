package io.questdb.kafka.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.cli.client.ConfigFile;
import io.questdb.kafka.stack.Connect;
import io.questdb.kafka.stack.Http;
import io.questdb.kafka.stack.Jars;
import io.questdb.kafka.stack.Kafka;
import io.questdb.kafka.support.Avro;
import io.questdb.kafka.support.Cli;
import io.questdb.kafka.support.NeedsQuestDb9;
import io.questdb.kafka.support.Offline;
import io.questdb.kafka.support.Records;
import io.questdb.kafka.support.Servers;
import io.questdb.kafka.support.StandInRegistry;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.apache.kafka.connect.storage.Converter;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Avro that Apicurio's real serializer wrote. Only the registry is a stand-in. */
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
  private static final String READING =
      """
      {"ts": 1772600767123456, "calibrated": 1772600767000001, "sent": 1772600767123,
       "price": "\\u0007\\u00cf", "device": {"string": "d1"}, "v": {"double": 1.5}}
      """;

  private static URLClassLoader apicurio;

  private final StandInRegistry registry = new StandInRegistry();

  AvroIT() throws IOException {}

  @BeforeAll
  static void loadApicurio() throws Exception {
    List<URL> jars = new ArrayList<>();
    try (Stream<Path> files = Files.list(Jars.apicurio().resolve("apicurio"))) {
      for (Path jar : files.toList()) {
        jars.add(jar.toUri().toURL());
      }
    }
    apicurio = new URLClassLoader(jars.toArray(URL[]::new), AvroIT.class.getClassLoader());
  }

  @AfterAll
  static void unloadApicurio() throws IOException {
    apicurio.close();
  }

  @AfterEach
  void stop() {
    registry.close();
  }

  @Test
  @NeedsQuestDb9
  void theExampleAndTheCommandsNeedNoConverter() throws Exception {
    try (Pipe pipe = example()) {

      pipe.stack.kafka().sendBytes(new ProducerRecord<>(pipe.name, reading()));
      pipe.stack
          .kafka()
          .sendBytes(new ProducerRecord<>(pipe.name, Avro.framed(99, SCHEMA, READING)));

      pipe.submit().awaitCommitted(2);
      assertThatTheTableHasTheReading(pipe);

      registry.add(99, SCHEMA);
      Cli replay =
          Cli.run(
              "dead-letters",
              "replay",
              pipe.name,
              "--connect",
              pipe.stack.connect().url(),
              "--questdb",
              pipe.stack.questdb().address(),
              "--bootstrap-server",
              pipe.stack.kafka().address());
      assertThat(replay.status()).as(replay.err()).isZero();
      pipe.stack.questdb().awaitApplied();
      assertThat(pipe.stack.questdb().count(pipe.name)).isEqualTo(2);
      Cli verify = pipe.command("verify");
      assertThat(verify.status()).as(verify.out() + verify.err()).isZero();
    }
  }

  @Test
  @NeedsQuestDb9
  void apicuriosConverterGivesTheSameRow() throws Exception {
    try (Pipe pipe = example()) {
      pipe.stack.kafka().sendBytes(new ProducerRecord<>(pipe.name, reading()));
      registry.fault =
          exchange ->
              StandInRegistry.answer(
                  exchange,
                  200,
                  exchange.getRequestURI().getPath().endsWith("/references") ? "[]" : SCHEMA);
      pipe.config.keySet().removeAll(List.of("value.format", "schema.registry.url"));
      pipe.config.put("timestamp.string.fields", "calibrated");
      pipe.config.put("value.converter", "io.apicurio.registry.utils.converter.AvroConverter");
      apicuriosOptions()
          .forEach((name, value) -> pipe.config.put("value.converter." + name, value));
      pipe.submit().awaitCommitted(1);
      assertThatTheTableHasTheReading(pipe);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "avro,evolved,key_serial",
    "avro,avroByHeader,state",
    "protobuf,firstMessage,key_name"
  })
  void suggestGivesAConfigThatNeedsNoEdit(
      String format, String written, String column, @TempDir Path folder) throws Exception {
    Kafka kafka = Servers.local().kafka();
    String topic = Servers.name("framed");
    ConsumerRecord<byte[], byte[]> record = StandInRegistry.written(written);
    kafka.createTopic(topic, 1);
    kafka.sendBytes(new ProducerRecord<>(topic, 0, record.key(), record.value(), record.headers()));
    kafka.flush();
    String[] source = {"--topic", topic, "--bootstrap-server", kafka.address(), "--json"};
    assertThat(run(source, "suggest").err()).contains("Give --schema-registry");

    registry.authorization = "Bearer swordfish";
    Cli suggest =
        run(
            source,
            "suggest",
            "--schema-registry",
            registry.url(),
            "--set",
            "schema.registry.token=swordfish");
    assertThat(suggest.status()).as(suggest.out() + suggest.err()).isZero();
    assertThat(suggest.out() + suggest.err()).doesNotContain("swordfish");
    Map<String, String> config = ConfigFile.options(suggest.json().at("/connector/config"));
    assertThat(config)
        .containsEntry("value.format", format)
        .containsEntry("timestamp.field.name", "ts")
        .containsEntry("schema.registry.token", "${env:SCHEMA_REGISTRY_TOKEN}")
        .doesNotContainKey("columns");

    Files.writeString(folder.resolve("token"), "swordfish\n");
    config.put("schema.registry.token", "${directory:" + folder + ":token}");
    Cli preview = run(source, "preview", Cli.configFile(config).toString());
    assertThat(preview.json().at("/messages/0/rows/0/cells").fieldNames())
        .toIterable()
        .anyMatch(name -> name.endsWith(column));
  }

  @Test
  void suggestAndPreviewTakeAContainerFile(@TempDir Path folder) throws Exception {
    Path file =
        Files.write(
            folder.resolve("readings.avro"), Avro.container("deflate", SCHEMA, READING, READING));
    Cli suggest = Cli.run("suggest", file);
    assertThat(suggest.out()).as(suggest.err()).contains("\"avro\"").doesNotContain("split.field");
    Path config = Files.writeString(folder.resolve("sink.json"), suggest.out());
    assertThat(Cli.run("preview", config, file, "--json").json().at("/messages/0/rows")).hasSize(2);
  }

  private static Cli run(String[] last, String... first) throws Exception {
    return Cli.run(Stream.concat(Stream.of(first), Stream.of(last)).toArray());
  }

  /** The converter turns each event into Avro as it does in Debezium's worker. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "orders",
        "kinds-adaptive_time_microseconds",
        "kinds-connect",
        "kinds-isostring",
        "kinds-nanoseconds"
      })
  void debeziumsEventsGiveTheRowsOfTheirJson(String file) throws Exception {
    Map<String, String> config =
        new HashMap<>(
            Map.of(
                "value.jq",
                "debezium",
                "timestamp.field.name",
                "cdc_time",
                "integers.as",
                "long",
                "value.format",
                "json_envelope"));
    Offline json = new Offline(config);
    config.putAll(Map.of("value.format", "avro", "schema.registry.url", registry.url()));
    Offline avro = new Offline(config);
    Records structs = new Records("t", Map.of("value.converter.schemas.enable", "true"));
    Converter converter =
        create("io.apicurio.registry.utils.converter.AvroConverter", Converter.class);

    for (String event :
        Files.readAllLines(Path.of("src/test/resources/debezium/" + file + ".jsonl"))) {
      // The converter would write a column's default in place of its null.
      SchemaAndValue struct = structs.convert(event.replace("\"default\":\"none\",", ""));
      byte[] bytes =
          registering(
              () -> {
                converter.configure(apicuriosOptions(), false);
                return converter.fromConnectData("t", struct.schema(), struct.value());
              });
      Offline.Outcome outcome = avro.convert(null, bytes);
      assertThat(outcome.rows())
          .as("%s", outcome.rejection())
          .isNotEmpty()
          .isEqualTo(json.convert(event).rows());
    }
    assertThat(avro.pipeline.lastTables().get(0).columns())
        .isEqualTo(json.pipeline.lastTables().get(0).columns());
  }

  private Pipe example() throws Exception {
    Pipe pipe =
        new Pipe(Servers.local(), Servers.name("avro"), 1, "schema.registry.url", registry.url());
    pipe.config.put("table", pipe.name);
    Connect.Connector.read(CONFIG).config().forEach(pipe.config::putIfAbsent);
    return pipe.withDeadLetters();
  }

  private static void assertThatTheTableHasTheReading(Pipe pipe) {
    assertThat(
            pipe.stack
                .questdb()
                .sql("SELECT ts, calibrated, sent, price, device, v_double FROM " + pipe.name)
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

  @SuppressWarnings("unchecked") // It takes any of Avro's records.
  private byte[] reading() throws Exception {
    Serializer<Object> serializer =
        create("io.apicurio.registry.serde.avro.AvroKafkaSerializer", Serializer.class);
    return registering(
        () -> {
          serializer.configure(apicuriosOptions(), false);
          return serializer.serialize("t", Avro.datum(Avro.schema(SCHEMA), READING));
        });
  }

  private Map<String, String> apicuriosOptions() {
    return Map.of(
        "apicurio.registry.url", registry.url() + "/apis/registry/v2",
        "apicurio.registry.as-confluent", "true",
        "apicurio.registry.headers.enabled", "false",
        "apicurio.registry.auto-register", "true",
        "apicurio.registry.dereference-schema", "true");
  }

  /** Meanwhile the stand-in takes a schema by Apicurio's own API. */
  private byte[] registering(Callable<byte[]> serializer) throws Exception {
    registry.fault =
        exchange -> {
          JsonNode body = Http.JSON.readTree(exchange.getRequestBody());
          int id = 100 + registry.requests.size();
          registry.add(id, body.path("content").asText(body.toString()));
          StandInRegistry.answer(
              exchange,
              200,
              "{\"id\":\"t\",\"version\":\"1\",\"globalId\":%d,\"contentId\":%d}"
                  .formatted(id, id));
        };
    ClassLoader before = Thread.currentThread().getContextClassLoader();
    Thread.currentThread().setContextClassLoader(apicurio);
    try {
      return serializer.call();
    } finally {
      Thread.currentThread().setContextClassLoader(before);
      registry.fault = null;
    }
  }

  private static <T> T create(String name, Class<T> type) throws ReflectiveOperationException {
    return type.cast(apicurio.loadClass(name).getConstructor().newInstance());
  }
}
