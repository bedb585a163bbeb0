package io.questdb.kafka.format.compression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.questdb.kafka.support.Packing;
import io.questdb.kafka.support.Payload;
import io.questdb.kafka.value.Rejection;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Random;
import java.util.zip.Deflater;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DecompressionTest {
  private static final int LIMIT = 1 << 20;

  @ParameterizedTest
  @EnumSource
  void aPayloadIsReadUpToTheLimit(Packing packing) {
    assertThat(read(packing.option, pack(packing, "é"))).isEqualTo("'é'");
    assertThat(read(packing.option, pack(packing, "x".repeat(LIMIT)))).hasSize(LIMIT + 2);
    for (int size : new int[] {LIMIT + 1, 3 * LIMIT}) {
      assertThatThrownBy(() -> read(packing.option, pack(packing, "x".repeat(size))))
          .hasMessageContaining("inflates past");
    }
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SNAPPY_BLOCK")
  void theOptionIsNamedWhereItIsMissing(Packing packing) {
    assertThatThrownBy(() -> Payload.read(pack(packing, "{}"), "value.format", "json"))
        .hasMessageContaining("value.compression=" + packing.option);
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SNAPPY_BLOCK")
  void everyStreamIsReadHoweverManyAreEmpty(Packing packing) {
    byte[][] streams = new byte[20_000][];
    Arrays.fill(streams, pack(packing, ""));
    streams[0] = pack(packing, "first ");
    streams[streams.length - 1] = pack(packing, "last");
    assertThat(read(packing.option, join(streams))).isEqualTo("'first last'");
  }

  @ParameterizedTest
  @EnumSource
  void whatFollowsAStreamIsNeverIgnored(Packing packing) {
    byte[] stream = pack(packing, "some text");
    // Snappy's framing has no end mark, and its first chunk is a whole stream of nothing.
    int empty = packing == Packing.SNAPPY_FRAMES ? 10 : 0;
    for (int length = 1; length < stream.length; length++) {
      if (length != empty) {
        assertMalformed(packing.option, Arrays.copyOf(stream, length));
        assertMalformed(packing.option, join(stream, Arrays.copyOf(stream, length)));
      }
    }
    assertMalformed(packing.option, join(stream, "plain text".getBytes(UTF_8)));
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "SNAPPY_BLOCK")
  void aDamagedByteNeverGivesOtherText(Packing packing) {
    String text = "a reading of 21.5, and a reading of 21.75";
    Random random = new Random(1);
    byte[] stream = pack(packing, text);
    // The type of Snappy's chunk is outside its checksum, and half of the types are to be skipped.
    for (int at = packing == Packing.SNAPPY_FRAMES ? 11 : 0; at < stream.length; at++) {
      byte[] damaged = stream.clone();
      damaged[at] = (byte) (damaged[at] ^ (1 + random.nextInt(255)));
      try {
        assertThat(read(packing.option, damaged)).isEqualTo("'" + text + "'");
      } catch (Rejection rejection) {
        assertThat(rejection.kind())
            .isIn(Rejection.Cause.MALFORMED, Rejection.Cause.LIMIT_EXCEEDED);
      }
    }
  }

  @Test
  void aStreamThatNeedsADictionaryIsRejected() {
    Deflater deflater = new Deflater();
    deflater.setDictionary("reading".getBytes(UTF_8));
    deflater.setInput("a reading".getBytes(UTF_8));
    deflater.finish();
    byte[] buffer = new byte[100];
    byte[] zlib = Arrays.copyOf(buffer, deflater.deflate(buffer));
    deflater.end();
    assertThatThrownBy(() -> read("zlib", zlib)).hasMessageContaining("need a dictionary");
    assertThatThrownBy(() -> read("zlib", join(pack(Packing.ZLIB, "a"), zlib)))
        .hasMessageContaining("need a dictionary");
    assertThatThrownBy(() -> read("zstd", HexFormat.of().parseHex("28b52ffd21070109000061")))
        .hasMessageContaining("need a dictionary");
  }

  /** From gzip with a file's name, zstd, and zstd --long=27 after a skippable frame. */
  @ParameterizedTest
  @CsvSource({
    "gzip,1f8b0808abe0336b00036d2e6a736f6e00ab564a54b2524a4ca22e54aa05002e985efd58000000",
    "zstd,28b52ffd2458850000507b2261223a226162227d01001beab8ece404d5",
    "zstd,502a4d18010000007f28b52ffd0488850000507b2261223a226162227d01001beab8ece404d5"
  })
  void readsWhatTheCommandLineToolsWrite(String compression, String hex) {
    assertThat(read(compression, HexFormat.of().parseHex(hex))).contains("ab".repeat(40));
  }

  private static void assertMalformed(String compression, byte[] bytes) {
    assertThatThrownBy(() -> read(compression, bytes))
        .as(HexFormat.of().formatHex(bytes))
        .hasMessageStartingWith("The bytes are not " + compression);
  }

  private static String read(String compression, byte[] bytes) {
    return Payload.read(
        bytes,
        "value.format",
        "text",
        "value.compression",
        compression,
        "max.buffered.bytes",
        "" + LIMIT);
  }

  private static byte[] pack(Packing packing, String text) {
    return packing.pack(text.getBytes(UTF_8));
  }

  private static byte[] join(byte[]... parts) {
    ByteBuffer all = ByteBuffer.allocate(Arrays.stream(parts).mapToInt(part -> part.length).sum());
    Arrays.stream(parts).forEach(all::put);
    return all.array();
  }
}
