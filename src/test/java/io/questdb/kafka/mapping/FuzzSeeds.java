package io.questdb.kafka.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.opentelemetry.api.common.Attributes;
import io.opentelemetry.api.logs.Severity;
import io.opentelemetry.exporter.internal.marshal.Marshaler;
import io.questdb.kafka.support.Avro;
import io.questdb.kafka.support.Descriptors;
import io.questdb.kafka.support.OtelSdk;
import io.questdb.kafka.support.Packing;
import io.questdb.kafka.support.Wire;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** The configs that {@link Fuzz} tries, each with a message that it stores. */
final class FuzzSeeds {
  @SuppressWarnings("ArrayRecordComponent") // Nothing compares or changes it.
  record Seed(byte[] message, Map<String, String> config) {}

  private static final String AVRO =
      Avro.record(
          "{'name':'t','type':{'type':'long','logicalType':'local-timestamp-nanos'}},"
              + "{'name':'d','type':{'type':'bytes','logicalType':'big-decimal'}},"
              + "{'name':'m','type':{'type':'map','values':{'type':'array','items':['null','float','R']}}}");
  private static final String DATUM =
      "{'t':1,'d':'\\u0002a\\u0002','m':{'k':[null,{'float':1.5}]}}";

  private static final Marshaler METRICS =
      OtelSdk.metrics(
          meter -> {
            meter
                .counterBuilder("a")
                .build()
                .add(1, Attributes.builder().put("b", "c", "d").build());
            meter
                .histogramBuilder("e")
                .setExplicitBucketBoundariesAdvice(List.of(1.0))
                .build()
                .record(1);
            meter.histogramBuilder("spread").build().record(1);
          });

  private static final Marshaler LOGS =
      OtelSdk.logs(
          logger -> logger.logRecordBuilder().setSeverity(Severity.WARN).setBody("a").emit());

  /** An integer with a quality, booleans, a data set and a template. */
  private static final byte[] SPARKPLUG =
      Wire.of(
          1,
          1,
          2,
          Wire.of(2, 1, 9, Wire.of(1, "Quality", 2, Wire.of(1, 3, 3, 192)), 10, -1),
          2,
          Wire.of(1, "a", 4, 32, 16, new byte[] {1, 0, 0, 0, -1}),
          2,
          Wire.of(1, "b", 17, Wire.of(2, "c", 3, 1, 4, Wire.of(1, Wire.of(1, 255)))),
          2,
          Wire.of(1, "d", 18, Wire.of(2, Wire.of(1, "e", 13, 1.5), 3, Wire.of(1, "f", 8, "g"))));

