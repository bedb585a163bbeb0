package io.questdb.kafka.format.avro;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.config.Defaults;
import io.questdb.kafka.format.Payloads;
import io.questdb.kafka.format.TextMeter;
import io.questdb.kafka.format.compression.AvroBlocks;
import io.questdb.kafka.schema.AvroSchemas;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.avro.file.DataFileConstants;
import org.jspecify.annotations.Nullable;

/**
 * Avro's container files. DataFileStream would inflate a block past our limits, and take a file
 * that is cut short for a whole one.
 */
final class Containers {
  private static final int MAX_SCHEMA_BYTES = 1 << 20;

  /** About what parsing one byte of a schema takes of the heap. */
  private static final int HEAP_PER_SCHEMA_BYTE = 30;

  private final Defaults defaults;
  private final ParseLimits limits;

  /** By the schema's text, since each record repeats it. */
  private final Map<ByteBuffer, DatumReader> readers = new HashMap<>();

  private int cachedBytes;

  Containers(Defaults defaults, ParseLimits limits) {
    this.defaults = defaults;
    this.limits = limits;
  }

  static boolean isOne(byte[] bytes) {
    int length = DataFileConstants.MAGIC.length;
    return bytes.length >= length
        && Arrays.equals(bytes, 0, length, DataFileConstants.MAGIC, 0, length);
  }

  void read(byte[] bytes, Consumer<Value> data) throws IOException {
    AvroInput file = new AvroInput(ByteBuffer.wrap(bytes), limits, new TextMeter(limits));
    file.readFixed(DataFileConstants.MAGIC.length);
    Map<String, byte[]> header = header(file);
    byte[] sync = file.readFixed(DataFileConstants.SYNC_SIZE);
    DatumReader reader = reader(header.get(DataFileConstants.SCHEMA));
    byte[] codec = header.get(DataFileConstants.CODEC);
    AvroBlocks blocks =
        new AvroBlocks(
            codec == null ? DataFileConstants.NULL_CODEC : new String(codec, UTF_8),
            Payloads.maxInflated(limits),
            limits);
    while (!file.decoder.isEnd()) {
      long count = file.decoder.readLong();
      byte[] packed = file.readBytes();
      if (count < 0 || !Arrays.equals(file.readFixed(sync.length), sync)) {
        throw new IOException("a block is damaged");
      }
      // Each block may need a decoder of its own, so their number has a limit too.
      limits.countValue();
      AvroInput block = new AvroInput(blocks.unpack(packed), limits, file.meter);
      for (long i = 0; i < count; i++) {
        data.accept(reader.read(block));
      }
      block.requireEnd();
    }
  }

  /** Only the entries that say how to read the blocks. */
  private static Map<String, byte[]> header(AvroInput file) throws IOException {
    Map<String, byte[]> header = new HashMap<>();
    for (long left = file.decoder.readMapStart();
        left > 0;
        left = left > 1 ? left - 1 : file.decoder.mapNext()) {
      String key = file.readString();
      byte[] value = file.readBytes();
      if (key.equals(DataFileConstants.SCHEMA) || key.equals(DataFileConstants.CODEC)) {
        header.put(key, value);
      }
    }
    return header;
  }

  private DatumReader reader(byte @Nullable [] schema) throws IOException {
    if (schema == null) {
      throw new IOException("the container has no schema");
    } else if (schema.length > MAX_SCHEMA_BYTES) {
      throw Rejection.Cause.LIMIT_EXCEEDED.because(
          "The container's schema passes the limit of " + MAX_SCHEMA_BYTES + " bytes.");
    }
    DatumReader reader = readers.get(ByteBuffer.wrap(schema));
    if (reader == null) {
      limits.expect((long) HEAP_PER_SCHEMA_BYTE * schema.length);
      reader = new DatumReader(AvroSchemas.parse(List.of(new String(schema, UTF_8))), defaults);
      cachedBytes += schema.length;
      if (cachedBytes > MAX_SCHEMA_BYTES) {
        readers.clear();
        cachedBytes = schema.length;
      }
      readers.put(ByteBuffer.wrap(schema), reader);
    }
    return reader;
  }
}
