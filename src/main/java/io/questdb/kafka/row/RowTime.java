package io.questdb.kafka.row;

import io.questdb.kafka.config.Text;
import io.questdb.kafka.config.TimeConfig;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects the fields that make one row's time, and works it out. */
final class RowTime {
  private final TimeConfig config;
  private final Times times;
  private final TablePlan plan;
  private final @Nullable Value[] parts;

  RowTime(TimeConfig config, Times times, TablePlan plan) {
    this.config = config;
    this.times = times;
    this.plan = plan;
    this.parts = new Value[Math.max(1, config.fields().size())];
  }

  /** Takes the value if its field is, or is part of, the row's time. */
  boolean offer(Field field, Value value) {
    int part = field.timePart;
    if (config.source() == TimeConfig.Source.TABLE
        && !field.excluded
        && field.columnKey.equals(plan.timeKey)) {
      part = 0;
    }
    if (part < 0) {
      return false;
    }
    if (!value.isEmpty()) {
      if (parts[part] != null) {
        throw new Rejection(
            "Two fields are named like the row's time, "
                + field
                + " and another, since letter case is ignored. Tell them apart with"
                + " fields.rename.");
      }
      parts[part] = value;
    }
    return true;
  }

  /** Null for the time of arrival. */
  @Nullable Instant resolve(Message message) {
    for (int i = 0; i < parts.length; i++) {
      if (parts[i] == null) {
        return withoutField(i, message);
      }
    }
    Value first = Objects.requireNonNull(parts[0]);
    try {
      Instant time = parts.length == 1 ? times.ofRow(first) : times.ofParts(texts());
      return Times.designated(time, plan.timeInNanos);
    } catch (Misfit misfit) {
      String names =
          config.fields().isEmpty() ? plan.timeColumn.name() : String.join(",", config.fields());
      throw new Rejection(
          "Field "
              + Text.quote(names)
              + " has the value "
              + (parts.length == 1 ? ValueText.shown(first) : Text.quote(String.join(",", texts())))
              + ", which cannot be the row's time: "
              + misfit.getMessage()
              + ".");
    }
  }

  private List<String> texts() {
    return Arrays.stream(parts).map(part -> ValueText.of(Objects.requireNonNull(part))).toList();
  }

  private @Nullable Instant withoutField(int part, Message message) {
    if (config.source() == TimeConfig.Source.ARRIVAL) {
      return null;
    }
    if (config.source() == TimeConfig.Source.FIELDS
        && config.missing() == TimeConfig.Missing.REJECT) {
      throw new Rejection(
          "The row's time, field "
              + Text.quote(config.fields().get(part))
              + ", is missing or empty in "
              + ValueText.shown(message.value())
              + ". Check timestamp.field.name, or set timestamp.missing=kafka."
              + MessageReader.converterAdvice(message.value()));
    }
    Long millis = message.record().timestamp();
    try {
      if (millis == null) {
        throw new Misfit("the record has none");
      }
      return Times.designated(Instant.ofEpochMilli(millis), plan.timeInNanos);
    } catch (Misfit misfit) {
      throw new Rejection(
          "Kafka's timestamp cannot be the row's time: "
              + misfit.getMessage()
              + ". Take the time from a field, with timestamp.field.name.");
    }
  }
}
