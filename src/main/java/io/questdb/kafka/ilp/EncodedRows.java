package io.questdb.kafka.ilp;

/** The lines of one record: a stretch of an array that it may share with its neighbours. */
public interface EncodedRows {
  byte[] page();

  int start();

  int length();
}
