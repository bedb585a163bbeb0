package io.questdb.kafka.mapping;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Map;
import java.util.TreeMap;

/** JSON in a form where neither the order of keys nor the spelling of a number matters. */
final class JsonValues {
  private JsonValues() {}

  static Object canonical(JsonNode node) {
    if (node.isObject()) {
      Map<String, Object> members = new TreeMap<>();
      node.forEachEntry((name, member) -> members.put(name, canonical(member)));
      return members;
    } else if (node.isArray()) {
      return node.valueStream().map(JsonValues::canonical).toList();
    }
    return node.isNumber() ? node.decimalValue().stripTrailingZeros() : node;
  }
}
