package io.questdb.kafka.table;

/** QuestDB's own refusal of a statement. */
final class SqlException extends Exception {
  private static final long serialVersionUID = 1;

  SqlException(String error) {
    super(error);
  }
}
