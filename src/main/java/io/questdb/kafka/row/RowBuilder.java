package io.questdb.kafka.row;

import io.questdb.kafka.config.ColumnType;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.Text;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Fits a message's fields to a table's columns. If that fails, the caller drops the line. */
final class RowBuilder {
  private final SinkConfig config;
  private final Times times;
  private final Cells cells;
  private final NewColumns newColumns;

  /** The cells that are not symbols, which must follow those that are. */
  private final Lines others = new Lines();

  private long rows;

  RowBuilder(SinkConfig config) {
    this.config = config;
    times = new Times(config.time());
    cells = new Cells(times);
    newColumns = new NewColumns(config);
  }

  /** Appends the row of a message, or of one element of its split array. Returns its time. */
  long write(
      Lines out,
      TablePlan plan,
      Fields fields,
      Message message,
      @Nullable Value element,
      int index) {
    others.clear();
    out.put(plan.label);
    Row row = new Row(out, plan, message, index);
    if (config.fields().includeKey()) {
      row.addRoot(message.key(), fields.key, fields.primitiveKey);
    }
    if (message.value() != message.split()) {
      row.addRoot(message.value(), fields.value, fields.primitiveValue);
    }
    if (element != null) {
      row.addMembers(element, fields.value);
    }
    Instant time = row.finish();
    return time == null ? Long.MIN_VALUE : Times.count(time, 1_000_000);
  }

  private final class Row {
    private final long number = ++rows;
    private final Lines out;
    private final TablePlan plan;
    private final Message message;
    private final int index;
    private final RowTime time;

    private boolean hasCells;

    Row(Lines out, TablePlan plan, Message message, int index) {
      this.out = out;
      this.plan = plan;
      this.message = message;
      this.index = index;
      this.time = new RowTime(config.time(), times, plan);
    }

    void addRoot(Value value, Field object, Field primitive) {
      if (value.kind == Value.Kind.OBJECT) {
        addMembers(value, object);
      } else {
        add(primitive, value);
      }
    }

    void addMembers(Value object, Field parent) {
      for (Value member = object.first(); member != null; member = member.next) {
        if (member != message.split()) {
          add(parent.child(member.name), member);
        }
      }
    }

    private void add(Field field, Value value) {
      if (value.isNull()) {
        return;
      }
      Slot slot = field.excluded ? null : plan.slot(field);
      if (value.kind == Value.Kind.OBJECT && (slot == null || !slot.type.isText())) {
        addMembers(value, field);
        return;
      }
      boolean isTime = time.offer(field, value);
      if (slot == null
          && !field.excluded
          && (!isTime || plan.requiredKeys.contains(field.columnKey))) {
        refuseIfNamedLikeTime(field, value);
        slot = newColumns.draft(plan, field, value);
      }
      if (slot != null && !Cells.isNullIn(slot.type, value)) {
        place(slot, field, value);
      }
    }

    private void place(Slot slot, Field field, Value value) {
      if (slot.metadata != null && slot.isDedupKey) {
        refuseIfDifferent(field, value, slot.metadata.read(message, index, slot.column.name()));
        return;
      }
      if (slot.filledIn == number) {
        throw collision(field, slot);
      }
      if (!field.spelling().equals(slot.filledBy)) {
        slot.filledBy = field.spelling();
      }
      try {
        boolean filtered =
            value.hasMembers() && slot.type.isText() && !config.fields().excluded().isEmpty();
        fill(slot, filtered ? Value.ofText(ValueText.json(value, field), null) : value);
      } catch (Misfit misfit) {
        throw misfit("Field " + field, value, slot, misfit);
      }
    }

    private void fill(Slot slot, Value value) {
      Lines target = slot.type.kind() == ColumnType.Kind.SYMBOL ? out : others;
      cells.write(target.put(slot.label), slot.type, value, plan.table.server());
      slot.filledIn = number;
      hasCells = true;
    }

    @Nullable Instant finish() {
      Instant instant = time.resolve(message);
      for (int i = 0; i < plan.metadata.size(); i++) {
        addMetadata(plan.metadata.get(i));
      }
      for (int i = 0; i < plan.requiredKeys.size(); i++) {
        String key = plan.requiredKeys.get(i);
        Slot slot = plan.slot(key);
        if (slot == null || slot.filledIn != number) {
          throw lacks(
              "no value for "
                  + Text.quote(key)
                  + ", one of dedup.keys, and rows without one would replace each other. Check the"
                  + " name in dedup.keys");
        }
      }
      if (!hasCells) {
        throw lacks(
            "no value to store, and QuestDB takes no row that has only a time. To keep such"
                + " records, declare kafka_offset LONG in columns");
      }
      if (others.size() > 0) {
        out.put(' ').put(others.bytes(), 1, others.size());
      }
      if (instant != null) {
        Cells.time(out.put(' '), instant, plan.timeInNanos);
      }
      out.put('\n');
      return instant;
    }

    private void addMetadata(Slot slot) {
      if (slot.metadata == null || slot.filledIn == number) {
        return;
      }
      Value value = slot.metadata.read(message, index, slot.column.name());
      try {
        if (!Cells.isNullIn(slot.type, value)) {
          fill(slot, value);
        }
      } catch (Misfit misfit) {
        throw misfit("Kafka's metadata", value, slot, misfit);
      }
    }

    private void refuseIfNamedLikeTime(Field field, Value value) {
      if (field.columnKey.equals(plan.timeKey) && !value.isEmpty()) {
        throw new Rejection(
            "Field "
                + field
                + " has the value "
                + ValueText.shown(value)
                + " and is named like the table's time column, but is not the row's time. Name it"
                + " in timestamp.field.name, or give it another name with fields.rename.");
      }
    }

    private void refuseIfDifferent(Field field, Value value, Value fromKafka) {
      if (!ValueText.of(value).equals(ValueText.of(fromKafka))) {
        throw new Rejection(
            "Field "
                + field
                + " has the value "
                + ValueText.shown(value)
                + ", but its column is a dedup key that Kafka fills, here with "
                + ValueText.shown(fromKafka)
                + ". Give the field another name with fields.rename.");
      }
    }

    private Rejection collision(Field field, Slot slot) {
      return new Rejection(
          "Fields "
              + Text.quote(slot.filledBy)
              + " and "
              + field
              + " both land on column "
              + Text.quote(slot.column.name())
              + ". Give one another name with fields.rename, or for the record's key with"
              + " key.prefix.");
    }

    private Rejection misfit(String subject, Value value, Slot slot, Misfit misfit) {
      return new Rejection(
          subject
              + " has the value "
              + ValueText.shown(value)
              + ", which does not fit the "
              + slot.type
              + " column "
              + Text.quote(slot.column.name())
              + " of table "
              + Text.quote(plan.table.name())
              + ": "
              + misfit.getMessage()
              + ". "
              + (slot.exists
                  ? "Change the column's type with ALTER TABLE"
                  : "Declare another type in columns")
              + ", or list the field in fields.exclude.");
    }

    private Rejection lacks(String what) {
      return new Rejection(
          "The message "
              + ValueText.shown(message.value())
              + " has "
              + what
              + "."
              + MessageReader.converterAdvice(message.value()));
    }
  }
}
