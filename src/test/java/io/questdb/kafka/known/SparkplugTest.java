package io.questdb.kafka.known;

import static io.questdb.kafka.known.Rows.cells;
import static io.questdb.kafka.support.Tahu.metric;
import static io.questdb.kafka.support.Tahu.payload;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.support.Descriptors;
import io.questdb.kafka.support.Offline;
import io.questdb.kafka.support.Tahu;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.connect.data.SchemaAndValue;
import org.eclipse.tahu.message.model.DataSet;
import org.eclipse.tahu.message.model.DataSetDataType;
import org.eclipse.tahu.message.model.MetaData;
import org.eclipse.tahu.message.model.Metric;
import org.eclipse.tahu.message.model.MetricDataType;
import org.eclipse.tahu.message.model.Parameter;
import org.eclipse.tahu.message.model.ParameterDataType;
import org.eclipse.tahu.message.model.PropertyDataType;
import org.eclipse.tahu.message.model.PropertySet;
import org.eclipse.tahu.message.model.PropertyValue;
import org.eclipse.tahu.message.model.Row;
import org.eclipse.tahu.message.model.SparkplugBPayload;
import org.eclipse.tahu.message.model.Template;
import org.eclipse.tahu.message.model.Value;
import org.eclipse.tahu.protobuf.SparkplugBProto;
import org.eclipse.tahu.util.CompressionAlgorithm;
import org.eclipse.tahu.util.PayloadUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.NullSource;

class SparkplugTest {
  private static final BigInteger MOST = new BigInteger("18446744073709551615");

  /** The columns value, unsigned and text: with the datatype, and without. */
  static Stream<Arguments> values() {
    return Stream.of(
        arguments(MetricDataType.Int8, (byte) -128, "-128.0 - -", "- 4294967168 -"),
        arguments(MetricDataType.Int16, (short) -2, "-2.0 - -", "- 4294967294 -"),
        arguments(MetricDataType.Int32, -19, "-19.0 - -", "- 4294967277 -"),
        arguments(MetricDataType.Int32, 19, "19.0 - -", "19.0 - -"),
        arguments(
            MetricDataType.Int64,
            -9_007_199_254_740_993L,
            "- - -9007199254740993",
            "- 18437736874454810623 -"),
        arguments(MetricDataType.UInt8, (short) 255, "255.0 - -", "255.0 - -"),
        arguments(MetricDataType.UInt32, 4_294_967_295L, "4.294967295E9 - -", "4.294967295E9 - -"),
        arguments(MetricDataType.UInt64, MOST, "- - " + MOST, "- " + MOST + " -"),
        arguments(MetricDataType.Float, 0.1f, "0.1 - -", "0.1 - -"),
        arguments(MetricDataType.Double, -21.5, "-21.5 - -", "-21.5 - -"),
        arguments(MetricDataType.Double, null, "- - -", "- - -"),
        arguments(MetricDataType.Boolean, false, "- - false", "- - false"),
        arguments(MetricDataType.String, "运行", "- - 运行", "- - 运行"),
        arguments(MetricDataType.Bytes, new byte[] {1}, "- - AQ==", "- - AQ=="),
        arguments(MetricDataType.Int16Array, new Short[] {-2, 3}, "- - [-2,3]", "- - /v8DAA=="));
  }

  @ParameterizedTest
  @MethodSource("values")
  void aValueIsNeverGuessed(MetricDataType type, Object value, String typed, String untyped)
      throws Exception {
    SparkplugBPayload payload = payload(1, metric(null, 7L, type, value));
    assertThat(cells(rows(Tahu.withTypes(payload)), "alias datatype value unsigned text"))
        .containsExactly("7 " + type + " " + typed);
    assertThat(cells(rows(Tahu.withoutTypes(payload)), "alias datatype value unsigned text"))
        .containsExactly("7 - " + untyped);
  }

