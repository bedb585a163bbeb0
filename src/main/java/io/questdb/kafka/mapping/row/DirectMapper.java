package io.questdb.kafka.mapping.row;

import io.questdb.kafka.value.DebeziumPlaceholder;
import io.questdb.kafka.format.json.JsonReader;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.mapping.convert.ValueCoercer;
import org.jspecify.annotations.Nullable;
import com.fasterxml.jackson.core.JsonParser;
import io.questdb.kafka.mapping.plan.Field;
import io.questdb.kafka.mapping.plan.ColumnBinding;
import com.fasterxml.jackson.core.JsonToken;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.ParseLimits;
import java.io.IOException;
/**
 * The direct path: takes a message of raw JSON from Jackson's tokens to its row, with no tree.
 *
 * <p>It has no rules of its own. It writes a cell where the general path has found that the field
 * only fills its column, and gives any other value to that path's row. For a name that is new, and
 * for anything wrong, it throws {@link Message.Unread}, and the general path starts again.
 */
final class DirectMapper {
  /** The row that the general path would fill. */
  interface OpenRow {
    void add(Field parent, Field field, Value value);

    /** Whether an object at this field is flattened, whatever it holds. */
    boolean flattens(Field field);

    /** Null unless the field has no other role than to fill this column, which is still empty. */
    @Nullable ColumnBinding plainColumn(Field parent, Field field);

    void filled(ColumnBinding column);
  }

  private final ParseLimits limits;
  private final JsonReader json;
  private long messages;

  DirectMapper(ParseLimits limits) {
    this.limits = limits;
    json = new JsonReader(limits);
  }

  void read(byte[] message, Field root, ValueCoercer coercer, OpenRow row) {
    messages++;
    if (!json.stream(message, tokens -> readMembers(tokens, root, 0, coercer, row))) {
      throw new Message.Unread();
    }
  }

  private void readMembers(
      JsonParser tokens, Field parent, int depth, ValueCoercer coercer, OpenRow row)
      throws IOException {
    limits.countValue();
    limits.checkDepth(depth);
    for (Field field = nextField(tokens, parent, null);
        field != null;
        field = nextField(tokens, parent, field)) {
      JsonToken token = tokens.nextToken();
      ColumnBinding column = row.plainColumn(parent, field);
      if (column != null && writeAsItIs(tokens, token, coercer, column)) {
        limits.countValue();
        row.filled(column);
      } else if (token == JsonToken.START_OBJECT && row.flattens(field)) {
        readMembers(tokens, field, depth + 1, coercer, row);
      } else {
        Value value = json.read(tokens, token, depth + 1);
        value.name = field.name.getValue();
        row.add(parent, field, value);
      }
    }
  }

  /** Null at the object's end. Comparing the bytes of the likely name spares its look-up. */
  private @Nullable Field nextField(JsonParser tokens, Field parent, @Nullable Field previous)
      throws IOException {
    Field field = previous == null ? parent.firstChild : previous.nextSibling;
    if (field == null ? tokens.nextToken() == null : !tokens.nextFieldName(field.name)) {
      field = null;
    }
    if (tokens.currentToken() == JsonToken.END_OBJECT) {
      return null;
    } else if (field == null) {
      field = known(parent, tokens.currentName());
      if (previous == null) {
        parent.firstChild = field;
      } else {
        previous.nextSibling = field;
      }
    }
    if (field.readIn == messages) {
      throw new Message.Unread();
    }
    field.readIn = messages;
    return field;
  }

  private static Field known(Field parent, String name) {
    Field field = parent.knownChild(name);
    if (field == null || DebeziumPlaceholder.isKey(name)) {
      throw new Message.Unread();
    }
    return field;
  }

  private static boolean writeAsItIs(
      JsonParser tokens, JsonToken token, ValueCoercer coercer, ColumnBinding column)
      throws IOException {
    return switch (token) {
      case VALUE_STRING -> coercer.writeAsItIs(column.cell, column.type, tokens.getText());
      case VALUE_NUMBER_FLOAT ->
          coercer.writeAsItIs(column.cell, column.type, JsonReader.nearestDouble(tokens));
      case VALUE_NUMBER_INT ->
          tokens.getNumberType() != JsonParser.NumberType.BIG_INTEGER
              && coercer.writeAsItIs(column.cell, column.type, tokens.getLongValue());
      case VALUE_TRUE, VALUE_FALSE ->
          coercer.writeAsItIs(column.cell, column.type, token == JsonToken.VALUE_TRUE);
      default -> false;
    };
  }
}
