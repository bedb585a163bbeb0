package io.questdb.kafka.jq;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.questdb.kafka.jq.node.JqText;
import io.questdb.kafka.jq.node.Nodes;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.schema.TypeMismatchException;
import io.questdb.kafka.value.Numbers;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Rejection;
import io.questdb.kafka.value.Value;
import io.questdb.kafka.value.ValueText;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Converts one message's values to jq's and back. A value that only passes through keeps its type.
 */
final class JqValues {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private final ParseLimits limits;
  private @Nullable IdentityHashMap<JsonNode, Value> typed;

  /** Types are kept by a node's identity, and Jackson's own null is one node for all nulls. */
  @SuppressWarnings("serial")
  private static final class TypedNull extends NullNode {}

  JqValues(ParseLimits limits) {
    this.limits = limits;
  }

  JsonNode toNode(Value value) {
    JsonNode node =
        switch (value.isNull() ? Value.Kind.NULL : value.kind) {
          case NULL -> value.schemaType == null ? NODES.nullNode() : new TypedNull();
          case BOOLEAN -> NODES.booleanNode(value.number == 1);
          case WHOLE -> LongNode.valueOf(value.number);
          case DOUBLE ->
              value.literal() == null ? new JqText.Literal(value.asDouble()) : exact(value);
          case DECIMAL ->
              value.decimal().scale() == 0
                  ? BigIntegerNode.valueOf(value.decimal().toBigInteger())
                  : exact(value);
          case TEXT, BYTES, TIME -> new TextNode(ValueText.of(value));
          case OBJECT -> {
            Map<String, JsonNode> object = new LinkedHashMap<>();
            for (Value member = value.first(); member != null; member = member.next) {
              object.put(member.name, toNode(member));
            }
            yield Nodes.object(object);
          }
          case ARRAY -> {
            List<JsonNode> array = new ArrayList<>();
            for (Value member = value.first(); member != null; member = member.next) {
              array.add(toNode(member));
            }
            yield Nodes.array(array);
          }
        };
    if (value.schemaType != null || value.spelling() != null) {
      typed = typed != null ? typed : new IdentityHashMap<>();
      typed.put(node, value);
    }
    return node;
  }

  private static JsonNode exact(Value number) {
    try {
      return DecimalNode.valueOf(Numbers.exact(number));
    } catch (TypeMismatchException e) {
      throw Rejection.Cause.LIMIT_EXCEEDED.because(
          "The message holds " + ValueText.content(number) + ": " + e.getMessage() + ".");
    }
  }

  Value toValue(JsonNode node, int depth) {
    limits.countValue();
    limits.countText(node.isTextual() ? node.textValue().length() : 0);
    Value original = typed == null ? null : typed.get(node);
    if (original != null) {
      return original.copy();
    } else if (node.isContainerNode()) {
      limits.checkDepth(depth);
      Value.Members members = new Value.Members();
      if (node.isObject()) {
        node.properties()
            .forEach(
                member -> {
                  limits.countText(member.getKey().length());
                  members.add(member.getKey(), toValue(member.getValue(), depth + 1));
                });
      } else {
        node.forEach(element -> members.add("", toValue(element, depth + 1)));
      }
      return members.as(node.isObject() ? Value.Kind.OBJECT : Value.Kind.ARRAY);
    } else if (node.isIntegralNumber()) {
      return node.canConvertToLong()
          ? Value.ofWhole(node.longValue(), null)
          : Value.ofDecimal(node.decimalValue(), ColumnType.LONG);
    } else if (node.isNumber()) {
      return Value.ofDouble(
          node.doubleValue(), node.isBigDecimal() ? node.decimalValue().toString() : null);
    } else if (node.isBoolean()) {
      return Value.ofBoolean(node.booleanValue());
    }
    return node.isNull() ? Value.ofNull() : Value.ofText(node.asText(), null);
  }
}
