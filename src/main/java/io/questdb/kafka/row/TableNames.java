package io.questdb.kafka.row;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.questdb.kafka.config.TableTemplate;
import io.questdb.kafka.config.Text;
import org.jspecify.annotations.Nullable;

/** Fills in the {@code table} option for a row. */
final class TableNames {
  private TableNames() {}

  static String of(
      TableTemplate template, Fields fields, Message message, @Nullable Value element) {
    if (template.parts().size() == 1) {
      return text(template.parts().get(0), fields, message, element);
    }
    StringBuilder name = new StringBuilder();
    for (TableTemplate.Part part : template.parts()) {
      name.append(text(part, fields, message, element));
    }
    return name.toString();
  }

  private static String text(
      TableTemplate.Part part, Fields fields, Message message, @Nullable Value element) {
    return switch (part.source()) {
      case LITERAL -> part.text();
      case TOPIC -> message.record().topic();
      case PARTITION -> String.valueOf(message.record().kafkaPartition());
      case KEY ->
          message.key().kind == Value.Kind.BYTES
              ? new String(message.key().bytes(), UTF_8)
              : ValueText.of(message.key());
      case HEADER -> required("header", part, message.header(part.text()));
      case VALUE -> {
        Value own = element == null ? null : Fields.find(element, fields.value, part.text());
        yield required(
            "field",
            part,
            own != null ? own : Fields.find(message.value(), fields.value, part.text()));
      }
    };
  }

  private static String required(String what, TableTemplate.Part part, @Nullable Value value) {
    if (value == null || value.isEmpty()) {
      throw new Rejection(
          "The "
              + what
              + " "
              + Text.quote(part.text())
              + " is missing or empty, and the option table needs it for the table's name.");
    }
    return ValueText.of(value);
  }
}
