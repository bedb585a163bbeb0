package io.questdb.kafka.row;

/** A value does not fit a type. The row builder adds the field and the column. */
final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1;

  Misfit(String expectation) {
    super(expectation, null, false, false);
  }
}
