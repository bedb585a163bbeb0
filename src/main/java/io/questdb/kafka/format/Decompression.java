package io.questdb.kafka.format;

import io.airlift.compress.snappy.SnappyDecompressor;
import io.airlift.compress.snappy.SnappyFramedInputStream;
import io.airlift.compress.zstd.ZstdInputStream;
import io.questdb.kafka.config.PayloadConfig;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** Unpacks a payload, and stops at the limit. */
final class Decompression {
  private Decompression() {}

  static byte[] unpack(byte[] packed, PayloadConfig.Compression compression, ParseLimits limits) {
    InputStream in = new ByteArrayInputStream(packed);
    try {
      return switch (compression) {
        case NONE -> packed;
        case GZIP -> read(new GZIPInputStream(in), limits);
        case ZLIB -> read(new InflaterInputStream(in), limits);
        case ZSTD -> read(new ZstdInputStream(in), limits);
        case SNAPPY ->
            Guess.of(packed) == Guess.SNAPPY
                ? read(new SnappyFramedInputStream(in), limits)
                : snappyBlock(packed, limits);
      };
    } catch (Rejection | ParseLimits.NotItsTurn limit) {
      throw limit;
    } catch (IOException | RuntimeException e) {
      Guess guess = Guess.of(packed);
      throw Rejection.Cause.MALFORMED.because(
          "The bytes are not %s, which value.compression asks for: %s.%s"
              .formatted(
                  compression.name().toLowerCase(Locale.ROOT),
                  e.getMessage(),
                  guess.name().equals(compression.name()) ? "" : guess.advice));
    }
  }

  private static byte[] read(InputStream stream, ParseLimits limits) throws IOException {
    try (stream) {
      byte[] start = stream.readNBytes(ParseLimits.LARGE / 8);
      if (start.length < ParseLimits.LARGE / 8) {
        check(start.length, limits);
        return start;
      }
      limits.takeTurn();
      byte[] all =
          new SequenceInputStream(new ByteArrayInputStream(start), stream)
              .readNBytes((int) Math.min(Integer.MAX_VALUE - 8, limits.maxBytes() + 1L));
      check(all.length, limits);
      return all;
    }
  }

  private static byte[] snappyBlock(byte[] packed, ParseLimits limits) {
    int length = SnappyDecompressor.getUncompressedLength(packed, 0);
    check(length, limits);
    byte[] bytes = new byte[length];
    new SnappyDecompressor().decompress(packed, 0, packed.length, bytes, 0, length);
    return bytes;
  }

  private static void check(int length, ParseLimits limits) {
    if (length > limits.maxBytes()) {
      throw Rejection.Cause.LIMIT_EXCEEDED.because(
          "Under value.compression, the message inflates past the "
              + limits.maxBytes()
              + " bytes of max.buffered.bytes. Send smaller messages, or raise that.");
    }
    limits.expect(length);
  }
}
