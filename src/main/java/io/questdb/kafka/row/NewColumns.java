package io.questdb.kafka.row;

import io.questdb.kafka.config.ColumnType;
import io.questdb.kafka.config.Names;
import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.config.TableConfig.UnknownFields;
import io.questdb.kafka.config.Text;
import org.jspecify.annotations.Nullable;

/** Decides whether a field without a column gets one, and of which type. */
final class NewColumns {
  private final TableConfig config;
  private final boolean skipUnsupported;

  NewColumns(SinkConfig sink) {
    config = sink.tables();
    skipUnsupported = sink.fields().skipUnsupported();
  }

  /** Null where the field is left out. */
  @Nullable Slot draft(TablePlan plan, Field field, Value value) {
    boolean key = plan.requiredKeys.contains(field.columnKey);
    boolean known = key || field.listedByName || config.unknownFields() == UnknownFields.ADD;
    if ((value.hasMembers() && value.isEmpty())
        || (!known && config.unknownFields() == UnknownFields.IGNORE)) {
      return null;
    }
    Server server = plan.table.server();
    ColumnType type = field.listedType;
    if (type == null || (value.kind == Value.Kind.ARRAY && !type.isText())) {
      type = infer(field, value, server);
    }
    if (type == null || Cells.isNullIn(type, value)) {
      return null;
    }
    if (!known) {
      throw refuse(
          field,
          value,
          "table "
              + Text.quote(plan.table.name())
              + " has no column for it, and unknown.fields is reject. Add the column, or list the"
              + " field in fields.exclude");
    } else if (field.draft == null && !Names.fits(field.column, server.maxNameLength())) {
      throw refuse(
          field,
          value,
          "its name is longer than QuestDB's "
              + server.maxNameLength()
              + " characters or "
              + Names.MAX_BYTES
              + " bytes. Shorten it with fields.rename");
    } else if (plan.columnCount() >= config.maxColumns()) {
      throw refuse(
          field,
          value,
          "table "
              + Text.quote(plan.table.name())
              + " would grow past "
              + config.maxColumns()
              + " columns. Raise max.columns, or declare the parent object as VARCHAR in columns");
    } else if (key && type.kind() == ColumnType.Kind.ARRAY) {
      throw refuse(field, value, "an array cannot be one of dedup.keys");
    }
    return plan.draft(field, type);
  }

  private @Nullable ColumnType infer(Field field, Value value, Server server) {
    ColumnType type = value.schemaType != null ? value.schemaType : natural(value);
    if (type == null) {
      return skipUnsupported ? null : ColumnType.VARCHAR;
    }
    boolean decimal = type.kind() == ColumnType.Kind.DECIMAL;
    if (decimal && !server.hasSql()) {
      // The line protocol creates no DECIMAL column, but one that exists takes text.
      return ColumnType.VARCHAR;
    }
    if (decimal
        ? server.hasDecimals()
        : type.kind() != ColumnType.Kind.ARRAY || server.hasArrays()) {
      return type;
    } else if (skipUnsupported) {
      return null;
    }
    throw refuse(
        field,
        value,
        (decimal
                ? "DECIMAL needs QuestDB 9.2"
                : "arrays need QuestDB 9.0, and over TCP protocol_version=2 in the client string")
            + ". Declare it as VARCHAR in columns, or set skip.unsupported.types=true");
  }

  /** Null where QuestDB has no type of the value's own. */
  private @Nullable ColumnType natural(Value value) {
    return switch (value.kind) {
      case BOOLEAN -> ColumnType.BOOLEAN;
      case TEXT -> ColumnType.VARCHAR;
      case DOUBLE -> ColumnType.DOUBLE;
      case WHOLE ->
          config.integers() == TableConfig.Integers.DOUBLE && Numbers.isExactInDouble(value.number)
              ? ColumnType.DOUBLE
              : ColumnType.LONG;
      case ARRAY -> {
        int dimensions = NumberArrays.dimensions(value);
        yield dimensions == 0 ? null : ColumnType.array(dimensions);
      }
      default -> null;
    };
  }

  private static Rejection refuse(Field field, Value value, String reason) {
    return new Rejection(
        "Field " + field + " has the value " + ValueText.shown(value) + ", but " + reason + ".");
  }
}
