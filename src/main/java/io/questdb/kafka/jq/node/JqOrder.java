package io.questdb.kafka.jq.node;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.Comparator;
import java.util.List;

/** jq's order of values: text by code points, and numbers by all their digits. */
public record JqOrder(JqMeter meter) implements Comparator<JsonNode> {
  @Override
  public int compare(JsonNode a, JsonNode b) {
    meter.step();
    int byType = Integer.compare(rank(a), rank(b));
    if (byType != 0) {
      return byType;
    } else if (a.isNumber()) {
      return compareNumbers(a, b);
    } else if (a.isTextual()) {
      meter.scan(Math.min(a.textValue().length(), b.textValue().length()));
      return compareText(a.textValue(), b.textValue());
    } else if (a.isObject()) {
      List<JsonNode> keys = sortedKeys(a);
      int order = compare(Nodes.array(keys), Nodes.array(sortedKeys(b)));
      for (int i = 0; order == 0 && i < keys.size(); i++) {
        order = compare(a.get(keys.get(i).textValue()), b.get(keys.get(i).textValue()));
      }
      return order;
    }
    int order = 0;
    for (int i = 0; order == 0 && i < Math.min(a.size(), b.size()); i++) {
      order = compare(a.get(i), b.get(i));
    }
    return order != 0 ? order : Integer.compare(a.size(), b.size());
  }

  public List<JsonNode> sortedKeys(JsonNode object) {
    return object
        .propertyStream()
        .<JsonNode>map(member -> TextNode.valueOf(member.getKey()))
        .sorted(this)
        .toList();
  }

  private static int compareNumbers(JsonNode a, JsonNode b) {
    double x = a.doubleValue();
    double y = b.doubleValue();
    if (Double.isNaN(x) || Double.isNaN(y)) {
      return Boolean.compare(!Double.isNaN(x), !Double.isNaN(y));
    } else if (x != y) {
      return x < y ? -1 : 1;
    }
    return a.isDouble() || b.isDouble() || Math.abs(x) < 0x1p53
        ? 0
        : a.decimalValue().compareTo(b.decimalValue());
  }

  private static int compareText(String a, String b) {
    for (int i = 0; i < Math.min(a.length(), b.length()); i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }

  private static int rank(JsonNode node) {
    return switch (node.getNodeType()) {
      case BOOLEAN -> node.booleanValue() ? 2 : 1;
      case NUMBER -> 3;
      case STRING -> 4;
      case ARRAY -> 5;
      case OBJECT -> 6;
      default -> 0;
    };
  }
}
