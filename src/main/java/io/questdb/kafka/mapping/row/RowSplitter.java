package io.questdb.kafka.mapping.row;

import io.questdb.kafka.config.FieldConfig;
import io.questdb.kafka.mapping.plan.FieldTree;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.ArrayList;
import java.util.List;

/** Lists the rows of a record: one for each message, or for each element of {@code split.field}. */
public final class RowSplitter {
  private final String splitField;
  private final boolean skipsEmpty;

  public RowSplitter(FieldConfig config) {
    splitField = config.splitField();
    skipsEmpty = config.skipsEmptySplit();
  }

  public List<RowSource> split(List<Message> messages, FieldTree fields) {
    if (messages.size() == 1 && (splitField.isEmpty() || messages.get(0).isTombstone())) {
      return List.of(whole(messages.get(0), 0));
    }
    List<RowSource> rows = new ArrayList<>();
    for (Message message : messages) {
      if (splitField.isEmpty()
          || (splitField.equals(".") && message.value().kind == Value.Kind.OBJECT)) {
        rows.add(whole(message, rows.size()));
      } else {
        Value array = array(message, fields);
        for (Value element = array.first(); element != null; element = element.next) {
          rows.add(new RowSource(message, array, element, rows.size()));
        }
      }
    }
    return rows;
  }

  private static RowSource whole(Message message, int index) {
    Value first = message.value().kind == Value.Kind.ARRAY ? message.value().first() : null;
    if (first != null && first.kind == Value.Kind.OBJECT) {
      throw Rejection.Cause.BAD_SHAPE.because(
          "The message is an array of objects, "
              + ValueText.content(message.value())
              + ". To store a row for each, set split.field to a single dot.");
    }
    return new RowSource(message, null, null, index);
  }

  private Value array(Message message, FieldTree fields) {
    Value value = message.value();
    Value array = splitField.equals(".") ? value : fields.value.find(value, Names.key(splitField));
    boolean isEmpty =
        array == null || array.isNull() || (array.kind == Value.Kind.ARRAY && array.isEmpty());
    if (isEmpty && skipsEmpty) {
      return Value.ofMembers(Value.Kind.ARRAY, null);
    } else if (array == null || array.kind != Value.Kind.ARRAY || !holdsObjects(array)) {
      throw Rejection.Cause.BAD_SHAPE
          .because(
              "split.field names "
                  + Text.quote(splitField)
                  + ", which "
                  + (array == null
                      ? MissingField.of(splitField, new RowSource(message, null, null, 0), fields)
                      : "is " + ValueText.content(array))
                  + ": expected an array of one or more objects. "
                  + (isEmpty ? "To skip such messages, set split.empty=skip. " : "")
                  + "For other shapes, use value.jq.")
          .ofField(splitField);
    }
    return array;
  }

  private static boolean holdsObjects(Value array) {
    for (Value element = array.first(); element != null; element = element.next) {
      if (element.kind != Value.Kind.OBJECT) {
        return false;
      }
    }
    return array.first() != null;
  }
}
