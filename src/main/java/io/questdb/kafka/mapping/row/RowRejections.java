package io.questdb.kafka.mapping.row;

import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.mapping.plan.ColumnBinding;
import io.questdb.kafka.mapping.plan.Field;
import io.questdb.kafka.mapping.plan.FieldTree;
import io.questdb.kafka.mapping.plan.TableBindings;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;

/** The wording of the rejections that fitting a row to its columns can give. */
final class RowRejections {
  private RowRejections() {}

  static Rejection mismatch(
      String subject,
      ColumnBinding binding,
      TableBindings bindings,
      TypeMismatchException cause,
      String advice) {
    return Rejection.Cause.TYPE_MISMATCH.because(
        "%s, which does not fit the %s column %s of table %s: %s. %s"
            .formatted(
                subject,
                binding.type,
                Text.quote(binding.column.name()),
                Text.quote(bindings.table.name()),
                cause.getMessage(),
                advice));
  }

  /**
   * The safe remedies come first. A type is proposed only if QuestDB can convert the column to it.
   */
  static String mismatchAdvice(Value value, ColumnBinding binding, TableBindings bindings) {
    if (bindings.isKey(binding)) {
      return "A dedup key must fit. Correct it with value.jq, or in the producer.";
    } else if (bindings.notNull.contains(binding)) {
      return "A NOT NULL column's value must fit. Correct it with value.jq, or in the producer.";
    }
    String advice =
        (binding.type.hasNull() ? "If it means no value, list it in null.values. " : "")
            + "To store the row and keep such values beside"
            + " it, set rescue.column.";
    boolean whole = binding.type.asAutoCreated().equals(ColumnType.LONG);
    if (!bindings.table.columns().containsKey(binding.column.key())) {
      return advice + " Or declare another type in columns.";
    } else if (whole
        && bindings.table.server().canAlter(binding.column)
        && (value.kind == Value.Kind.DOUBLE
            || (value.kind == Value.Kind.WHOLE && !binding.type.equals(ColumnType.LONG)))) {
      return advice
          + " Or run ALTER TABLE "
          + Names.sql(bindings.table.name())
          + " ALTER COLUMN "
          + bindings.table.server().inAlter(binding.column)
          + (value.kind == Value.Kind.WHOLE
              ? " TYPE LONG, which"
              : " TYPE DOUBLE, which rounds values beyond 2^53 and")
          + " invalidates the table's materialized views.";
    }
    return advice;
  }

  static Rejection collision(Field field, ColumnBinding binding, FieldTree fields) {
    return collision(
        field,
        ("Fields %s and %s both land on column %s. Give one another name with fields.rename, or for"
                + " the record's key with key.prefix.%s")
            .formatted(
                Text.quote(binding.filledBy),
                field,
                Text.quote(binding.column.name()),
                elementAdvice(field, fields)));
  }

  static Rejection twoTimes(Field field, FieldTree fields) {
    return collision(
        field,
        "Two fields are named like the row's time, "
            + field
            + " and another, since letter case is ignored. Tell them apart with fields.rename."
            + elementAdvice(field, fields));
  }

  private static String elementAdvice(Field field, FieldTree fields) {
    return fields.elementPrefix.isEmpty()
        ? ""
        : " There, "
            + Text.quote(fields.elementPrefix + field.spelling())
            + " means an element's field alone.";
  }

  static Rejection landsOnRescueColumn(ColumnBinding rescue) {
    return Rejection.Cause.NAME_COLLISION
        .because(
            "Field "
                + Text.quote(rescue.filledBy)
                + " lands on the column of rescue.column. Give it another name with fields.rename.")
        .ofField(rescue.filledBy);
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
    return Rejection.Cause.MISSING_KEY
        .because(
            ("Field %s, one of dedup.keys, %s. Rows without it would replace each other. Check the"
                    + " name in dedup.keys.%s")
                .formatted(
                    Text.quote(key),
                    MissingField.of(key, row, fields),
                    FormatAdvice.forValue(row.message().value())))
        .ofField(key);
  }

  static Rejection missingOwnKeys(TableBindings bindings, RowSource row, FieldTree fields) {
    String key = bindings.ownKeys.get(0).column.name();
    return Rejection.Cause.MISSING_KEY
        .because(
            ("Field %s, a dedup key of table %s, %s. With a value for none of its keys, the row"
                    + " would replace any other of its time. If its producer has renamed it, set"
                    + " fields.rename.%s")
                .formatted(
                    Text.quote(key),
                    Text.quote(bindings.table.name()),
                    MissingField.of(key, row, fields),
                    FormatAdvice.forValue(row.message().value())))
        .ofField(key);
  }

  static Rejection missingValue(ColumnBinding binding, RowSource row, FieldTree fields) {
    String name = binding.column.name();
    return Rejection.Cause.MISSING_VALUE
        .because(
            "Field %s, which is NOT NULL in columns, %s. If its producer has renamed it, set fields.rename.%s"
                .formatted(
                    Text.quote(name),
                    MissingField.of(name, row, fields),
                    FormatAdvice.forValue(row.message().value())))
        .ofField(name);
  }

  static Rejection emptyRow(Value message) {
    return Rejection.Cause.EMPTY_ROW.because(
        ("The message %s has no value to store, and QuestDB takes no row that has only a time. To"
                + " keep such records, declare kafka_offset LONG in columns.%s")
            .formatted(ValueText.content(message), FormatAdvice.forValue(message)));
  }

  private static Rejection collision(Field field, String reason) {
    return Rejection.Cause.NAME_COLLISION.because(reason).ofField(field.spelling());
  }

  static String nanosWarning(TableBindings bindings) {
    return "A record's time has nanoseconds, which the TIMESTAMP column of table %s drops, so rows with the same keys within one microsecond replace each other. To keep them apart, declare %s TIMESTAMP_NS in columns and rebuild the table."
        .formatted(Text.quote(bindings.table.name()), bindings.timeColumn.name());
  }

  static String absenceWarning(ColumnBinding binding, TableBindings bindings) {
    if (!binding.isDedupKey) {
      return "A record has no value for the %s column %s of table %s. That type has no NULL, so QuestDB stores %s. To tell the two apart, send a null or use a column of type %s."
          .formatted(
              binding.type,
              Text.quote(binding.column.name()),
              Text.quote(bindings.table.name()),
              binding.type.equals(ColumnType.BOOLEAN) ? "false" : "0",
              binding.type.equals(ColumnType.BOOLEAN) ? "INT or SYMBOL" : "INT");
    }
    return "A record has no value for %s, a dedup key of table %s, so it can replace another such row of the same time. To reject these records, name the table's keys in dedup.keys."
        .formatted(Text.quote(binding.column.name()), Text.quote(bindings.table.name()));
  }
}
