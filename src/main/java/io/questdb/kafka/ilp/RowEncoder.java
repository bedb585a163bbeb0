package io.questdb.kafka.ilp;

import io.questdb.kafka.mapping.convert.RowWriter;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Makes the bytes that its {@link Transport} sends. */
public interface RowEncoder extends RowWriter {
  /** Starts with {@link #size} bytes of rows. */
  byte[] bytes();

  default EncodedRows copy() {
    record Copy(ByteBuffer buffer) implements EncodedRows {
      @Override
      public byte[] page() {
        return buffer.array();
      }

      @Override
      public int start() {
        return 0;
      }

      @Override
      public int length() {
        return buffer.capacity();
      }
    }
    return new Copy(ByteBuffer.wrap(Arrays.copyOf(bytes(), size())));
  }
}
