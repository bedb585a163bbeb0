package io.questdb.kafka.time;

/** Text or a number is no time, or not one for certain. The message says what to change. */
public final class InvalidTimeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public InvalidTimeException(String reason) {
    super(reason, null, false, false);
  }
}
