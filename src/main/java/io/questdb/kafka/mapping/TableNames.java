package io.questdb.kafka.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.config.TableTemplate;
import io.questdb.kafka.message.Message;
import io.questdb.kafka.message.Rejection;
import io.questdb.kafka.message.Value;
import io.questdb.kafka.message.ValueText;
import io.questdb.kafka.text.Text;
import org.jspecify.annotations.Nullable;

/** Fills in the {@code table} option for a row. */
final class TableNames {
  private TableNames() {}

  static String of(TableTemplate template, FieldTree fields, RowSource row) {
    if (template.parts().size() == 1) {
      return text(template.parts().get(0), fields, row);
    }
    StringBuilder name = new StringBuilder();
    for (TableTemplate.Part part : template.parts()) {
      name.append(text(part, fields, row));
    }
    return name.toString();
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
      case HEADER -> required("header", part, message.header(part.text()));
      case VALUE -> required("field", part, row.find(fields, part.text()));
    };
  }

  private static String required(String what, TableTemplate.Part part, @Nullable Value value) {
    if (value == null || value.isEmpty()) {
      throw new Rejection(
              Rejection.Cause.BAD_TABLE,
              "The "
                  + what
                  + " "
                  + Text.quote(part.text())
                  + " is missing or empty, and the option table needs it for the table's name.")
          .ofField(part.text());
    }
    return ValueText.of(value);
  }
}
