package io.questdb.kafka.jq.builtin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import io.questdb.kafka.jq.node.JqMeter;
import io.questdb.kafka.jq.node.Nodes;
import io.questdb.kafka.text.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.thisptr.jackson.jq.exception.JsonQueryException;

/** Reads, sets and deletes what paths lead to, in time that does not grow with the rest. */
public final class JqPaths {
  private final JqMeter meter;

  public JqPaths(JqMeter meter) {
    this.meter = meter;
  }

  public JsonNode get(JsonNode root, JsonNode path) throws JsonQueryException {
    JsonNode value = root;
    for (JsonNode key : checked(path)) {
      value = child(value, key);
    }
    return value;
  }

  public JsonNode set(JsonNode root, JsonNode path, JsonNode value) throws JsonQueryException {
    return set(root, checked(path), 0, value);
  }

  private JsonNode set(JsonNode parent, JsonNode path, int depth, JsonNode value)
      throws JsonQueryException {
    if (depth == path.size()) {
      return value;
    }
    JsonNode key = path.get(depth);
    JsonNode changed = set(child(parent, key), path, depth + 1, value);
    if (key.isTextual()) {
      return Nodes.with(
          parent.isNull() ? Nodes.object(Map.of()) : parent, key.textValue(), changed, meter);
    }
    JsonNode array = parent.isNull() ? Nodes.array(List.of()) : parent;
    if (key.isObject()) {
      if (!array.isArray() || !changed.isArray()) {
        throw new JsonQueryException("A slice of an array can only be assigned another array");
      }
      List<JsonNode> elements = new ArrayList<>(array.valueStream().toList());
      meter.make((long) Long.BYTES * (elements.size() + changed.size()));
      List<JsonNode> slice = elements.subList(start(array, key), end(array, key));
      slice.clear();
      changed.forEach(slice::add);
      return Nodes.array(elements);
    }
    long index = index(array, key);
    if (index < 0) {
      throw new JsonQueryException("Out of bounds negative array index");
    }
    meter.make(Math.min(Math.max(0, index - array.size()), Integer.MAX_VALUE) * Nodes.VALUE);
    while (array.size() < index) {
      array = Nodes.with(array, array.size(), NullNode.getInstance(), meter);
    }
    return Nodes.with(array, (int) index, changed, meter);
  }

  public JsonNode delete(JsonNode root, List<JsonNode> paths) throws JsonQueryException {
    for (JsonNode path : paths) {
      checked(path);
    }
    return delete(root, paths, 0);
  }

  /** All paths mean the value as it was, so no deletion shifts the index of another. */
  private JsonNode delete(JsonNode parent, List<JsonNode> paths, int depth)
      throws JsonQueryException {
    if (paths.isEmpty() || parent.isNull()) {
      return parent;
    } else if (paths.stream().anyMatch(path -> path.size() == depth)) {
      return NullNode.getInstance();
    }
    Set<Object> gone = new HashSet<>();
    Map<JsonNode, List<JsonNode>> deeper = new LinkedHashMap<>();
    for (JsonNode path : paths) {
      JsonNode key = path.get(depth);
      child(parent, key);
      if (path.size() > depth + 1) {
        deeper.computeIfAbsent(key, absent -> new ArrayList<>()).add(path);
      } else if (key.isObject()) {
        LongStream.range(start(parent, key), end(parent, key)).forEach(gone::add);
      } else {
        gone.add(key.isTextual() ? key.textValue() : (Object) index(parent, key));
      }
    }
    JsonNode rest = parent;
    for (Map.Entry<JsonNode, List<JsonNode>> group : deeper.entrySet()) {
      JsonNode child = child(rest, group.getKey());
      rest =
          child.isNull()
              ? rest
              : set(
                  rest,
                  Nodes.array(List.of(group.getKey())),
                  0,
                  delete(child, group.getValue(), depth + 1));
    }
    return gone.isEmpty() ? rest : without(rest, gone);
  }

  private JsonNode without(JsonNode container, Set<Object> keys) {
    meter.make((long) (container.isArray() ? Long.BYTES : Nodes.VALUE) * container.size());
    if (container.isArray()) {
      return Nodes.array(
          IntStream.range(0, container.size())
              .filter(i -> !keys.contains((long) i))
              .mapToObj(container::get)
              .toList());
    }
    Map<String, JsonNode> members = new LinkedHashMap<>();
    container.forEachEntry(members::put);
    keys.forEach(members::remove);
    return Nodes.object(members);
  }

  private JsonNode child(JsonNode parent, JsonNode key) throws JsonQueryException {
    meter.step();
    JsonNode child = null;
    if (parent.isObject() && key.isTextual()) {
      child = parent.get(key.textValue());
    } else if (parent.isArray() && key.isNumber()) {
      child = parent.get((int) Math.max(-1, Math.min(index(parent, key), Integer.MAX_VALUE)));
    } else if (parent.isArray() && key.isObject()) {
      meter.scan((long) Nodes.VALUE * parent.size());
      child =
          Nodes.array(
              IntStream.range(start(parent, key), end(parent, key)).mapToObj(parent::get).toList());
    } else if (!parent.isNull() || !(key.isTextual() || key.isNumber() || key.isObject())) {
      throw new JsonQueryException(
          "Cannot index "
              + Nodes.type(parent)
              + " with "
              + (key.isTextual() ? "string " + Text.quote(key.textValue()) : Nodes.type(key)));
    }
    return child == null ? NullNode.getInstance() : child;
  }

  private static long index(JsonNode array, JsonNode key) {
    long index = (long) key.doubleValue();
    return index < 0 ? index + array.size() : index;
  }

  private static int start(JsonNode array, JsonNode slice) {
    return (int) Math.floor(bound(array, slice.path("start").asDouble(0)));
  }

  private static int end(JsonNode array, JsonNode slice) {
    return Math.max(
        start(array, slice),
        (int) Math.ceil(bound(array, slice.path("end").asDouble(array.size()))));
  }

  private static double bound(JsonNode array, double index) {
    return Math.max(0, Math.min(index < 0 ? index + array.size() : index, array.size()));
  }

  private static JsonNode checked(JsonNode path) throws JsonQueryException {
    if (!path.isArray()) {
      throw new JsonQueryException("Path must be specified as an array");
    }
    return path;
  }
}
