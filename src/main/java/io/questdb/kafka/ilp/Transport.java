package io.questdb.kafka.ilp;

import io.questdb.kafka.schema.UnavailableException;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Carries lines to QuestDB. Only the writer thread calls it. */
public interface Transport {
  /**
   * Throws {@link UnavailableException} where a later try may work, and ConnectException where none
   * will.
   *
   * @param stillWanted is asked at the last moment before the lines leave
   */
  WriteResult send(List<? extends EncodedRows> records, BooleanSupplier stillWanted);

  /** Frees the connection. The next request opens a new one. */
  void disconnect();
}
