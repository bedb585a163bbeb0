package io.questdb.kafka.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.ilp.IlpRowWriter;
import io.questdb.kafka.mapping.Conversion;
import io.questdb.kafka.mapping.RecordConverter;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.support.Avro;
import io.questdb.kafka.support.Descriptors;
import io.questdb.kafka.support.Packing;
import io.questdb.kafka.text.Warnings;
import io.questdb.kafka.value.Rejection;
import java.lang.ref.Reference;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.common.record.TimestampType;
import org.apache.kafka.connect.sink.SinkRecord;

/**
 * Converts the records that cost the most for their size. {@link CostlyPayloadsIT} gives it a small
 * heap. Each character of a payload here stands for one byte.
 */
public final class CostlyPayloads {
  /** Just within the limit of a payload. */
  private static final int MOST = (16 << 20) - 1024;

  /** A euro sign. One such character makes Java keep two bytes for each of a string. */
  private static final String WIDE = hex("e282ac");

  private static final byte[][] REST_OF_THE_WORKER = new byte[256][256 << 10];

  private CostlyPayloads() {}

  public static void main(String[] args) {
    claimedLengths();
    references();
    manyValues();
    longTexts();
    avro();
    System.out.println("The heap held, with " + REST_OF_THE_WORKER.length / 4 + " MiB taken");
  }

  private static void claimedLengths() {
    for (String hex :
        List.of("ffffffff0700", "ff060000734e61507059000b000000000000f0ffffff070078")) {
      rejected(hex(hex), "json", "value.compression", "snappy");
    }
    // Repeated blocks in a window of 1 GiB, and in a single segment of that size.
    for (String header : List.of("28b52ffd00a0", "28b52ffda000000040")) {
      rejected(
          hex(header + "02001078".repeat(8191) + "03001078"), "json", "value.compression", "zstd");
    }
    String member = new String(Packing.GZIP.pack(new byte[1 << 20]), ISO_8859_1);
    rejected(member.repeat(300), "json", "value.compression", "gzip");
    for (String hex : List.of("91c67fffffff", "91db7fffffff", "91c97fffffff01", "dd7fffffff")) {
      rejected(hex(hex), "msgpack");
    }
    for (String hex : List.of("815a7fffffff", "817a7fffffff", "a17a7fffffff", "9a7fffffff")) {
      rejected(hex(hex), "cbor");
    }
    rejected(hex("0affffffff07"), "protobuf");
  }

  private static void references() {
    rejected(hex("81".repeat(40) + "a161" + "01".repeat(40)), "msgpack");
    String text = "x".repeat(40_000);
    for (String string : List.of(hex("799c40") + text, hex("599c40") + text)) {
      for (String use : List.of("d81900", "a1d8190001")) {
        rejected(hex("d90100a161619f") + string + hex(use.repeat(50_000) + "ff"), "cbor");
      }
    }
    rejected("<!DOCTYPE a [<!ENTITY e \"x\">]><a>&e;</a>", "xml");
    stored(
        "{\"schema\":{\"values\":{\"items\":{\"fields\":[%s{}]}}},\"payload\":{\"a\":[%s{}]}}"
            .formatted(numbered("{\"field\":\"f#\"},", 30_000), "{},".repeat(100_000)),
        "json_envelope");
    rejected(
        "{\"schema\":{\"name\":\"org.apache.kafka.connect.data.Decimal\"},\"payload\":\"%s\"}"
            .formatted("QUFB".repeat(2_000_000)),
        "json_envelope");
  }

  private static void manyValues() {
    rejected(hex("91").repeat(9999), "msgpack");
    rejected(hex("81").repeat(9999), "cbor");
    rejected(hex("c6").repeat(MOST) + hex("a0"), "cbor");
    rejected(hex("81c482") + hex("c6").repeat(MOST) + hex("0101"), "cbor");
    rejected("<a>".repeat(9999), "xml");
    rejected("<a>" + "<b/>".repeat(700_000) + "</a>", "xml");
    rejected("<a>" + numbered("<?p#?>", 1_400_000) + "</a>", "xml");
    rejected("<a>" + numbered("<p#:b# xmlns:p#='#'/>", 300_000) + "</a>", "xml");
    rejected("<a>" + numbered("<b#/>", 800_000) + "</a>", "xml");
    rejected("<a" + numbered(" xmlns:p#='u'", 200_000) + "/>", "xml");
    rejected("1\n".repeat(4_000_000), "csv", "csv.columns", "a");
    rejected(hex("0a00").repeat(4_000_000), "protobuf");
  }