  static Stream<Arguments> structures() throws Exception {
    return Stream.of(
        arguments(MetricDataType.Int8Array, new Byte[] {-1, 2}, "[-1,2]"),
        arguments(MetricDataType.Int32Array, new Integer[] {-1, 2}, "[-1,2]"),
        arguments(
            MetricDataType.Int64Array, new Long[] {Long.MIN_VALUE}, "[" + Long.MIN_VALUE + "]"),
        arguments(MetricDataType.UInt8Array, new Short[] {255}, "[255]"),
        arguments(MetricDataType.UInt16Array, new Integer[] {65535}, "[65535]"),
        arguments(MetricDataType.UInt32Array, new Long[] {4294967295L}, "[4294967295]"),
        arguments(MetricDataType.UInt64Array, new BigInteger[] {MOST}, "[" + MOST + "]"),
        arguments(MetricDataType.FloatArray, new Float[] {0.1f, -2f}, "[0.1,-2.0]"),
        arguments(MetricDataType.DoubleArray, new Double[] {0.1}, "[0.1]"),
        arguments(
            MetricDataType.BooleanArray,
            new Boolean[] {true, false, false, true, true, true, false, false, true},
            "[true,false,false,true,true,true,false,false,true]"),
        arguments(MetricDataType.StringArray, new String[] {"é", "", "b"}, "['é','','b']"),
        arguments(
            MetricDataType.DataSet,
            new DataSet(
                1,
                List.of("t"),
                List.of(DataSetDataType.Int32),
                List.of(new Row(List.of(new Value<>(DataSetDataType.Int32, -1))))),
            "{'columns':['t'],'rows':[[-1]]}"),
        arguments(
            MetricDataType.Template,
            new Template(
                "1",
                "Motor",
                false,
                List.of(metric("rpm", null, MetricDataType.Int16, (short) -5)),
                List.of(new Parameter("poles", ParameterDataType.Int32, 4))),
            "{'template_ref':'Motor','version':'1','parameters':{'poles':4},'metrics':[{'name':'rpm','datatype':'Int16','value':-5}]}"));
  }

  @ParameterizedTest
  @MethodSource("structures")
  void aStructureIsItsJson(MetricDataType type, Object value, String json) throws Exception {
    assertThat(cells(rows(Tahu.withTypes(payload(1, metric("m", null, type, value)))), "text"))
        .containsExactly(json);
  }

  @Test
  void aMetricKeepsWhatDescribesIt() throws Exception {
    Metric flow = metric("flow", 1L, MetricDataType.Double, 99.0);
    flow.setHistorical(true);
    flow.setMetaData(new MetaData.MetaDataBuilder().description("inlet").createMetaData());
    flow.setProperties(
        new PropertySet.PropertySetBuilder()
            .addProperty("Quality", new PropertyValue<>(PropertyDataType.Int32, 500))
            .addProperty("engLow", new PropertyValue<>(PropertyDataType.Int32, -40))
            .createPropertySet());
    assertThat(
            cells(
                rows(Tahu.withTypes(payload(5, flow))),
                "timestamp seq quality is_historical properties metadata"))
        .containsExactly(
            "2026-01-01T00:00:05.000000Z 5 500 true {'engLow':-40} {'description':'inlet'}");
  }

  @ParameterizedTest
  @NullSource
  @EnumSource
  void aLargePayloadMayBeCompressed(CompressionAlgorithm algorithm) throws Exception {
    Metric[] metrics = new Metric[10_000];
    for (int i = 0; i < metrics.length; i++) {
      metrics[i] = metric(null, (long) i, MetricDataType.Int32, i);
    }
    SparkplugBPayload plain = payload(1, metrics);
    SparkplugBPayload packed =
        algorithm == null
            ? PayloadUtil.compress(plain, true)
            : PayloadUtil.compress(plain, algorithm, true);
    assertThat(Rows.of(Tahu.withTypes(packed), "protobuf", "sparkplug"))
        .hasSize(metrics.length)
        .allMatch(row -> row.get("alias").asInt() == row.get("value").asInt());
  }

  @Test
  void theKeyNamesTheNodeAndADeathIsARow() throws Exception {
    Offline task =
        new Offline(
            Map.of(
                "value.format",
                "protobuf",
                "value.jq",
                "sparkplug",
                "timestamp.field.name",
                "timestamp",
                "include.key",
                "false"));
    byte[] will =
        Tahu.withTypes(
            new SparkplugBPayload(null, List.of(metric("bdSeq", null, MetricDataType.Int64, 0L))));
    Map<String, byte[]> messages =
        new TreeMap<>(
            Map.of(
                "spBv1.0/plant/DDEATH/n1/pump",
                Tahu.withTypes(payload(9)),
                "spBv1.0/plant/NDEATH/n1",
                will,
                "unrelated",
                will));
    List<ObjectNode> rows = new ArrayList<>();
    messages.forEach(
        (key, value) ->
            rows.add(
                task.convert(task.records.next(key, new SchemaAndValue(null, value)))
                    .rows()
                    .get(0)
                    .cells()));
    assertThat(cells(rows, "node message_type seq name"))
        .containsExactly("plant/n1/pump DDEATH 9 -", "plant/n1 NDEATH - bdSeq", "- - - bdSeq");
  }

  /** A descriptor, which a program needs to look at a message first, must give the same rows. */
  private static List<ObjectNode> rows(byte[] message) {
    List<ObjectNode> rows = Rows.of(message, "protobuf", "sparkplug");
    assertThat(
            Rows.of(
                message,
                "protobuf",
                "select(.seq > 0) | sparkplug",
                "protobuf.descriptor",
                Descriptors.of(SparkplugBProto.getDescriptor()),
                "protobuf.message",
                "org.eclipse.tahu.protobuf.Payload"))
        .isEqualTo(rows);
    return rows;
  }
}
