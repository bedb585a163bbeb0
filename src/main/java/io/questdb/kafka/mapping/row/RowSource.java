package io.questdb.kafka.mapping.row;

import io.questdb.kafka.mapping.plan.FieldTree;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.schema.MetadataColumn;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.time.Instant;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/**
 * What one row is made of.
 *
 * @param split the array that {@code split.field} names
 * @param element the row's own element of that array
 * @param index the row's place among those of its record
 */
public record RowSource(
    Message message, @Nullable Value split, @Nullable Value element, int index) {
  /** The field or the header that an option means by the lower-cased name. */
  @Nullable Value find(FieldTree fields, String key) {
    Value own = findInMessage(fields, key);
    if (own != null || MetadataColumn.of(key) != MetadataColumn.HEADER) {
      return own;
    }
    Value header = metadata(MetadataColumn.HEADER, key);
    return header.isNull() ? null : header;
  }

  /** The element's field of that name, else the message's. */
  @Nullable Value findInMessage(FieldTree fields, String key) {
    Value own = element == null ? null : fields.element.find(element, key);
    return own != null ? own : fields.value.find(message.value(), key);
  }

  Value metadata(MetadataColumn metadata, String columnName) {
    SinkRecord record = message.record();
    return switch (metadata) {
      case TOPIC -> Value.ofText(message.origin().topic(), null);
      case PARTITION -> Value.ofWhole(message.origin().partition(), null);
      case OFFSET -> Value.ofWhole(message.origin().offset(), null);
      case INDEX -> Value.ofWhole(index, null);
      case TIMESTAMP ->
          record.timestamp() == null
              ? Value.ofNull()
              : Value.ofTime(Instant.ofEpochMilli(record.timestamp()), record.timestamp());
      case VALUE ->
          message.isTombstone()
              ? Value.ofNull()
              : Value.ofText(ValueText.json(message.value()), null);
      case DELETED -> message.isTombstone() ? Value.ofBoolean(true) : Value.ofNull();
      case HEADER -> message.header(columnName.substring(metadata.column.length()));
    };
  }
}
