package io.questdb.kafka;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.kafka.common.config.ConfigException;

/** One entry of a transform's {@code mappings}. */
record ArrayMapping(String source, List<String> targets, List<String> fields) {
  static String example(boolean stacked) {
    return stacked ? "levels:book:px,qty" : "levels:pxs,qtys:px,qty";
  }

  static List<ArrayMapping> parseAll(String option, String text, boolean stacked) {
    List<ArrayMapping> mappings = new ArrayList<>();
    Set<String> taken = new HashSet<>();
    for (String entry : split(text, ";")) {
      List<String> parts = split(entry, ":");
      List<String> targets = parts.size() == 3 ? split(parts.get(1), ",") : List.of();
      List<String> fields = parts.size() == 3 ? split(parts.get(2), ",") : List.of();
      if (fields.isEmpty() || targets.size() != (stacked ? 1 : fields.size())) {
        throw new ConfigException(option, entry, "expected an entry such as " + example(stacked));
      }
      if (!targets.stream().allMatch(taken::add)) {
        throw new ConfigException(option, entry, "a target is named twice");
      }
      mappings.add(new ArrayMapping(parts.get(0), targets, fields));
    }
    if (mappings.isEmpty()) {
      throw new ConfigException(option, text, "expected an entry such as " + example(stacked));
    }
    return mappings;
  }

  private static List<String> split(String text, String separator) {
    return Arrays.stream(text.split(separator))
        .map(String::strip)
        .filter(part -> !part.isEmpty())
        .toList();
  }
}
