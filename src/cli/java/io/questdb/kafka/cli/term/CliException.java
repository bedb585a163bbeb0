package io.questdb.kafka.cli.term;

/** Ends a command with one line on standard error. */
public class CliException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public CliException(String message) {
    super(message);
  }
}
