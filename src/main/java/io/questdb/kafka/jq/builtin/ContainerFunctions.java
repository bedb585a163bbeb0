package io.questdb.kafka.jq.builtin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.questdb.kafka.jq.node.JqMeter;
import io.questdb.kafka.jq.node.JqOrder;
import io.questdb.kafka.jq.node.Nodes;
import java.util.Comparator;
import java.util.stream.IntStream;
import net.thisptr.jackson.jq.exception.JsonQueryException;

/** The functions of arrays and objects that builtins.jq is written with. */
final class ContainerFunctions {
  private ContainerFunctions() {}

  static void add(Definitions define) {
    JqMeter meter = define.meter;
    JqOrder order = new JqOrder(meter);
    JqPaths paths = new JqPaths(meter);
    define.simple("setpath/2", (in, args) -> paths.set(in, args.get(0), args.get(1)));
    define.simple(
        "delpaths/1",
        (in, args) -> {
          if (!args.get(0).isArray()) {
            throw new JsonQueryException("Paths must be specified as an array");
          }
          return paths.delete(in, args.get(0).valueStream().toList());
        });
    define.simple("keys_unsorted/0", (in, none) -> keys(in, meter));
    define.simple(
        "_sort_by/1",
        (in, args) -> {
          if (!in.isArray()) {
            throw Nodes.error("%s cannot be sorted, as it is not an array", in);
          }
          meter.make((long) Long.BYTES * in.size());
          return Nodes.array(
              IntStream.range(0, in.size())
                  .boxed()
                  .sorted(Comparator.comparing(args.get(0)::get, order))
                  .map(in::get)
                  .toList());
        });
    define.simple(
        "_contains/1", (in, args) -> BooleanNode.valueOf(contains(in, args.get(0), order)));
  }

  private static JsonNode keys(JsonNode in, JqMeter meter) throws JsonQueryException {
    if (!in.isContainerNode()) {
      throw Nodes.error("%s has no keys", in);
    }
    meter.make((long) Nodes.VALUE * in.size());
    return Nodes.array(
        in.isArray()
            ? IntStream.range(0, in.size()).<JsonNode>mapToObj(IntNode::valueOf).toList()
            : in.propertyStream()
                .<JsonNode>map(member -> TextNode.valueOf(member.getKey()))
                .toList());
  }

  private static boolean contains(JsonNode whole, JsonNode part, JqOrder order) {
    order.meter().step();
    if (whole.isObject() && part.isObject()) {
      return part.propertyStream()
          .allMatch(
              member ->
                  whole.has(member.getKey())
                      && contains(whole.get(member.getKey()), member.getValue(), order));
    } else if (whole.isArray() && part.isArray()) {
      return part.valueStream()
          .allMatch(
              wanted -> whole.valueStream().anyMatch(element -> contains(element, wanted, order)));
    } else if (whole.isTextual() && part.isTextual()) {
      order.meter().scan((long) whole.textValue().length() * (1 + part.textValue().length() / 16));
      return whole.textValue().contains(part.textValue());
    }
    return order.compare(whole, part) == 0;
  }
}