  private static void longTexts() {
    rejected("x".repeat(2 * MOST), "text");
    stored(hex("efbbbf") + longest("x"), "text");
    stored("{\"a\":\"" + longest("x") + "\"}", "json");
    stored("{\"a\":[{},\"" + longest("x") + "\"]}", "json");
    stored("a\n" + longest("x"), "csv");
    stored("m a=\"" + longest("x") + "\"", "influx", "table", "t");
    stored("<a b='" + longest("x") + "'/>", "xml");
    stored("<a><b><![CDATA[" + longest("x") + "]]></b></a>", "xml");
    rejected("<a><b/><b>" + longest("\"") + "</b></a>", "xml");
    String length = hex("%08x".formatted(MOST + WIDE.length()));
    stored(hex("81a161db") + length + longest("x"), "msgpack");
    rejected(hex("81a1619280db") + length + longest("\1"), "msgpack");
    stored(hex("a161617a") + length + longest("x"), "cbor");
    rejected(hex("a1616182a07a") + length + longest("\1"), "cbor");
  }

  private static void avro() {
    String nulls = Avro.json("{'type':'array','items':'null'}");
    rejected(hex("feffff7f00"), "avro", "avro.schema", nulls);
    rejected(container("null", "'null'") + hex("feffffffffffffff7f00") + Avro.SYNC, "avro");
    stored(container("null", "'string'", "'" + longest("x").replace(WIDE, "€") + "'"), "avro");
    for (String codec : List.of("deflate", "snappy", "zstandard", "bzip2", "xz")) {
      String header = container(codec, "'string'");
      String block =
          container(codec, "'string'", "'" + "x".repeat(1 << 19) + "'").substring(header.length());
      rejected(header + block.repeat(200), "avro");
    }
    String wide =
        Avro.record(numbered("{'name':'f#','type':'null'},", 33_000) + "{'name':'i','type':'int'}");
    rejected(container("null", wide) + hex("c801c801") + "\0".repeat(100) + Avro.SYNC, "avro");
    rejected(
        container(
            "null", "[" + numbered("{'type':'fixed','name':'f#','size':1},", 30_000) + "'int']"),
        "avro");
  }

  private static String container(String codec, String schema, String... data) {
    return new String(Avro.container(codec, schema, data), ISO_8859_1);
  }

  private static void stored(String payload, String format, String... options) {
    assertThat(convert(payload, format, options)).isInstanceOf(Conversion.Rows.class);
  }

  private static void rejected(String payload, String format, String... options) {
    assertThat(convert(payload, format, options))
        .isInstanceOfSatisfying(
            Conversion.Rejected.class,
            rejected ->
                assertThat(rejected.reason().kind())
                    .as(rejected.reason().getMessage())
                    .isIn(Rejection.Cause.MALFORMED, Rejection.Cause.LIMIT_EXCEEDED));
  }

  /** The payload's string stays on the heap, as the buffer that a consumer fetched does. */
  private static Conversion convert(String payload, String format, String... options) {
    byte[] bytes = payload.getBytes(ISO_8859_1);
    System.out.println(
        format + " " + HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, 20)));
    Map<String, String> config = new HashMap<>(Map.of("host", "unused", "value.format", format));
    config.put("protobuf.descriptor", Descriptors.WELL_KNOWN);
    config.put("protobuf.message", "google.protobuf.ListValue");
    for (int i = 0; i < options.length; i += 2) {
      config.put(options[i], options[i + 1]);
    }
    RecordConverter converter =
        new RecordConverter(
            SinkConfig.of(config),
            new IlpRowWriter(),
            () -> 4 << 20,
            () -> 0,
            new Warnings(warning -> {}));
    converter.learn(List.of(Table.empty("t", Table.Kind.ABSENT, ServerCapabilities.LATEST)));
    try {
      return converter.convert(
          new SinkRecord("t", 0, null, null, null, bytes, 0, 1L, TimestampType.CREATE_TIME));
    } finally {
      Reference.reachabilityFence(payload);
    }
  }

  private static String longest(String character) {
    return character.repeat(MOST) + WIDE;
  }

  private static String numbered(String pattern, int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> pattern.replace("#", Integer.toString(i)))
        .collect(joining());
  }

  private static String hex(String hex) {
    return new String(HexFormat.of().parseHex(hex), ISO_8859_1);
  }
}