  static final List<Seed> ALL =
      List.of(
          text("json", "{'a':1.5,'b':{'c':[1,2]}}\n[{'d':'é'}]", "split.field", "."),
          text(
              "json_envelope",
              "{'schema':{'fields':[{'field':'a','name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'2'}}]},'payload':{'a':'AQ=='}}"),
          text("influx", "m,t=a\\ b f=1.5,i=2i,s='x' 1772600767000000000"),
          text(
              "json",
              "{'r':{'a':[1],'b':'{}','c':'x'}}",
              "value.jq",
              "(.. | strings) |= (try fromjson catch ascii_upcase) | del(.a[]?) | .[]? // ."),
          text(
              "influx",
              "m f=1 1772600767000000000",
              "value.jq",
              "with_entries(.value |= (tostring | tonumber? // .))"),
          text(
              "connect",
              "2026-03-04T05:06:07",
              "timestamp.field.name",
              "value",
              "timestamp.zone",
              "Europe/Paris"),
          text(
              "connect",
              "Wed 04 Mar 2026 5:06:07.1 PM CET",
              "timestamp.field.name",
              "value",
              "timestamp.string.format",
              "E dd MMM yyyy h:mm:ss.U+ a z"),
          text(
              "json",
              "{'t':1772600767,'a':'2026-03-04T05:06:07Z','b':1.25,'c':[1,2],'d':'0x01'}",
              "timestamp.field.name",
              "t",
              "columns",
              "a TIMESTAMP_NS, b DECIMAL(9,2), c DOUBLE[], d LONG256",
              "null.values",
              "-1"),
          text("csv", "a,b\r\n'1,5','x''y'\n", "decimal.separator", ","),
          text(
              "xml",
              "<?xml version='1.0' encoding='UTF-8'?><r xmlns:n='u'><!--c--><?p?><a"
                  + " n:k='1'>&#233;<![CDATA[<]]></a></r>",
              "split.field",
              "a"),
          hex(
              "msgpack",
              "85a174d6ff00000001a175cd0100a162c40101a16c92cb3ff800000000000001a16d8101c3"),
          hex("cbor", "d90100a56174c1016164c4822119012c6162c24101616c9ff93e0001ff63616263d81900"),
          hex(
              "protobuf",
              "0a0e0a0161120911000000000000f83f0a0c0a0162120732050a031a0178",
              "protobuf.descriptor",
              Descriptors.WELL_KNOWN,
              "protobuf.message",
              "google.protobuf.Struct"),
          seed("avro", Avro.bare(AVRO, DATUM), "avro.schema", AVRO),
          seed("avro", Avro.container("null", AVRO, DATUM, DATUM)),
          container("deflate"),
          container("snappy"),
          container("zstandard"),
          container("bzip2"),
          container("xz"),
          text("text", "a=1.5 b='x\\ty\\x41\\u00e9' c", "value.jq", "logfmt"),
          text(
              "text", "<165>1 2026-03-04T05:06:07Z h app 7 - [a@1 k='x'] hi", "value.jq", "syslog"),
          text("text", "<34>Jan  1 00:00:05 gw cron[7]: hi", "value.jq", "syslog"),
          text(
              "json",
              "{'b':[['1.5',2],{'px':1,'qty':2}],'a':{'2':1}}",
              "value.jq",
              ".b |= bids | .a |= asks"),
          seed("protobuf", OtelSdk.encode(METRICS, "protobuf"), "value.jq", "otlp_metrics"),
          seed("json", OtelSdk.encode(LOGS, "json"), "value.jq", "otlp_logs"),
          seed("protobuf", OtelSdk.encode(LOGS, "protobuf"), "value.jq", "[otlp_logs][]"),
          seed(
              "protobuf",
              Wire.of(
                  1,
                  Wire.of(
                      1,
                      Wire.of(1, "name", 2, "a"),
                      2,
                      Wire.of(1, 1.5, 2, 1),
                      4,
                      Wire.of(1, 1, 11, Wire.of(2, 1), 12, 2))),
              "value.jq",
              "prometheus"),
          seed(
              "protobuf",
              Wire.of(
                  4,
                  "a",
                  5,
                  Wire.of(
                      1,
                      new byte[2],
                      3,
                      Wire.of(4, Wire.signed(-53), 11, Wire.of(2, 1), 13, 1.5, 16, 1.5))),
              "value.jq",
              "prometheus"),
          seed("protobuf", SPARKPLUG, "value.jq", "sparkplug"),
          seed(
              "protobuf",
              Wire.of(4, "SPBV1.0_COMPRESSED", 5, Packing.ZLIB.pack(SPARKPLUG)),
              "value.jq",
              "sparkplug"));

  private FuzzSeeds() {}

  private static Seed text(String format, String message, String... options) {
    return seed(format, message.replace('\'', '"').getBytes(UTF_8), options);
  }

  private static Seed container(String codec) {
    return seed("avro", Avro.container(codec, "'string'", "'abababababababab'"));
  }

  private static Seed hex(String format, String message, String... options) {
    return seed(format, HexFormat.of().parseHex(message), options);
  }

  private static Seed seed(String format, byte[] message, String... options) {
    Map<String, String> config = new HashMap<>(Map.of("value.format", format));
    for (int i = 0; i < options.length; i += 2) {
      config.put(options[i], options[i + 1]);
    }
    return new Seed(message, config);
  }
}
