package io.questdb.kafka.format.compression;

import io.airlift.compress.MalformedInputException;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/** The frames of zstd (RFC 8878). Each is decoded in one piece, so that it needs no window. */
final class Zstd {
  private static final int MAGIC = 0xfd2fb528;
  private static final int SKIPPABLE_MAGIC = 0x184d2a50;
  private static final int SINGLE_SEGMENT = 0x20;
  private static final int CHECKSUM = 0x04;
  private static final int DICTIONARY = 0x03;
  private static final int RLE_BLOCK = 1;
  private static final int COMPRESSED_BLOCK = 2;
  private static final int LARGEST_BLOCK = 128 << 10;
  private static final int WINDOW_OFFSET = 5;
  private static final byte WINDOW_OF_8_MIB = 0x68;

  private Zstd() {}

  static void read(ByteBuffer in, Unpacked out) throws IOException {
    ZstdDecompressor decoder = new ZstdDecompressor();
    while (in.hasRemaining()) {
      int start = in.position();
      int magic = in.getInt();
      if ((magic & ~0xf) == SKIPPABLE_MAGIC) {
        skip(in, Integer.toUnsignedLong(in.getInt()));
      } else if (magic == MAGIC) {
        frame(decoder, start, in, out);
      } else {
        throw new IOException("no frame starts at byte " + start);
      }
    }
  }

  private static void frame(ZstdDecompressor decoder, int start, ByteBuffer in, Unpacked out)
      throws IOException {
    int flags = Byte.toUnsignedInt(in.get());
    if ((flags & DICTIONARY) != 0) {
      throw new IOException("they need a dictionary");
    }
    boolean hasWindow = (flags & SINGLE_SEGMENT) == 0;
    int contentSizeBytes = flags >> 6 != 0 ? 1 << (flags >> 6) : hasWindow ? 0 : 1;
    skip(in, (hasWindow ? 1 : 0) + contentSizeBytes);
    long mostInBlocks = skipBlocks(in);
    skip(in, (flags & CHECKSUM) == 0 ? 0 : Integer.BYTES);

    byte[] frame = new byte[in.position() - start];
    in.get(start, frame);
    if (hasWindow) {
      // The library refuses a larger window, even where it uses none.
      frame[WINDOW_OFFSET] = WINDOW_OF_8_MIB;
    }
    long claimed = ZstdDecompressor.getDecompressedSize(frame, 0, frame.length);
    int size =
        decode(decoder, frame, claimed < 0 ? mostInBlocks : Math.min(claimed, mostInBlocks), out);
    if (contentSizeBytes > 0 && size != claimed) {
      throw new IOException("a frame does not have the size that it claims");
    }
  }

  /** Returns the most that the blocks can hold. */
  private static long skipBlocks(ByteBuffer in) {
    long most = 0;
    int header;
    do {
      header = Short.toUnsignedInt(in.getShort()) | Byte.toUnsignedInt(in.get()) << 16;
      int type = (header >> 1) & 3;
      skip(in, type == RLE_BLOCK ? 1 : header >> 3);
      most += type == COMPRESSED_BLOCK ? LARGEST_BLOCK : header >> 3;
    } while ((header & 1) == 0);
    return most;
  }

  private static int decode(ZstdDecompressor decoder, byte[] frame, long most, Unpacked out) {
    // With no space at all, the library would not look at the frame.
    byte[] bytes = out.withSpaceFor(most + 1);
    try {
      int size =
          decoder.decompress(frame, 0, frame.length, bytes, out.size(), bytes.length - out.size());
      out.advance(size);
      return size;
    } catch (MalformedInputException e) {
      throw most > out.room() && String.valueOf(e.getMessage()).startsWith("Output buffer too")
          ? out.tooLarge()
          : e;
    }
  }

  private static void skip(ByteBuffer in, long count) {
    if (count > in.remaining()) {
      throw new BufferUnderflowException();
    }
    in.position(in.position() + (int) count);
  }
}
