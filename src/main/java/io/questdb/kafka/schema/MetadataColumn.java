package io.questdb.kafka.schema;

import org.jspecify.annotations.Nullable;

/** The columns that Kafka fills. Their names and types are part of the table format. */
public enum MetadataColumn {
  TOPIC("kafka_topic"),
  PARTITION("kafka_partition"),
  OFFSET("kafka_offset"),
  INDEX("kafka_index"),
  TIMESTAMP("kafka_timestamp"),
  VALUE("kafka_value"),
  DELETED("kafka_deleted"),
  /** A prefix, which the header's name follows. */
  HEADER("header_");

  public final String column;

  MetadataColumn(String column) {
    this.column = column;
  }

  public static @Nullable MetadataColumn of(String columnKey) {
    for (MetadataColumn metadata : values()) {
      if (metadata == HEADER
          ? columnKey.startsWith(HEADER.column)
          : metadata.column.equals(columnKey)) {
        return metadata;
      }
    }
    return null;
  }

  public ColumnType type() {
    return switch (this) {
      case TOPIC -> ColumnType.SYMBOL;
      case PARTITION, INDEX -> ColumnType.INT;
      case OFFSET -> ColumnType.LONG;
      case TIMESTAMP -> ColumnType.TIMESTAMP;
      case DELETED -> ColumnType.BOOLEAN;
      case VALUE, HEADER -> ColumnType.VARCHAR;
    };
  }
}
