package io.questdb.kafka.mapping;

import io.questdb.kafka.config.TableConfig;

/** One set of table options, with the converters that follow from it. Tables may share it. */
final class TableRules {
  final TableConfig config;
  final TimestampConverter times;
  final ValueCoercer coercer;

  private final int index;

  TableRules(TableConfig config, int index) {
    this.config = config;
    this.index = index;
    times = new TimestampConverter(config.time());
    coercer = new ValueCoercer(times, config.nullValues());
  }

  FieldRole role(Field field) {
    return field.role(config, index);
  }
}
