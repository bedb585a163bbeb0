package io.questdb.kafka.jq.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.questdb.kafka.jq.node.JqMeter;
import io.questdb.kafka.jq.node.JqText;
import io.questdb.kafka.jq.node.Nodes;
import io.questdb.kafka.jq.node.Weighed;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import net.thisptr.jackson.jq.exception.JsonQueryException;

/** The functions of text. They count in code points, and pay for what they build as they go. */
final class TextFunctions {
  private static final Pattern EDGE_SPACE = Pattern.compile("\\p{IsWhite_Space}");

  private TextFunctions() {}

  static void add(Definitions define) {
    JqMeter meter = define.meter;
    define.simple(
        "tostring/0", (in, none) -> in.isTextual() ? in : TextNode.valueOf(JqText.json(in, meter)));
    define.simple("tojson/0", (in, none) -> TextNode.valueOf(JqText.json(in, meter)));
    define.simple(
        "length/0",
        (in, none) -> {
          if (in.isBoolean()) {
            throw Nodes.error("%s has no length", in);
          } else if (in.isTextual()) {
            meter.scan(Weighed.of(in));
            return IntNode.valueOf(in.textValue().codePointCount(0, in.textValue().length()));
          }
          return !in.isNumber()
              ? IntNode.valueOf(in.size())
              : in.doubleValue() < 0 ? Nodes.number(-in.doubleValue()) : in;
        });
    define.ofText("utf8bytelength/0", (in, none) -> IntNode.valueOf(in.getBytes(UTF_8).length));
    define.ofText("ascii_downcase/0", (in, none) -> shift(in, 'A', 'a', meter));
    define.ofText("ascii_upcase/0", (in, none) -> shift(in, 'a', 'A', meter));
    define.ofText("ltrim/0", (in, none) -> Nodes.text(in.substring(spaces(in, 0, 1)), meter));
    define.ofText(
        "rtrim/0",
        (in, none) -> Nodes.text(in.substring(0, spaces(in, in.length() - 1, -1) + 1), meter));
    define.ofText(
        "explode/0",
        (in, none) -> {
          meter.make((long) Nodes.VALUE * in.length());
          return Nodes.array(in.codePoints().<JsonNode>mapToObj(IntNode::valueOf).toList());
        });
    define.simple(
        "implode/0",
        (in, none) -> {
          if (!in.isArray()) {
            throw new JsonQueryException("implode input must be an array");
          }
          StringBuilder text = new StringBuilder();
          for (JsonNode element : in) {
            int c = (int) Definitions.number(element);
            text.appendCodePoint(
                Character.isValidCodePoint(c) && Character.getType(c) != Character.SURROGATE
                    ? c
                    : 0xfffd);
          }
          return Nodes.text(text.toString(), meter);
        });
    define.simple(
        "_join/1",
        (in, args) -> {
          StringBuilder text = new StringBuilder();
          String separator = "";
          for (JsonNode element : in) {
            String part = Definitions.text(element, "join");
            meter.make((long) separator.length() + part.length());
            text.append(separator).append(part);
            separator = args.get(0).isNull() ? "" : Definitions.text(args.get(0), "join");
          }
          return TextNode.valueOf(text.toString());
        });
    // As in jq 1.7, the places are those of the bytes in UTF-8.
    define.ofText(
        "_text_indices/1",
        (in, args) -> {
          String wanted = Definitions.text(args.get(0), "indices");
          meter.scan((long) in.length() * (1 + wanted.length() / 16));
          List<JsonNode> places = new ArrayList<>();
          int bytes = 0;
          for (int last = 0, at = in.indexOf(wanted);
              at >= 0 && !wanted.isEmpty();
              last = at, at = in.indexOf(wanted, at + 1)) {
            meter.make(Nodes.VALUE);
            bytes += in.substring(last, at).getBytes(UTF_8).length;
            places.add(IntNode.valueOf(bytes));
          }
          return Nodes.array(places);
        });
    define.simple(
        "@uri/0",
        (in, none) -> {
          String text = JqText.of(in, meter);
          meter.make(3L * text.getBytes(UTF_8).length);
          StringBuilder encoded = new StringBuilder();
          for (byte b : text.getBytes(UTF_8)) {
            boolean unreserved = b > 0 && (Character.isLetterOrDigit(b) || "-_.~".indexOf(b) >= 0);
            encoded.append(
                unreserved
                    ? Character.toString(b)
                    : "%" + HexFormat.of().withUpperCase().toHexDigits(b));
          }
          return TextNode.valueOf(encoded.toString());
        });
  }

  private static JsonNode shift(String text, char from, char to, JqMeter meter) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      chars[i] =
          chars[i] >= from && chars[i] < from + 26 ? (char) (chars[i] - from + to) : chars[i];
    }
    return Nodes.text(new String(chars), meter);
  }

  /**
   * The index of the first character that is no space, going from that index by steps of 1 or -1.
   */
  private static int spaces(String text, int from, int step) {
    int at = from;
    while (at >= 0
        && at < text.length()
        && EDGE_SPACE.matcher(text.substring(at, at + 1)).matches()) {
      at += step;
    }
    return at;
  }
}
