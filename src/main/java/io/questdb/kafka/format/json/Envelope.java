package io.questdb.kafka.format.json;

import io.questdb.kafka.format.connect.LogicalTypes;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * JsonConverter's envelope: a payload, and a schema that says which values are times or decimals.
 */
public final class Envelope {

  /** A schema, read once however many elements it describes. */
  private record Type(
      boolean isBoolean,
      String name,
      Map<String, String> parameters,
      Map<String, Type> fields,
      @Nullable Type items,
      @Nullable Type values) {}

  private final LogicalTypes types;

  public Envelope(LogicalTypes types) {
    this.types = types;
  }

  public Value payload(Value envelope) {
    Value payload = envelope.kind == Value.Kind.NULL ? envelope : envelope.member("payload");
    if (payload == null) {
      throw Rejection.Cause.BAD_SHAPE.because(
          "The message "
              + ValueText.content(envelope)
              + " has no field \"payload\". For plain JSON, set value.format=json.");
    }
    return typed(type(envelope.get("schema")), payload);
  }

  private static @Nullable Type type(Value schema) {
    if (schema.kind != Value.Kind.OBJECT) {
      return null;
    }
    Map<String, String> parameters = new HashMap<>();
    for (Value parameter : members(schema.get("parameters"))) {
      String text = ValueText.of(parameter);
      if (text.length() <= LogicalTypes.LONGEST_PARAMETER) {
        parameters.put(parameter.name, text);
      }
    }
    Map<String, Type> fields = new HashMap<>();
    for (Value field : members(schema.get("fields"))) {
      Type type = type(field);
      if (type != null) {
        fields.put(ValueText.of(field.get("field")), type);
      }
    }
    return new Type(
        ValueText.of(schema.get("type")).equals("boolean"),
        ValueText.of(schema.get("name")),
        parameters,
        fields,
        type(schema.get("items")),
        type(schema.get("values")));
  }

  private Value typed(@Nullable Type type, Value value) {
    if (type == null || value.isNull()) {
      return type != null && type.isBoolean ? value.forColumnOf(ColumnType.BOOLEAN) : value;
    }
    return types.apply(
        type.name, type.parameters, value.hasMembers() ? typedMembers(type, value) : value);
  }

  private Value typedMembers(Type type, Value value) {
    Type others = value.kind == Value.Kind.ARRAY ? type.items : type.values;
    Value.Members members = new Value.Members();
    for (Value member : members(value)) {
      members.add(member.name, typed(type.fields.getOrDefault(member.name, others), member).copy());
    }
    return members.as(value.kind);
  }

  private static List<Value> members(Value value) {
    return Stream.iterate(
            value.hasMembers() ? value.first() : null, Objects::nonNull, member -> member.next)
        .toList();
  }
}
