package io.questdb.kafka.format.json;

import io.questdb.kafka.format.connect.LogicalTypes;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * JsonConverter's envelope: a payload, and a schema that says which values are times or decimals.
 */
public final class Envelope {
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
    return typed(envelope.get("schema"), payload);
  }

  private Value typed(Value schema, Value value) {
    if (schema.kind != Value.Kind.OBJECT || value.isNull()) {
      return value;
    }
    Value plain = value.hasMembers() ? typedMembers(schema, value) : value;
    Map<String, String> parameters = new HashMap<>();
    for (Value parameter : members(schema.get("parameters"))) {
      parameters.put(parameter.name, ValueText.of(parameter));
    }
    return types.apply(ValueText.of(schema.get("name")), parameters, plain);
  }

  private Value typedMembers(Value schema, Value value) {
    Map<String, Value> fields = new HashMap<>();
    for (Value field : members(schema.get("fields"))) {
      fields.put(ValueText.of(field.get("field")), field);
    }
    Value others = schema.get(value.kind == Value.Kind.ARRAY ? "items" : "values");
    Value.Members members = new Value.Members();
    for (Value member : members(value)) {
      members.add(member.name, typed(fields.getOrDefault(member.name, others), member).copy());
    }
    return members.as(value.kind);
  }

  private static List<Value> members(Value value) {
    return Stream.iterate(
            value.hasMembers() ? value.first() : null, Objects::nonNull, member -> member.next)
        .toList();
  }
}
