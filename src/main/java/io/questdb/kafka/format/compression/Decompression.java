package io.questdb.kafka.format.compression;

import io.questdb.kafka.config.PayloadConfig.Compression;
import io.questdb.kafka.value.ParseLimits;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Unpacks every stream of a payload. The libraries' own streams will not do: they allocate what a
 * header claims, recurse on empty chunks, and ignore what follows a stream.
 */
public final class Decompression {
  private Decompression() {}

  /** Rejects a payload that inflates past the given number of bytes. */
  public static byte[] unpack(
      byte[] packed, Compression compression, int maxBytes, ParseLimits limits) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(packed).order(ByteOrder.LITTLE_ENDIAN);
    Unpacked out = new Unpacked(maxBytes, limits);
    try {
      switch (compression) {
        case NONE -> out.append(in);
        case GZIP -> Deflate.readGzip(in, out);
        case ZLIB -> Deflate.readZlib(in, out);
        case ZSTD -> Zstd.read(in, out);
        case SNAPPY -> Snappy.read(in, out);
      }
    } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
      throw new IOException("they are cut short", e);
    }
    return out.toArray();
  }
}
