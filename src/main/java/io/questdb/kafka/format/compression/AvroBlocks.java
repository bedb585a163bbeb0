package io.questdb.kafka.format.compression;

import io.airlift.compress.bzip2.BZip2HadoopStreams;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.ParseLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import org.tukaani.xz.BasicArrayCache;
import org.tukaani.xz.XZInputStream;

/** Unpacks the blocks of one Avro container, within one limit for them all. */
public final class AvroBlocks {
  /** Enough for the dictionary of 16 MiB that xz's level 7 has. Avro's default level is 6. */
  private static final int XZ_MEMORY_KIB = 17 << 10;

  /** A decoder of bzip2 or xz takes megabytes to set up, so a tiny block is charged this much. */
  private static final int LEAST_COSTLY_BLOCK = 8 << 10;

  private static final int STEP = 1024;

  private final String codec;
  private final Unpacked out;

  public AvroBlocks(String codec, int maxBytes, ParseLimits limits) {
    this.codec = codec;
    out = new Unpacked(maxBytes, limits);
  }

  /** The bytes are valid until the next call. */
  public ByteBuffer unpack(byte[] block) throws IOException {
    ByteBuffer in = ByteBuffer.wrap(block);
    int start = out.size();
    try {
      switch (codec) {
        case "null" -> {
          return in;
        }
        case "deflate" -> Deflate.readRaw(in, out);
        case "snappy" -> readSnappy(in);
        case "zstandard" -> Zstd.read(in.order(ByteOrder.LITTLE_ENDIAN), out);
        case "bzip2" -> {
          return readAll(
              new BZip2HadoopStreams().createInputStream(new ByteArrayInputStream(block)));
        }
        case "xz" -> {
          return readAll(
              new XZInputStream(
                  new ByteArrayInputStream(block), XZ_MEMORY_KIB, BasicArrayCache.getInstance()));
        }
        default -> throw new IOException("the codec " + Text.quote(codec) + " is unknown");
      }
    } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
      throw new IOException("a block is cut short or damaged", e);
    }
    return out.since(start);
  }

  private void readSnappy(ByteBuffer in) throws IOException {
    int start = out.size();
    int checksumAt = in.limit() - Integer.BYTES;
    Snappy.block(in.slice(0, checksumAt), out);
    CRC32 crc = new CRC32();
    crc.update(out.since(start));
    if (in.getInt(checksumAt) != (int) crc.getValue()) {
      throw new IOException("a checksum is wrong");
    }
  }

  private ByteBuffer readAll(InputStream stream) throws IOException {
    int start = out.size();
    out.limits.takeTurn();
    try (stream) {
      for (int count = 0; count >= 0; ) {
        out.advance(count);
        byte[] bytes = out.withSpaceFor(STEP);
        count = stream.read(bytes, out.size(), bytes.length - out.size());
      }
    }
    ByteBuffer block = out.since(start);
    out.append(ByteBuffer.allocate(Math.max(0, LEAST_COSTLY_BLOCK - block.remaining())));
    return block;
  }
}
