package io.questdb.kafka.mapping.plan;

import io.questdb.kafka.config.SinkConfig;
import io.questdb.kafka.config.TableConfig;
import io.questdb.kafka.mapping.convert.NumberArrays;
import io.questdb.kafka.mapping.convert.TimestampConverter;
import io.questdb.kafka.mapping.convert.ValueCoercer;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.schema.ServerCapabilities;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.text.Text;
import io.questdb.kafka.time.InvalidTimeException;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import org.jspecify.annotations.Nullable;

/** Decides whether a field without a column gets one, and of which type. */
public final class ColumnInference {
  private final int maxColumns;
  private final boolean skipUnsupported;

  public ColumnInference(SinkConfig config) {
    maxColumns = config.routing().maxColumns();
    skipUnsupported = config.fields().skipUnsupported();
  }

  /** Null where the field is left out. */
  public @Nullable ColumnBinding draft(TableBindings bindings, Field field, Value value) {
    TableConfig.UnknownFields unknown = bindings.rules.config.unknownFields();
    FieldRole role = bindings.rules.role(field);
    boolean key = bindings.requiredKeys.contains(field.columnKey);
    boolean known = key || bindings.rules.addsColumnFor(field);
    if ((value.hasMembers() && value.isEmpty())
        || (!known && unknown == TableConfig.UnknownFields.IGNORE)) {
      return null;
    }
    ValueCoercer coercer = bindings.rules.coercer;
    if (bindings.rules.config.nullValues().isExplicit() && !key && coercer.isListedAsNull(value)) {
      return null;
    }
    ColumnType type = field.marked != null ? ColumnType.BOOLEAN : role.listedType();
    if (type == null || (value.kind == Value.Kind.ARRAY && !type.isText())) {
      type = infer(bindings, field, value);
    }
    if (type == null || coercer.isNullIn(type, value)) {
      return null;
    }
    int maxName = bindings.table.server().maxNameLength();
    if (!known) {
      throw refuse(
          Rejection.Cause.UNKNOWN_FIELD,
          field,
          value,
          "table "
              + Text.quote(bindings.table.name())
              + " has no column for it, and unknown.fields is reject. Add the column, or list the"
              + " field in fields.exclude");
    } else if (field.draft == null && !Names.fits(field.column, maxName)) {
      throw refuse(
          Rejection.Cause.LIMIT_EXCEEDED,
          field,
          value,
          ("its name is longer than QuestDB's %s characters or %s bytes. Shorten it with"
                  + " fields.rename")
              .formatted(maxName, Names.MAX_BYTES));
    } else if (bindings.columnCount() >= maxColumns) {
      throw refuse(
          Rejection.Cause.LIMIT_EXCEEDED,
          field,
          value,
          ("table %s would grow past %s columns. Raise max.columns, or declare the parent object as"
                  + " VARCHAR in columns")
              .formatted(Text.quote(bindings.table.name()), maxColumns));
    } else if (key && type.kind() == ColumnType.Kind.ARRAY) {
      throw refuse(
          Rejection.Cause.TYPE_MISMATCH, field, value, "an array cannot be one of dedup.keys");
    }
    return bindings.draft(
        field,
        type.equals(ColumnType.TIMESTAMP) && needsNanos(bindings, value)
            ? ColumnType.TIMESTAMP_NS
            : type);
  }

  private static boolean needsNanos(TableBindings bindings, Value value) {
    try {
      return bindings.infersNanos()
          && (TimestampConverter.isCountedInNanos(value)
              || TimestampConverter.needsNanos(bindings.rules.times.ofColumn(value)));
    } catch (InvalidTimeException reportedWhenWritten) {
      return false;
    }
  }

  private @Nullable ColumnType infer(TableBindings bindings, Field field, Value value) {
    ColumnType type =
        value.schemaType != null
            ? value.schemaType
            : natural(value, bindings.rules.config.integers());
    if (type == null) {
      return skipUnsupported ? null : ColumnType.VARCHAR;
    } else if (TimestampConverter.isCountedInNanos(value) && !bindings.infersNanos()) {
      return ColumnType.TIMESTAMP;
    }
    boolean decimal = type.kind() == ColumnType.Kind.DECIMAL;
    if (decimal && bindings.table.kind() == Table.Kind.UNKNOWN) {
      // The line protocol creates no DECIMAL column, but one that exists takes text.
      return ColumnType.VARCHAR;
    }
    ServerCapabilities server = bindings.table.server();
    if (decimal
        ? server.hasDecimals()
        : type.kind() != ColumnType.Kind.ARRAY || server.hasArrays()) {
      return type;
    } else if (skipUnsupported) {
      return null;
    }
    throw refuse(
        Rejection.Cause.TYPE_MISMATCH,
        field,
        value,
        (decimal
                ? "DECIMAL needs QuestDB 9.2"
                : "arrays need QuestDB 9.0, and over TCP protocol_version=2 in the client string")
            + ". Declare it as VARCHAR in columns, or set skip.unsupported.types=true");
  }

  /** Null where QuestDB has no type of the value's own. */
  private static @Nullable ColumnType natural(Value value, TableConfig.Integers integers) {
    return switch (value.kind) {
      case BOOLEAN -> ColumnType.BOOLEAN;
      case TEXT -> ColumnType.VARCHAR;
      case DOUBLE -> ColumnType.DOUBLE;
      case WHOLE ->
          integers == TableConfig.Integers.DOUBLE && Numbers.isExactInDouble(value.number)
              ? ColumnType.DOUBLE
              : ColumnType.LONG;
      case ARRAY -> {
        int dimensions = NumberArrays.dimensions(value);
        yield dimensions == 0 ? null : ColumnType.array(dimensions);
      }
      default -> null;
    };
  }

  private static Rejection refuse(Rejection.Cause cause, Field field, Value value, String reason) {
    return new Rejection(cause, field.having(value) + ", but " + reason + ".")
        .ofField(field.spelling());
  }
}
