package io.questdb.kafka.write;

/** Carries lines to QuestDB. Only the writer thread calls it. */
interface Transport {
  Reply send(Request request);

  /** Frees the connection. The next request opens a new one. */
  void disconnect();
}
