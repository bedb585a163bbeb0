package io.questdb.kafka.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.cli.pipeline.PluginPath;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.support.Offline;
import io.questdb.kafka.support.Records;
import io.questdb.kafka.worker.OriginalRecord;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.sink.SinkRecord;
import org.apache.kafka.connect.storage.SimpleHeaderConverter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Records through Connect's own converters and transforms, as the commands run them. */
class ConverterOutputTest {
  private static final String BIG = "18446744073709551615";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'v':18446744073709551615}",
        "{'v':9223372036854775808}",
        "{'v':-9223372036854775809}",
        "{'v':9223372036854775807}",
        "{'v':12345678901234567.89}",
        "{'v':9007199254740.993}",
        "{'v':0.30000000000000004}",
        "{'v':1e999}",
        "{'v':1E-400}",
        "{'v':-1.5e+3}",
        "{'v':[1,{'a':18446744073709551616}]}",
        "{'v':1,'v':2}",
        "{'v':{'a':1,'\\u0061':1}}",
        "{'s':'\\\\','v':1,'v':2}",
        "{'s':'\\':{[','v':[],'v':{}}",
        "{'v':1}{'v':2}",
        "{'v':1}\n{'v':2}\n",
        "{'v':1} and more",
        "{'v':1},",
        "{'v':1}}",
        "{'v':1}\0",
        "\ufeff{'v':1.00000000000000001}",
        "null {'v':1}",
        "null",
        " ",
        "1 2",
        "true false",
        "'a' 'b'",
        "18446744073709551615",
        "[{'v':1}][{'v':2}]"
      })
  void theRowsOrTheRejectionAreThoseOfRawJson(String message) throws IOException {
    for (String options :
        List.of(
            "columns=v DECIMAL(38,18)",
            "columns=v VARCHAR",
            "columns=v DOUBLE",
            "split.field=.",
            "split.field=.;transforms=t;transforms.t.type=io.questdb.kafka.OrderBookToArray$Key;transforms.t.mappings=a:b:c")) {
      assertThat(outcome(options, message))
          .as(options)
          .isEqualTo(
              outcome(options + ";value.format=json;value.converter=StringConverter", message));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
              {'v':18446744073709551615}                  | "v":"18446744073709551615"
          {'v':1.00000000000000001,'levels':[{'p':1}]} | "ps":[1.0]
          {'v':1}{'levels':[{'p':1}]}                 | the transforms saw only the first
          """)
  void nothingGetsPastATransform(String message, String expected) throws IOException {
    String options =
        "split.field=.;columns=v"
            + " VARCHAR;transforms=t;transforms.t.mappings=levels:ps:p;transforms.t.type=io.questdb.kafka.StructArrayExplode$Value";

    assertThat(outcome(options, message)).contains(expected).doesNotContain("levels");
  }

  @Test
  void anEnvelopeLosesNoDocumentAndNoDigit() throws IOException {
    String options = "value.converter=JsonConverter;columns=v DECIMAL(20,0)";
    String envelope =
        "{'schema':{'type':'struct','fields':[{'field':'v','type':'int64'}]},'payload':{'v':"
            + BIG
            + "}}";

    assertThat(outcome(options, envelope)).contains(BIG);
    assertThat(outcome(options, envelope + envelope)).contains("More JSON follows");
  }

  @Test
  void aKeyKeepsItsDigits() throws IOException {
    assertThat(
            outcome(
                "key.converter=JsonConverter;key.converter.schemas.enable=false;columns=key"
                    + " VARCHAR",
                record(BIG, "{'v':1}")))
        .contains(BIG);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
              007   | 007   |       |
          null  | null  |       |
          1.10  | 1.10  | other |
          [01]  | [01]  | other |
          007   | 8     | h     |
          007   | 7     |       | SimpleHeaderConverter
          """)
  void aHeaderIsWhatWasSentUnlessTheConnectorChangesIt(
      String sent, String stored, String setByTransform, String converter) {
    Offline run =
        new Offline(
            Map.of(
                "columns",
                "header_h VARCHAR",
                "value.jq",
                "{h: $headers.h}",
                "transforms",
                setByTransform == null ? "" : "t",
                "header.converter",
                converter == null ? "" : converter));
    ConsumerRecord<byte[], byte[]> original = record(null, "{}");
    original.headers().add("h", sent.getBytes(UTF_8));
    SinkRecord record = run.records.next(null, "{}");
    record
        .headers()
        .add("h", new SimpleHeaderConverter().toConnectHeader("t", "h", sent.getBytes(UTF_8)));
    if (setByTransform != null) {
      record.headers().addInt(setByTransform, 8);
    }

    JsonNode row = run.convert(OriginalRecord.attach(record, original)).rows().get(0).cells();

    assertThat(List.of(row.get("h").asText(), row.get("header_h").asText())).containsOnly(stored);
  }

  private static ConsumerRecord<byte[], byte[]> record(String key, String value) {
    return new ConsumerRecord<>(
        "t",
        0,
        0,
        Records.KAFKA_TIME,
        TimestampType.CREATE_TIME,
        -1,
        -1,
        key == null ? null : key.getBytes(UTF_8),
        value.replace('\'', '"').getBytes(UTF_8),
        new RecordHeaders(),
        Optional.empty());
  }

  private static String outcome(String options, String message) throws IOException {
    return outcome(options, record(null, message));
  }

  private static String outcome(String options, ConsumerRecord<byte[], byte[]> record)
      throws IOException {
    Map<String, String> config =
        new HashMap<>(Map.of("client.conf.string", "http::addr=127.0.0.1:1;"));
    Stream.of(options.split(";"))
        .map(option -> option.split("=", 2))
        .forEach(pair -> config.put(pair[0], pair[1]));
    RowCollector rows = new RowCollector();
    Pipeline.Verdict verdict =
        new Pipeline(SinkConfig.of(config), new PluginPath().chain(config), rows, false)
            .convert(record);
    return verdict.isRejected() ? verdict.reason() : rows.rows().toString();
  }
}
