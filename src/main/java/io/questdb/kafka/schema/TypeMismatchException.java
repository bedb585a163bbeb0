package io.questdb.kafka.schema;

/** A value does not fit a type. The row mapper adds the field and the column to the message. */
public final class TypeMismatchException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public TypeMismatchException(String expectation) {
    super(expectation, null, false, false);
  }
}
