package io.questdb.kafka.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.support.Avro;
import io.questdb.kafka.support.Offline;
import io.questdb.kafka.support.Payload;
import io.questdb.kafka.value.Rejection;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.message.BinaryMessageEncoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Avro's encodings and limits. The types are in cases/avro.yaml. */
class AvroTest {
  private static final String READING =
      Avro.record("{'name':'id','type':'int'},{'name':'s','type':'string'}");
  private static final String ONE = "{'id':1,'s':'a'}";
  private static final String TWO = "{'id':2,'s':'é'}";

  @ParameterizedTest
  @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2", "xz"})
  void aContainerGivesEachDatumOrNone(String codec) {
    byte[] file = Avro.container(codec, READING, ONE, TWO);
    assertThat(read(file)).isEqualTo(ONE + TWO);
    assertThat(read(file, "avro.schema", "\"long\"")).isEqualTo(ONE + TWO);

    int header = Avro.container(codec, READING).length;
    int firstBlock = Avro.container(codec, READING, ONE).length;
    for (int length = 0; length < file.length; length++) {
      byte[] cut = Arrays.copyOf(file, length);
      if (length != header && length != firstBlock) {
        assertThatThrownBy(() -> read(cut)).hasMessageContaining("cause=malformed");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"snappy", "bzip2", "xz"})
  void aCodecsChecksumIsChecked(String codec) {
    byte[] file = Avro.container(codec, READING, ONE);
    for (int at = Avro.container(codec, READING).length; at < file.length; at++) {
      byte[] damaged = file.clone();
      damaged[at] ^= 4;
      try {
        assertThat(read(damaged)).isEqualTo(ONE);
      } catch (Rejection rejection) {
        assertThat(rejection.kind())
            .isIn(Rejection.Cause.MALFORMED, Rejection.Cause.LIMIT_EXCEEDED);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"deflate", "snappy", "zstandard", "bzip2", "xz"})
  void allBlocksShareTheLimitOfInflating(String codec) {
    String large = "{'id':1,'s':'" + "x".repeat(40_000) + "'}";
    String[] limit = {"max.buffered.bytes", "65536"};
    assertThat(read(Avro.container(codec, READING, large), limit)).isEqualTo(large);
    assertThatThrownBy(() -> read(Avro.container(codec, READING, large, large), limit))
        .hasMessageContaining("inflates past");
  }

  @Test
  void eachContainerHasItsOwnSchema() {
    Offline offline = new Offline(Map.of("value.format", "avro"));
    for (String name : List.of("a", "b", "a")) {
      byte[] file =
          Avro.container(
              "null", Avro.record("{'name':'" + name + "','type':'int'}"), "{'" + name + "':7}");
      assertThat(offline.convert(null, file).rows().get(0).cells().path(name).asInt()).isEqualTo(7);
    }
  }

  @Test
  void aSingleObjectMustHaveTheSchemasFingerprint() throws IOException {
    Schema schema = Avro.schema(READING);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new BinaryMessageEncoder<>(GenericData.get(), schema).encode(Avro.datum(schema, ONE), out);

    assertThat(read(out.toByteArray(), "avro.schema", READING)).isEqualTo(ONE);
    assertThatThrownBy(() -> read(out.toByteArray(), "avro.schema", READING.replace("id", "no")))
        .hasMessageContaining("a single object of another schema");
    String startsLikeOne = "{'id':-98,'s':'long enough'}";
    assertThat(read(Avro.bare(READING, startsLikeOne), "avro.schema", READING))
        .isEqualTo(startsLikeOne);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          'int'                                  | 0200                   | 1 of its bytes are left over
          'double'                               | 0000                   | cut short
          'boolean'                              | 02                     | neither 0 nor 1
          'string'                               | 02ff                   | not UTF-8
          'string'                               | 01                     | cut short
          'bytes'                                | feffffff0f             | cut short
          ['null','int']                         | 04                     | no choice number 2
          {'type':'enum','name':'E','symbols':['A']} | 01                 | no choice number -1
          {'type':'fixed','name':'F','size':2000000000} | 00              | cut short
          {'type':'map','values':'null'}         | 040261026100           | twice
          {'type':'array','items':'null'}        | feffff7f00             | more than 699050 values
          {'type':'bytes','logicalType':'big-decimal'} | 0e0201feffffff0f | more than 1000 digits
          {'type':'record','name':'R','fields':[{'name':'r','type':'R'}]} | 00 | nested deeper
          'int'                                  | 000000000702           | schema.registry.url
          """)
  void badBytesAreRejectedWithTheCause(String schema, String hex, String words) {
    assertThatThrownBy(() -> read(HexFormat.of().parseHex(hex), "avro.schema", Avro.json(schema)))
        .isInstanceOf(Rejection.class)
        .hasMessageContaining(words);
  }

  @Test
  void blocksOfAnArrayMayStateTheirSize() {
    assertThat(
            read(
                HexFormat.of().parseHex("0304020402" + "0600"),
                "avro.schema",
                Avro.json("{'type':'array','items':'int'}")))
        .isEqualTo("[1,2,3]");
  }

  @Test
  void namesAndSymbolsCountEachTimeThatTheyAreUsed() {
    String name = "n".repeat(100_000);
    for (String item :
        List.of(
            Avro.record("{'name':'" + name + "','type':'int'}"),
            "{'type':'enum','name':'E','symbols':['" + name + "']}")) {
      byte[] twoHundred = Arrays.copyOf(HexFormat.of().parseHex("9003"), 203);
      assertThatThrownBy(
              () ->
                  read(
                      twoHundred,
                      "avro.schema",
                      Avro.json("{'type':'array','items':" + item + "}")))
          .hasMessageContaining("cause=limit-exceeded");
    }
  }

  @Test
  void aSchemaLoadsNoClass() {
    String trap = AvroTest.class.getName() + "$Trap";
    String schema =
        Avro.record(
            "{'name':'s','type':{'type':'string','java-class':'"
                + trap
                + "','avro.java.string':'String'}}");
    assertThat(read(Avro.container("null", schema, "{'s':'x'}"))).isEqualTo("{'s':'x'}");
    assertThat(System.getProperty("avro.trap")).isNull();
  }

  /** Shows that it was loaded. */
  public static final class Trap {
    static {
      System.setProperty("avro.trap", "sprung");
    }

    public Trap(String unused) {}
  }

  @Test
  void aStringConvertersTextIsNotTakenForTheBytes() {
    Offline offline = new Offline(Map.of("value.format", "avro", "avro.schema", "\"long\""));
    assertThat(offline.convert(null, new String(Avro.bare("'long'", "64"), UTF_8)).rejection())
        .hasMessageContaining("ByteArrayConverter");
  }

  @Test
  void theMissingOptionIsNamed() {
    assertThatThrownBy(() -> read(Avro.bare(READING, ONE)))
        .hasMessageContaining("needs avro.schema or schema.registry.url");
    assertThatThrownBy(
            () -> Payload.read(Avro.container("null", READING, ONE), "value.format", "json"))
        .hasMessageContaining("set value.format=avro");
    for (String schema :
        List.of(
            "{",
            "{'type':'record'}",
            "'Other'",
            Avro.record("{'name':'a\\n','type':'int'}"),
            Avro.record("{'name':'a','type':'int','logicalType':'\\n'}"))) {
      assertThatThrownBy(() -> read(new byte[1], "avro.schema", Avro.json(schema)))
          .hasMessageStartingWith("avro.schema: it is no Avro schema");
    }
  }

  private static String read(byte[] bytes, String... options) {
    return Payload.read(
        bytes,
        Stream.concat(Stream.of("value.format", "avro"), Stream.of(options))
            .toArray(String[]::new));
  }
}
