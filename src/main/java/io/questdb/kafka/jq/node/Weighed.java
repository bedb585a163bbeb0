package io.questdb.kafka.jq.node;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.questdb.kafka.value.ParseLimits;

/**
 * An array or object that knows its weight: that of all that it holds, with each copy counted. A
 * limit on that also bounds the time to print, compare or walk a value that shares its parts.
 */
public interface Weighed {
  long weight();

  static long of(JsonNode node) {
    if (node instanceof TextNode text) {
      return ParseLimits.BYTES_PER_VALUE + (long) text.textValue().length();
    } else if (!node.isContainerNode()) {
      return ParseLimits.BYTES_PER_VALUE;
    } else if (node instanceof Weighed container) {
      return container.weight();
    }
    return ParseLimits.BYTES_PER_VALUE + node.valueStream().mapToLong(Weighed::of).sum();
  }
}
