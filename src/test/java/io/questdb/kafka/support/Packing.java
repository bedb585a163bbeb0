package io.questdb.kafka.support;

import io.airlift.compress.snappy.SnappyCompressor;
import io.airlift.compress.snappy.SnappyFramedOutputStream;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.GZIPOutputStream;

/** The ways in which a producer compresses a payload. */
public enum Packing {
  GZIP("gzip"),
  ZLIB("zlib"),
  ZSTD("zstd"),
  SNAPPY_FRAMES("snappy"),
  SNAPPY_BLOCK("snappy");

  /** For value.compression. */
  public final String option;

  Packing(String option) {
    this.option = option;
  }

  public byte[] pack(byte[] bytes) {
    if (this == SNAPPY_BLOCK) {
      SnappyCompressor snappy = new SnappyCompressor();
      byte[] block = new byte[snappy.maxCompressedLength(bytes.length)];
      return Arrays.copyOf(block, snappy.compress(bytes, 0, bytes.length, block, 0, block.length));
    }
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        switch (this) {
          case GZIP -> new GZIPOutputStream(packed);
          case ZLIB -> new DeflaterOutputStream(packed);
          case ZSTD -> new ZstdOutputStream(packed);
          default -> new SnappyFramedOutputStream(packed);
        }) {
      out.write(bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return packed.toByteArray();
  }
}
