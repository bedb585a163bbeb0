package io.questdb.kafka.mapping.row;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.config.TimeConfig;
import io.questdb.kafka.format.FormatAdvice;
import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.mapping.plan.Field;
import io.questdb.kafka.mapping.plan.FieldTree;
import io.questdb.kafka.mapping.plan.TableBindings;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.InvalidTimeException;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects the fields that make one row's time, and works it out. */
final class RowTime {
  private final TableBindings bindings;
  private final TimeConfig config;
  private final @Nullable Value[] parts;
  private boolean isExcluded;

  /** Whether the time that was resolved is the record's own timestamp. */
  boolean isKafkas;

  RowTime(TableBindings bindings) {
    this.bindings = bindings;
    this.config = bindings.rules.config.time();
    this.parts = new Value[Math.max(1, config.fields().size())];
  }

  /** The field's place among those that make the row's time, or -1. */
  int partOf(Field field) {
    if (config.source() == TimeConfig.Source.TABLE) {
      return !field.excluded && field.columnKey.equals(bindings.timeKey) ? 0 : -1;
    }
    return config.source() == TimeConfig.Source.LINE ? -1 : bindings.rules.role(field).timePart();
  }

  /** False if another field has given that part. */
  boolean set(int part, Field field, Value value) {
    isExcluded |= field.excluded || value.hasMembers();
    if (value.isEmpty() || bindings.rules.coercer.isListedAsNull(value)) {
      return true;
    } else if (parts[part] != null) {
      return false;
    }
    parts[part] = value;
    return true;
  }

  /** Null for the time of arrival. */
  @Nullable Instant resolve(RowSource row, FieldTree fields) {
    if (row.message().isTombstone()) {
      // Among times of arrival, Kafka's would put the delete before the row that it deletes.
      return config.source() == TimeConfig.Source.ARRIVAL ? null : fromKafka(row.message());
    }
    Value lineTime = row.message().time();
    if (config.source() == TimeConfig.Source.LINE && lineTime != null && !lineTime.isEmpty()) {
      parts[0] = lineTime;
    }
    for (int i = 0; i < parts.length; i++) {
      if (parts[i] == null) {
        return withoutField(i, row, fields);
      }
    }
    TimestampConverter times = bindings.rules.times;
    try {
      Instant time =
          parts.length == 1
              ? times.ofRow(Objects.requireNonNull(parts[0]))
              : times.ofParts(values());
      return bindings.timeBounds.check(TimestampConverter.designated(time, bindings.timeUnit));
    } catch (InvalidTimeException e) {
      String names =
          config.fields().isEmpty()
              ? bindings.timeColumn.name()
              : String.join(",", config.fields());
      throw Rejection.Cause.BAD_TIME
          .because(
              "Field %s has the value %s, which cannot be the row's time: %s."
                  .formatted(
                      Text.quote(names),
                      shown(values().stream().map(ValueText::shown).collect(joining(","))),
                      e.getMessage()))
          .ofField(names);
    }
  }

  boolean needsNanos(Instant time) {
    return TimestampConverter.needsNanos(time) || TimestampConverter.isCountedInNanos(parts[0]);
  }

  private String shown(String text) {
    return isExcluded ? Rejection.content(text) : text;
  }

  private List<Value> values() {
    return Arrays.stream(parts).map(Objects::requireNonNull).toList();
  }

  private @Nullable Instant withoutField(int part, RowSource row, FieldTree fields) {
    Message message = row.message();
    if (config.source() == TimeConfig.Source.ARRIVAL) {
      return null;
    }
    if (config.source() == TimeConfig.Source.FIELDS
        && config.missing() != TimeConfig.Missing.KAFKA) {
      String name = config.fields().get(part);
      Value found = row.find(fields, Names.key(name));
      if (config.missing() == TimeConfig.Missing.ARRIVAL && found == null) {
        return null;
      }
      throw Rejection.Cause.BAD_TIME
          .because(
              "The row's time, field "
                  + Text.quote(name)
                  + ", "
                  + MissingField.of(name, row, fields)
                  + (found != null && found.hasMembers() && !found.isEmpty()
                      ? ". Give timestamp.field.name the path of a field inside it, or use value.jq"
                          + " to build a time from its parts."
                      : ". Check timestamp.field.name, or set timestamp.missing=kafka.")
                  + FormatAdvice.forValue(message.value()))
          .ofField(name);
    }
    return fromKafka(message);
  }

  private Instant fromKafka(Message message) {
    isKafkas = true;
    Long millis = message.record().timestamp();
    try {
      if (millis == null) {
        throw new InvalidTimeException("the record has none");
      }
      return bindings.timeBounds.check(
          TimestampConverter.designated(Instant.ofEpochMilli(millis), bindings.timeUnit));
    } catch (InvalidTimeException e) {
      throw Rejection.Cause.BAD_TIME.because(
          "Kafka's timestamp cannot be the row's time: "
              + e.getMessage()
              + ". Take the time from a field, with timestamp.field.name.");
    }
  }
}
