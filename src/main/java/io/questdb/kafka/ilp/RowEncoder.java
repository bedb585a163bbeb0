package io.questdb.kafka.ilp;

import io.questdb.kafka.mapping.convert.RowWriter;
import java.util.Arrays;

/** Makes the bytes that its {@link Transport} sends. */
public interface RowEncoder extends RowWriter {
  /** Starts with {@link #size} bytes of rows. */
  byte[] bytes();

  default EncodedRows copy() {
    byte[] rows = Arrays.copyOf(bytes(), size());
    return new EncodedRows() {
      @Override
      public byte[] page() {
        return rows;
      }

      @Override
      public int start() {
        return 0;
      }

      @Override
      public int length() {
        return rows.length;
      }
    };
  }
}
