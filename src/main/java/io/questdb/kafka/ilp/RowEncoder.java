package io.questdb.kafka.ilp;

import io.questdb.kafka.mapping.convert.RowWriter;

/** Makes the bytes that its {@link Transport} sends. */
public interface RowEncoder extends RowWriter {
  /** Starts with {@link #size} bytes of rows. */
  byte[] bytes();
}
