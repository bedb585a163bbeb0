package io.questdb.kafka.format.registry;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.cli.pipeline.PluginPath;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.schema.RegisteredSchema;
import io.questdb.kafka.schema.SchemaId;
import io.questdb.kafka.support.Avro;
import io.questdb.kafka.support.Servers;
import io.questdb.kafka.support.StandInRegistry;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Framed records, from their bytes to their rows. */
class FramesTest {
  private static final String READING = "'site_name':'Zürich','state':'ON'";

  private final StandInRegistry registry = new StandInRegistry();
  private final RowCollector rows = new RowCollector();

  FramesTest() throws IOException {}

  @AfterEach
  void stop() {
    registry.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          avro     | avro             | 'key_serial':70001,'ts':'2026-01-01T00:00:00.000001Z',READING,'kwh':1.5
          avro     | evolved          | 'key_serial':70001,'note':'new','ts':'2026-01-01T00:00:00.000001Z',READING
          avro     | avroByHeader     | 'ts':'2026-01-01T00:00:00.000001Z',READING,'kwh':1.5
          avro     | jsonKey          | 'key_serial':7.0,'ts':'2026-01-01T00:00:00.000001Z',READING,'kwh':1.5
          protobuf | firstMessage     | 'key_name':'Lyon','ts':'2026-01-01T00:00:00.000001Z','site_name':'Lyon','kwh':'19.99000000000000000000000000000000000000','cost_currency_code':'EUR','cost_units':3,'cost_nanos':0
          protobuf | secondMessage    | 'tags_line':'b'
          protobuf | nestedMessage    | 'by':'Ana'
          protobuf | protobufByHeader | 'level':3
          """)
  void readsWhatConfluentsSerializersWrite(String format, String name, String cells)
      throws IOException {
    for (String keys : List.of("StringConverter", "ByteArrayConverter")) {
      assertThat(
              convert(
                  pipeline("value.format", format, "key.converter", keys),
                  StandInRegistry.written(name)))
          .isEqualTo("{" + cells.replace("READING", READING) + "}");
    }
  }

  @ParameterizedTest
  @CsvSource({"avro,avro", "protobuf,firstMessage", "protobuf,nestedMessage"})
  void aFrameMayBeCutOrDamagedAnywhere(String format, String name) throws IOException {
    Pipeline pipeline = pipeline("value.format", format);
    byte[] value = StandInRegistry.written(name).value();
    for (int at = 0; at < value.length; at++) {
      byte[] damaged = value.clone();
      damaged[at] = (byte) ~value[at];
      for (byte[] bytes : List.of(damaged, Arrays.copyOf(value, at))) {
        assertThat(pipeline.convert(StandInRegistry.record(null, bytes)).cause())
            .isNotEqualTo("internal-error");
      }
    }
  }

  @Test
  void aSchemaIsLookedUpOnce() throws IOException {
    registry.add(70, Avro.record("{'name':'a','type':'int'}"));
    Pipeline pipeline = pipeline();
    for (int i = 0; i < 3; i++) {
      assertThat(convert(pipeline, null, "000000004602")).isEqualTo("{'a':1}");
    }
    assertThat(registry.requests).containsExactly("/schemas/ids/70");
  }

  @Test
  void referencesMayBeNestedAndSharedAndMakeUpAUnion() throws IOException {
    registry.add(70, "{'type':'enum','name':'E','symbols':['X','Y']}");
    registry.add(71, "{'type':'record','name':'A','fields':[{'name':'a','type':'E'}]}", 70);
    registry.add(72, "{'type':'record','name':'B','fields':[{'name':'b','type':'E'}]}", 70);
    registry.add(73, "['A','B']", 71, 72);
    Pipeline pipeline = pipeline();
    assertThat(convert(pipeline, null, "00000000490002")).isEqualTo("{'a':'Y'}");
    assertThat(convert(pipeline, null, "00000000490200")).isEqualTo("{'b':'X'}");
  }

  @Test
  void ofTwoVersionsOfOneReferenceTheFirstCounts() throws IOException {
    registry.add(70, "{'type':'enum','name':'E','symbols':['X']}");
    registry.add(71, "{'type':'enum','name':'E','symbols':['X','Y']}");
    ObjectNode old =
        registry.add(72, "{'type':'record','name':'A','fields':[{'name':'e','type':'E'}]}", 70);
    ObjectNode evolved =
        registry.add(73, Avro.record("{'name':'e','type':'E'},{'name':'a','type':'A'}"), 71, 72);
    old.withObject("/references/0").put("name", "E");
    evolved.withObject("/references/0").put("name", "E");
    assertThat(convert(pipeline(), null, "00000000490200")).isEqualTo("{'e':'Y','a_e':'X'}");
  }

  /** Alarm holds the entry of a map, then Raised and Cleared. */
  @Test
  void messageIndexesCountAMapsEntryAsInJavaGoAndPython() throws IOException {
    Pipeline pipeline = pipeline("value.format", "protobuf");
    String id = HexFormat.of().formatHex(StandInRegistry.written("secondMessage").value(), 0, 5);
    assertThat(convert(pipeline, null, id + "040202" + "0803")).isEqualTo("{'level':3}");
    assertThat(convert(pipeline, null, id + "040202")).isEqualTo("{'level':0}");
    assertThat(convert(pipeline, null, id + "040204" + "0a0141")).isEqualTo("{'by':'A'}");
  }

  @Test
  void aKeyWithoutAFrameIsReadAsEver() throws IOException {
    registry.add(70, Avro.record("{'name':'a','type':'int'}"));
    registry.add(71, "'string'");
    assertThat(convert(pipeline(), "6d31", "000000004602")).isEqualTo("{'key':'m1','a':1}");
    assertThat(convert(pipeline(), "0000000047046d31", "000000004602"))
        .isEqualTo("{'key':'m1','a':1}");
    assertThat(
            convert(pipeline("key.converter", "LongConverter"), "0000000047000000", "000000004602"))
        .isEqualTo("{'key':1191182336,'a':1}");
    assertThat(convert(pipeline(), "0000019b76daa800", "000000004602"))
        .contains("The key", "does not know", "key.converter");
    assertThat(convert(pipeline("include.key", "false"), "0000019b76daa800", "000000004602"))
        .isEqualTo("{'a':1}");
  }

  @Test
  void aTombstoneHasItsFramedKey() throws IOException {
    assertThat(
            convert(
                pipeline("tombstones", "row"),
                StandInRegistry.record(StandInRegistry.written("avro").key(), null)))
        .isEqualTo("{'key_serial':70001}");
  }

  @Test
  void eachRecordThatCannotBeReadSaysWhy() throws IOException {
    registry.add(70, "{'type':'record'}");
    registry.add(71, "'A'", 99);
    registry.add(72, "'A'", 72);
    registry.add(73, "{'type':'int','doc':'" + "x".repeat(2 << 20) + "'}");
    Pipeline avro = pipeline();
    assertThat(convert(avro, null, "000000006302"))
        .contains("schema 99: the registry does not know");
    assertThat(convert(avro, null, "000000004602")).contains("no Avro schema");
    assertThat(convert(avro, null, "000000004702")).contains("refers to version 1 of \"99\"");
    assertThat(convert(avro, null, "000000004802")).contains("no Avro schema");
    assertThat(convert(avro, null, "000000004902")).contains("passes the limit");
    assertThat(convert(avro, null, "00000000000000000102"))
        .contains("Apicurio's id of eight bytes");
    assertThat(convert(avro, null, "7b2261223a317d"))
        .contains("neither a schema's id", "value.format=json");
    assertThat(convert(avro, StandInRegistry.written("secondMessage")))
        .contains("needs value.format=protobuf");

    Pipeline protobuf = pipeline("value.format", "protobuf");
    String id = HexFormat.of().formatHex(StandInRegistry.written("secondMessage").value(), 0, 5);
    assertThat(convert(protobuf, null, id + "0204")).contains("no message at the index 2");
    assertThat(convert(protobuf, null, "0801"))
        .contains("no id of a schema", "protobuf.descriptor");
    assertThat(convert(protobuf, StandInRegistry.written("avro")))
        .contains("needs value.format=avro");
  }

  @Test
  void anIdThatWasUnknownIsAskedForAgain() throws IOException {
    Pipeline pipeline = pipeline();
    assertThat(convert(pipeline, null, "000000004602")).contains("does not know");
    registry.add(70, Avro.record("{'name':'a','type':'int'}"));
    Servers.eventually().until(() -> convert(pipeline, null, "000000004602").equals("{'a':1}"));
  }

  @Test
  void aRegistryWithoutDescriptorsIsNoFaultOfTheRecords() throws IOException {
    registry.hasDescriptors = false;
    Pipeline.Verdict verdict =
        pipeline("value.format", "protobuf").convert(StandInRegistry.written("secondMessage"));
    assertThat(verdict.stopsTask()).isTrue();
    assertThat(verdict.reason()).contains("format=serialized");
  }

  @Test
  void theCacheKeepsTheSchemasThatWereUsedLast() {
    SchemaCache<String> cache = new SchemaCache<>(() -> 0);
    for (int id = 1; id <= 5000; id++) {
      cache.put(new SchemaId(id, null), new RegisteredSchema.Json(), "reader");
      assertThat(cache.get(new SchemaId(1, null))).isNotNull();
    }
    assertThat(
            IntStream.rangeClosed(1, 5000).filter(id -> cache.get(new SchemaId(id, null)) != null))
        .hasSize(4096)
        .contains(5000);
  }

  private Pipeline pipeline(String... options) throws IOException {
    Map<String, String> config =
        new HashMap<>(
            Map.of(
                "host",
                "127.0.0.1",
                "value.format",
                "avro",
                "schema.registry.url",
                registry.url()));
    for (int i = 0; i < options.length; i += 2) {
      config.put(options[i], options[i + 1]);
    }
    return new Pipeline(SinkConfig.of(config), new PluginPath().chain(config), rows, false);
  }

  private String convert(Pipeline pipeline, String key, String value) {
    return convert(
        pipeline,
        StandInRegistry.record(
            key == null ? null : HexFormat.of().parseHex(key), HexFormat.of().parseHex(value)));
  }

  /** The row's own cells, or the reason for a rejection. */
  private String convert(Pipeline pipeline, ConsumerRecord<byte[], byte[]> record) {
    Pipeline.Verdict verdict = pipeline.convert(record);
    if (verdict.isRejected()) {
      return verdict.reason();
    }
    ObjectNode cells = rows.rows().get(0).cells();
    cells.properties().removeIf(cell -> cell.getKey().matches("timestamp|kafka_.*"));
    return cells.toString().replace('"', '\'');
  }
}
