package io.questdb.kafka.mapping;

import static io.questdb.kafka.support.Payload.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.support.Offline;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each format and known message, from bytes to the values that the mapping gets. */
class FormatsTest {

  static Stream<Arguments> messages() {
    return Stream.of(
        Arguments.of(
            "csv",
            "",
            "\ufeffa, b ,c\r\n\r\n1.50, \"x, \"\"y\"\"\" ,\r,,\r007,,-2\n",
            "{'a':1.5,'b':'x, \\'y\\'','c':null}{'a':'007','b':null,'c':-2}"),
        Arguments.of("csv", "", "sep=;\r\na;b\r\n1;x,y", "{'a':1,'b':'x,y'}"),
        Arguments.of(
            "xml",
            "",
            "<n:a xmlns='v' xmlns:n='u' n:k='1'><n:b u='m'>2.5</n:b><c>x</c><c><![CDATA[<]]></c><d"
                + " i:nil='true' xmlns:i='http://www.w3.org/2001/XMLSchema-instance'/></n:a>",
            "{'k':1,'b':{'u':'m','value':2.5},'c':['x','<'],'d':null}"),
        Arguments.of(
            "json",
            "senml | [.timestamp, .name, .value, .sum]",
            "[{'bn':'d:','bv':2,'bs':1},{'n':'a','t':-6,'v':1,'s':4}]",
            "['2026-01-01T00:00:00Z','d:a',3,5]"),
        Arguments.of(
            "json",
            "maxwell",
            "{'database':'d','table':'t','type':'bootstrap-insert','ts':1,'data':{'id':1}}{'database':'d','type':'table-create'}",
            "{'id':1,'cdc_op':'snapshot','cdc_table':'t','cdc_time':'1970-01-01T00:00:01Z'}"),
        Arguments.of(
            "json",
            "canal",
            "{'isDdl':false,'type':'DELETE','table':'t','es':1000,'sqlType':{'id':4,'zip':12},'data':[{'id':'1','zip':'10'}]}",
            "{'id':1,'zip':'10','cdc_op':'delete','cdc_table':'t','cdc_time':'1970-01-01T00:00:01Z'}"),
        Arguments.of(
            "json",
            "dms | [.cdc_op, .id]",
            "{'data':{'id':1},'metadata':{'record-type':'data','operation':'load','timestamp':'2026-01-01T00:00:00Z'}}",
            "['snapshot',1]"),
        Arguments.of(
            "json",
            "collectd | [.plugin_instance, .name, .value]",
            "[{'plugin':'p','plugin_instance':'i','time':1.5,'dsnames':['rx','tx'],'values':[1,2]}]",
            "['i','rx',1]['i','tx',2]"));
  }

  @ParameterizedTest
  @MethodSource("messages")
  void readsText(String format, String jq, String message, String values) {
    byte[] bytes = (format.equals("json") ? message.replace('\'', '"') : message).getBytes(UTF_8);
    assertThat(read(bytes, "value.format", format, "value.jq", jq)).isEqualTo(values);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "msgpack|83a174d6ff00000001a175cfffffffffffffffffa162c40101|{'t':'1970-01-01T00:00:01Z','u':18446744073709551615,'b':'AQ=='}",
        "msgpack|81a166ca51ba43b7|{'f':100000000000.0}",
        "cbor|83c24180c34180c48221c241ff|[128,-129,2.55]",
        "cbor|a16166fa51ba43b7|{'f':100000000000.0}",
        "cbor|a36174c10161751bffffffffffffffff6166fa3dcccccd|{'t':'1970-01-01T00:00:01Z','u':18446744073709551615,'f':0.1}"
      })
  void readsBinary(String format, String hex, String values) {
    assertThat(read(HexFormat.of().parseHex(hex), "value.format", format)).isEqualTo(values);
  }

  @Test
  void aTextColumnKeepsANumbersSpelling() {
    Offline task =
        new Offline(
            Map.of(
                "value.format",
                "csv",
                "csv.delimiter",
                ";",
                "decimal.separator",
                ",",
                "columns",
                "b VARCHAR",
                "value.jq",
                "select(.a > 1) | {a, b}"));
    assertThat(task.convert(null, "a;b\n1,50;1,50".getBytes(UTF_8)).rows())
        .singleElement()
        .asString()
        .contains("1.5", "1,50");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "senml",
        "collectd",
        "debezium",
        "maxwell",
        "canal",
        "dms",
        "otlp_metrics",
        "otlp_logs",
        "prometheus",
        "sparkplug",
        "logfmt",
        "syslog"
      })
  void aKnownMessageRejectsAnotherShape(String function) {
    for (String message : List.of("{\"temp\":1}", "[{\"temp\":1}]", "\"plain words\"", "7")) {
      assertThatThrownBy(
              () -> read(message.getBytes(UTF_8), "value.format", "json", "value.jq", function))
          .as(message)
          .hasMessageContaining(function + " needs");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"json", "csv", "xml", "msgpack", "cbor", "influx"})
  void bytesOfAnotherFormatNameItsOption(String format) {
    Map<String, byte[]> samples =
        Map.of(
            "json",
            "{\"a\":1,\"b\":2}".getBytes(UTF_8),
            "csv",
            "x,1,2".getBytes(UTF_8),
            "xml",
            "<a b=\"1\"/>".getBytes(UTF_8),
            "influx",
            "m,t=1 v=1".getBytes(UTF_8),
            "msgpack",
            HexFormat.of().parseHex("82a2747301a17602"),
            "cbor",
            HexFormat.of().parseHex("a262747301617602"));
    samples.forEach(
        (other, bytes) -> {
          if (!other.equals(format)) {
            assertThatThrownBy(() -> read(bytes, "value.format", format))
                .as(other)
                .hasMessageContaining("value.format=" + other);
          }
        });
  }

  @ParameterizedTest
  @CsvSource({
    "msgpack,81810101a161,a key is a map",
    "msgpack,819101a161,a key is a map",
    "msgpack,81a161c1,not MessagePack",
    "cbor,a16161f0,a simple value",
    "cbor,a16161,not CBOR",
    "cbor,81c48201,not CBOR",
    "xml,3c21444f43545950452072205b015d3e3c722f3e,not XML",
    "json,0000007b7fffffff,not valid JSON"
  })
  void badBytesAreMalformed(String format, String hex, String reason) {
    assertThatThrownBy(() -> read(HexFormat.of().parseHex(hex), "value.format", format))
        .hasMessageContainingAll(reason, "cause=malformed");
  }
}
