package io.questdb.kafka.ilp;

import io.questdb.kafka.mapping.convert.RowWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Makes the bytes that its {@link Transport} sends, and shows them until it is cleared. */
public interface RowEncoder extends RowWriter, EncodedRows {
  @SuppressWarnings("ArrayRecordComponent") // Nothing compares or changes it.
  record Copy(List<byte[]> fullPages, byte[] page, int start, int length) implements EncodedRows {}

  /** From now on, drops each row of the tables with these keys. */
  void omit(Set<String> tables);

  /** How many rows it has dropped since it was cleared. */
  int omittedRows();

  default EncodedRows copy() {
    return new Copy(
        fullPages(), Arrays.copyOfRange(page(), start(), start() + length()), 0, length());
  }
}
