package io.questdb.kafka.mapping.plan;

import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.mapping.convert.ValueCoercer;
import io.questdb.kafka.text.Warnings;

/** One set of table options, with the converters that follow from it. Tables may share it. */
public final class TableRules {
  public final TableConfig config;
  public final TimestampConverter times;
  public final ValueCoercer coercer;

  public final Warnings warnings;
  private final int index;

  public TableRules(TableConfig config, int index, Warnings warnings) {
    this.warnings = warnings;
    this.config = config;
    this.index = index;
    times = new TimestampConverter(config.time());
    coercer = new ValueCoercer(times, config.nullValues(), config.decimalComma());
  }

  /** Whether a value of a field that has no column would give it one. */
  public boolean addsColumnFor(Field field) {
    return config.unknownFields() == TableConfig.UnknownFields.ADD || role(field).listedByName();
  }

  public FieldRole role(Field field) {
    return field.role(config, index);
  }
}
