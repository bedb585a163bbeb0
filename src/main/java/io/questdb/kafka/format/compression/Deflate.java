package io.questdb.kafka.format.compression;

import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** The streams of zlib (RFC 1950) and the members of gzip (RFC 1952). */
final class Deflate {
  private static final short GZIP_MAGIC = (short) 0x8b1f;
  private static final int DEFLATE_METHOD = 8;
  private static final int HEADER_CRC = 2;
  private static final int EXTRA = 4;
  private static final int NAME = 8;
  private static final int COMMENT = 16;
  private static final int TIME_AND_SYSTEM_BYTES = 6;
  private static final int STEP = 1024;

  private Deflate() {}

  static void readZlib(ByteBuffer in, Unpacked out) throws IOException {
    Inflater inflater = new Inflater();
    try {
      while (in.hasRemaining()) {
        inflate(inflater, in, out);
      }
    } finally {
      inflater.end();
    }
  }

  /** One stream with no header. Python's writers leave a part of zlib's checksum after it. */
  static void readRaw(ByteBuffer in, Unpacked out) throws IOException {
    Inflater inflater = new Inflater(true);
    try {
      inflate(inflater, in, out);
    } finally {
      inflater.end();
    }
    if (in.remaining() > Integer.BYTES) {
      throw new IOException("bytes follow the end of a stream");
    }
  }

  static void readGzip(ByteBuffer in, Unpacked out) throws IOException {
    Inflater inflater = new Inflater(true);
    try {
      while (in.hasRemaining()) {
        int start = out.size();
        skipGzipHeader(in);
        inflate(inflater, in, out);
        CRC32 crc = new CRC32();
        crc.update(out.since(start));
        if (in.getInt() != (int) crc.getValue() || in.getInt() != out.size() - start) {
          throw new IOException("a checksum is wrong");
        }
      }
    } finally {
      inflater.end();
    }
  }

  private static void skipGzipHeader(ByteBuffer in) throws IOException {
    int start = in.position();
    if (in.getShort() != GZIP_MAGIC || in.get() != DEFLATE_METHOD) {
      throw new IOException("no stream starts at byte " + start);
    }
    int flags = in.get();
    in.get(new byte[TIME_AND_SYSTEM_BYTES]);
    if ((flags & EXTRA) != 0) {
      in.get(new byte[Short.toUnsignedInt(in.getShort())]);
    }
    int texts = Integer.bitCount(flags & (NAME | COMMENT));
    while (texts > 0) {
      texts -= in.get() == 0 ? 1 : 0;
    }
    if ((flags & HEADER_CRC) != 0) {
      in.getShort();
    }
  }

  private static void inflate(Inflater inflater, ByteBuffer in, Unpacked out) throws IOException {
    inflater.reset();
    inflater.setInput(in);
    try {
      while (!inflater.finished()) {
        byte[] bytes = out.withSpaceFor(STEP);
        int count = inflater.inflate(bytes, out.size(), bytes.length - out.size());
        out.advance(count);
        if (inflater.needsDictionary()) {
          throw new IOException("they need a dictionary");
        } else if (count == 0 && inflater.needsInput() && !inflater.finished()) {
          throw new BufferUnderflowException();
        }
      }
    } catch (DataFormatException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
