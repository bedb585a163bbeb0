package io.questdb.kafka.row;

import io.questdb.kafka.config.ColumnType;
import java.time.Instant;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** The columns that Kafka fills. Their names and types are part of the table format. */
enum Metadata {
  TOPIC("kafka_topic", ColumnType.SYMBOL),
  PARTITION("kafka_partition", ColumnType.INT),
  OFFSET("kafka_offset", ColumnType.LONG),
  INDEX("kafka_index", ColumnType.INT),
  TIMESTAMP("kafka_timestamp", ColumnType.TIMESTAMP),
  VALUE("kafka_value", ColumnType.VARCHAR),
  /** A prefix, which the header's name follows. */
  HEADER("header_", ColumnType.VARCHAR);

  final String column;

  @SuppressWarnings("ImmutableEnumChecker") // A record of an enum and two ints.
  final ColumnType type;

  Metadata(String column, ColumnType type) {
    this.column = column;
    this.type = type;
  }

  static @Nullable Metadata of(String columnKey) {
    for (Metadata metadata : values()) {
      if (metadata == HEADER
          ? columnKey.startsWith(HEADER.column)
          : metadata.column.equals(columnKey)) {
        return metadata;
      }
    }
    return null;
  }

  Value read(Message message, int index, String columnName) {
    SinkRecord record = message.record();
    return switch (this) {
      case TOPIC -> Value.ofText(record.originalTopic(), null);
      case PARTITION -> Value.ofWhole(record.originalKafkaPartition(), null);
      case OFFSET -> Value.ofWhole(record.originalKafkaOffset(), null);
      case INDEX -> Value.ofWhole(index, null);
      case TIMESTAMP ->
          record.timestamp() == null
              ? Value.ofNull()
              : Value.ofTime(Instant.ofEpochMilli(record.timestamp()), record.timestamp());
      case VALUE -> Value.ofText(ValueText.json(message.value(), null), null);
      case HEADER -> message.header(columnName.substring(column.length()));
    };
  }
}
