package io.questdb.kafka.format.compression;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.airlift.compress.snappy.SnappyDecompressor;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Snappy, as one block or as the chunks of its framing format. */
final class Snappy {
  private static final byte[] STREAM_IDENTIFIER = "\377\6\0\0sNaPpY".getBytes(ISO_8859_1);
  private static final int COMPRESSED = 0;
  private static final int UNCOMPRESSED = 1;
  private static final int FIRST_SKIPPABLE = 0x80;
  private static final int CRC_MASK = 0xa282ead8;

  private Snappy() {}

  static void read(ByteBuffer in, Unpacked out) throws IOException {
    if (in.mismatch(ByteBuffer.wrap(STREAM_IDENTIFIER)) < STREAM_IDENTIFIER.length) {
      block(in, out);
      return;
    }
    while (in.hasRemaining()) {
      int header = in.getInt();
      int type = header & 0xff;
      ByteBuffer chunk = in.slice(in.position(), header >>> 8).order(in.order());
      in.position(in.position() + chunk.remaining());
      if (type == COMPRESSED || type == UNCOMPRESSED) {
        data(type, chunk, out);
      } else if (type < FIRST_SKIPPABLE) {
        throw new IOException("a chunk has the reserved type " + type);
      }
    }
  }

  private static void data(int type, ByteBuffer chunk, Unpacked out) throws IOException {
    int expected = chunk.getInt();
    int start = out.size();
    if (type == COMPRESSED) {
      block(chunk, out);
    } else {
      out.append(chunk);
    }
    CRC32C crc = new CRC32C();
    crc.update(out.since(start));
    if (Integer.rotateRight((int) crc.getValue(), 15) + CRC_MASK != expected) {
      throw new IOException("a checksum is wrong");
    }
  }

  static void block(ByteBuffer in, Unpacked out) {
    int at = in.arrayOffset() + in.position();
    int length = SnappyDecompressor.getUncompressedLength(in.array(), at);
    out.check(Integer.toUnsignedLong(length));
    out.advance(
        new SnappyDecompressor()
            .decompress(
                in.array(), at, in.remaining(), out.withSpaceFor(length), out.size(), length));
  }
}
