package io.questdb.kafka.mapping.row;

import io.questdb.kafka.format.json.PlainJson;
import io.questdb.kafka.mapping.convert.ValueCoercer;
import io.questdb.kafka.mapping.plan.ColumnBinding;
import io.questdb.kafka.mapping.plan.Field;
import io.questdb.kafka.record.Message;
import io.questdb.kafka.value.DebeziumPlaceholder;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import org.jspecify.annotations.Nullable;

/**
 * The direct path: takes a message of raw JSON from its tokens to its row, with no tree.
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
  private final PlainJson json;
  private long messages;

  DirectMapper(ParseLimits limits) {
    this.limits = limits;
    json = new PlainJson(limits);
  }

  void read(byte[] message, Field root, ValueCoercer coercer, OpenRow row) {
    messages++;
    json.open(message);
    readObject(root, 0, coercer, row);
    json.expectEnd();
  }

  private void readObject(Field parent, int depth, ValueCoercer coercer, OpenRow row) {
    Field field = null;
    for (boolean more = json.firstMember(depth); more; more = json.nextMember()) {
      field = nextField(parent, field);
      PlainJson.Token token = json.valueOfMember();
      ColumnBinding column = row.plainColumn(parent, field);
      if (column != null && writeAsItIs(token, coercer, column)) {
        limits.countValue();
        row.filled(column);
      } else if (token == PlainJson.Token.OBJECT && row.flattens(field)) {
        readObject(field, depth + 1, coercer, row);
      } else {
        Value value = json.value(token, depth + 1);
        value.name = field.name;
        row.add(parent, field, value);
      }
    }
  }

  /** Comparing the bytes of the likely name spares its decoding and its look-up. */
  private Field nextField(Field parent, @Nullable Field previous) {
    Field field = previous == null ? parent.firstChild : previous.nextSibling;
    if (field == null || !json.takeName(field.sentName)) {
      field = known(parent, json.name());
      if (field.sentName.length == 0) {
        field.sentName = json.spelling();
      }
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

  private boolean writeAsItIs(PlainJson.Token token, ValueCoercer coercer, ColumnBinding column) {
    return switch (token) {
      case TEXT -> coercer.writeAsItIs(column.cell, column.type, json.text, json.textLength);
      case WHOLE -> coercer.writeAsItIs(column.cell, column.type, json.whole);
      case FRACTION -> coercer.writeAsItIs(column.cell, column.type, json.fraction);
      case TRUE, FALSE ->
          coercer.writeAsItIs(column.cell, column.type, token == PlainJson.Token.TRUE);
      default -> false;
    };
  }
}
