package io.questdb.kafka.jq.node;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DoubleNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.questdb.kafka.value.ParseLimits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import net.thisptr.jackson.jq.exception.JsonQueryException;

/** Makes and changes jq's values. */
@SuppressWarnings({
  "serial",
  "unchecked"
}) // Jackson's nodes are serializable, and override a generic method.
public final class Nodes {
  public static final int VALUE = ParseLimits.BYTES_PER_VALUE;

  private static final class WeighedObject extends ObjectNode implements Weighed {
    final long weight;

    WeighedObject(Map<String, JsonNode> members, long weight) {
      super(JsonNodeFactory.instance, members);
      this.weight = weight;
    }

    @Override
    public long weight() {
      return weight;
    }

    VersionedMap versioned(JqMeter meter) {
      return _children instanceof VersionedMap map ? map : VersionedMap.copyOf(properties(), meter);
    }
  }

  private static final class WeighedArray extends ArrayNode implements Weighed {
    final List<JsonNode> elements;
    final long weight;

    WeighedArray(List<JsonNode> elements, long weight) {
      super(JsonNodeFactory.instance, elements);
      this.elements = elements;
      this.weight = weight;
    }

    @Override
    public long weight() {
      return weight;
    }
  }

  private Nodes() {}

  /** Gives a weight to an array or object that jackson-jq made, which has none. */
  public static JsonNode weighed(JsonNode node) {
    if (node instanceof WeighedObject || node instanceof WeighedArray || !node.isContainerNode()) {
      return node;
    } else if (node.isArray()) {
      return array(node.valueStream().map(Nodes::weighed).toList());
    }
    Map<String, JsonNode> members = new LinkedHashMap<>();
    node.forEachEntry((key, member) -> members.put(key, weighed(member)));
    return object(members);
  }

  public static JsonNode array(List<JsonNode> elements) {
    long weight = VALUE;
    for (JsonNode element : elements) {
      weight += Weighed.of(element);
    }
    return new WeighedArray(elements, weight);
  }

  public static JsonNode object(Map<String, JsonNode> members) {
    long weight = VALUE;
    for (Map.Entry<String, JsonNode> member : members.entrySet()) {
      weight += member.getKey().length() + Weighed.of(member.getValue());
    }
    return new WeighedObject(members, weight);
  }

  public static JsonNode with(JsonNode object, String key, JsonNode value, JqMeter meter) {
    WeighedObject old = (WeighedObject) weighed(object);
    JsonNode replaced = old.get(key);
    meter.make(VALUE);
    return new WeighedObject(
        old.versioned(meter).with(key, value),
        old.weight + Weighed.of(value) + (replaced == null ? key.length() : -Weighed.of(replaced)));
  }

  /** Sets an element, or appends one if the index is the array's size. */
  public static JsonNode with(JsonNode array, int index, JsonNode value, JqMeter meter) {
    WeighedArray old = (WeighedArray) weighed(array);
    long replaced = index < old.size() ? Weighed.of(old.get(index)) : 0;
    boolean isVersioned = old.elements instanceof VersionedList;
    meter.make(Long.BYTES * (isVersioned ? 1L : 1L + old.size()));
    VersionedList<JsonNode> elements =
        isVersioned
            ? (VersionedList<JsonNode>) old.elements
            : new VersionedList<>(new ArrayList<>(old.elements), meter);
    return new WeighedArray(
        elements.with(index, value, replaced), old.weight - replaced + Weighed.of(value));
  }

  public static JsonNode text(String text, JqMeter meter) {
    meter.make(VALUE + (long) text.length());
    return TextNode.valueOf(text);
  }

  /** A result of arithmetic. A whole one stays whole, so that it prints with no point. */
  public static JsonNode number(double value) {
    return value == Math.rint(value) && Math.abs(value) < 0x1p63
        ? LongNode.valueOf((long) value)
        : DoubleNode.valueOf(value);
  }

  public static boolean isTrue(JsonNode node) {
    return !node.isNull() && (!node.isBoolean() || node.booleanValue());
  }

  public static String type(JsonNode node) {
    return node.isMissingNode() ? "null" : node.getNodeType().name().toLowerCase(Locale.ROOT);
  }

  /** An error that a program can catch. Each %s is a value's type and its first characters. */
  public static JsonQueryException error(String format, JsonNode... values) {
    return new JsonQueryException(
        String.format(
            Locale.ROOT,
            format,
            Arrays.stream(values)
                .map(value -> type(value) + " (" + JqText.start(value) + ")")
                .toArray()));
  }
}
