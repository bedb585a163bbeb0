package io.questdb.kafka.known.log;

import io.questdb.kafka.format.TextMeter;
import io.questdb.kafka.known.row.Row;
import io.questdb.kafka.value.ParseLimits;
import io.questdb.kafka.value.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The elements between the header and the message of RFC 5424, such as {@code [id name="x"]}. */
final class StructuredData {
  private static final Pattern ID = Pattern.compile("\\[([^\\s\\]=\"]++)");
  private static final Pattern NAME = Pattern.compile(" ++([^\\s\\]=\"]++)=\"");

  private final Map<String, Map<String, List<String>>> elements = new LinkedHashMap<>();
  private final ParseLimits limits;
  private final int messageStart;

  StructuredData(String text, int from, int to, ParseLimits limits) {
    this.limits = limits;
    int end = text.startsWith("-", from) ? from + 1 : read(text, from, to);
    if (end > from && (end == to || text.charAt(end) == ' ')) {
      messageStart = end + 1;
    } else {
      elements.clear();
      messageStart = from;
    }
  }

  /** Past the line if there is no message. Elements that are malformed are a part of it. */
  int messageStart() {
    return messageStart;
  }

  /** The values of a name that repeats have commas between them. */
  Row elements() {
    Row all = new Row(limits);
    elements.forEach(
        (id, parameters) -> {
          Row element = new Row(limits);
          parameters.forEach(
              (name, values) -> element.put(name, Value.ofText(String.join(",", values), null)));
          all.put(id, element.build());
        });
    return all;
  }

  /** Where the elements end, or -1. */
  private int read(String text, int from, int to) {
    TextMeter meter = new TextMeter(limits);
    Matcher id = ID.matcher(text);
    Matcher name = NAME.matcher(text);
    int at = from;
    while (id.region(at, to).lookingAt()) {
      Map<String, List<String>> parameters =
          elements.computeIfAbsent(counted(id.group(1), meter), key -> new LinkedHashMap<>());
      for (at = id.end(); name.region(at, to).lookingAt(); at++) {
        at = Quoted.end(text, name.end(), to);
        if (at < 0) {
          return -1;
        }
        String value = Quoted.unescapeSyslog(text, name.end(), at);
        parameters
            .computeIfAbsent(counted(name.group(1), meter), key -> new ArrayList<>(1))
            .add(meter.count(value));
      }
      if (!text.startsWith("]", at++)) {
        return -1;
      }
    }
    return at;
  }

  /** A map's entry takes the heap of about four values. */
  private String counted(String name, TextMeter meter) {
    for (int i = 0; i < 4; i++) {
      limits.countValue();
    }
    return meter.count(name);
  }
}
