package io.questdb.kafka.cli;

/** Ends a command with one line on standard error. */
final class CliException extends RuntimeException {
  private static final long serialVersionUID = 1;

  CliException(String message) {
    super(message);
  }
}
