package io.questdb.kafka.ilp;

import java.util.List;

/** The lines of one record: a stretch of an array that it may share with its neighbours. */
public interface EncodedRows {
  /**
   * The lines that come before that stretch, for a large record. In one array they would need a gap
   * that a small heap may not have.
   */
  List<byte[]> fullPages();

  byte[] page();

  int start();

  int length();
}
