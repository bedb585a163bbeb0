package io.questdb.kafka.table;

/** QuestDB cannot serve the request now. It says nothing about the records, so they must wait. */
public final class UnavailableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public UnavailableException(String reason) {
    super(reason);
  }
}
