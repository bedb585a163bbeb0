package io.questdb.kafka.mapping;

import io.questdb.kafka.message.MessageReader;
import io.questdb.kafka.message.Rejection;
import io.questdb.kafka.message.Value;
import io.questdb.kafka.message.ValueText;
import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.text.Text;

/** The wording of the rejections that fitting a row to its columns can give. */
final class RowRejections {
  private RowRejections() {}

  static Rejection mismatch(
      String subject, ColumnBinding binding, TableLayout layout, TypeMismatchException cause) {
    return new Rejection(
        Rejection.Cause.TYPE_MISMATCH,
        subject
            + ", which does not fit the "
            + binding.type
            + " column "
            + Text.quote(binding.column.name())
            + " of table "
            + Text.quote(layout.table.name())
            + ": "
            + cause.getMessage()
            + ". "
            + (layout.table.columns().containsKey(binding.column.key())
                ? "Change the column's type with ALTER TABLE"
                : "Declare another type in columns")
            + ", or list the field in fields.exclude.");
  }

  static Rejection collision(Field field, ColumnBinding binding) {
    return collision(
        field,
        "Fields "
            + Text.quote(binding.filledBy)
            + " and "
            + field
            + " both land on column "
            + Text.quote(binding.column.name())
            + ". Give one another name with fields.rename, or for the record's key with"
            + " key.prefix.");
  }

  static Rejection namedLikeTime(Field field, Value value) {
    return collision(
        field,
        field.having(value)
            + " and is named like the table's time column, but is not the row's time. Name it in"
            + " timestamp.field.name, or give it another name with fields.rename.");
  }

  static Rejection differsFromKafka(Field field, Value value, Value fromKafka) {
    return collision(
        field,
        field.having(value)
            + ", but its column is a dedup key that Kafka fills, here with "
            + ValueText.shown(fromKafka)
            + ". Give the field another name with fields.rename.");
  }

  static Rejection missingKey(String key, RowSource row, FieldTree fields) {
    return new Rejection(
            Rejection.Cause.MISSING_KEY,
            "Field "
                + Text.quote(key)
                + ", one of dedup.keys, "
                + Absence.of(key, row, fields)
                + ". Rows without it would replace each other. Check the name in dedup.keys."
                + MessageReader.converterAdvice(row.message().value()))
        .ofField(key);
  }

  static Rejection emptyRow(Value message) {
    return new Rejection(
        Rejection.Cause.EMPTY_ROW,
        "The message "
            + ValueText.shown(message)
            + " has no value to store, and QuestDB takes no row that has only a time. To keep such"
            + " records, declare kafka_offset LONG in columns."
            + MessageReader.converterAdvice(message));
  }

  private static Rejection collision(Field field, String reason) {
    return new Rejection(Rejection.Cause.NAME_COLLISION, reason).ofField(field.spelling());
  }
}
