package io.questdb.kafka.mapping.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.config.TableTemplate;
import io.questdb.kafka.mapping.plan.FieldTree;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.List;
import java.util.Objects;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Fills in the {@code table} option for a row. */
public final class TableNames {
  private final List<TableTemplate.Part> parts;
  private final boolean comesFromContent;

  /** A poll has runs of one partition, which share a name unless their content gives it. */
  private String lastTopic = "";

  private @Nullable Integer lastPartition;
  private String lastName = "";

  public TableNames(TableTemplate template) {
    parts = template.parts();
    comesFromContent = template.comesFromContent();
  }

  public String of(FieldTree fields, RowSource row) {
    if (comesFromContent) {
      return fillIn(fields, row);
    }
    SinkRecord record = row.message().record();
    if (lastName.isEmpty()
        || !lastTopic.equals(record.topic())
        || !Objects.equals(lastPartition, record.kafkaPartition())) {
      lastName = fillIn(fields, row);
      lastTopic = Objects.toString(record.topic(), "");
      lastPartition = record.kafkaPartition();
    }
    return lastName;
  }

  private String fillIn(FieldTree fields, RowSource row) {
    String name = text(parts.get(0), fields, row);
    for (int i = 1; i < parts.size(); i++) {
      name = name.concat(text(parts.get(i), fields, row));
    }
    return name;
  }

  private static String text(TableTemplate.Part part, FieldTree fields, RowSource row) {
    Message message = row.message();
    return switch (part.source()) {
      case LITERAL -> part.text();
      case TOPIC -> message.record().topic();
      case PARTITION -> String.valueOf(message.record().kafkaPartition());
      case KEY ->
          message.key().kind == Value.Kind.BYTES
              ? new String(message.key().bytes(), UTF_8)
              : ValueText.of(message.key());
      case HEADER -> {
        Value header = message.header(part.text());
        if (header.isEmpty()) {
          throw unnamed("header", part, header.isNull() ? "is missing" : "is empty");
        }
        yield header.text();
      }
      case MEASUREMENT -> {
        if (message.measurement() == null) {
          throw Rejection.Cause.BAD_TABLE.because(
              "A tombstone has no measurement to name its table. Set table, or tombstones=skip.");
        }
        yield Names.table(message.measurement());
      }
      case VALUE -> {
        Value value = row.find(fields, part.key());
        if (value == null || value.isEmpty()) {
          throw unnamed("field", part, MissingField.of(part.text(), row, fields));
        }
        yield ValueText.of(value);
      }
    };
  }

  private static Rejection unnamed(String what, TableTemplate.Part part, String absence) {
    return Rejection.Cause.BAD_TABLE
        .because(
            "The option table needs the %s %s for the table's name, but it %s."
                .formatted(what, Text.quote(part.text()), absence))
        .ofField(part.text());
  }
}
