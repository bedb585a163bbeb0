package io.questdb.kafka.config.list;

import io.questdb.kafka.text.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pairs of {@code fields.rename}. A {@code *} on both sides carries over what it matched. */
public final class Renames {
  private final Map<String, String> exact = new LinkedHashMap<>();
  private final List<Wildcard> wildcards = new ArrayList<>();

  private record Wildcard(String before, String after, String target) {
    @Nullable String apply(String name) {
      return name.length() > before.length() + after.length()
              && name.startsWith(before)
              && name.endsWith(after)
          ? target.replace("*", name.substring(before.length(), name.length() - after.length()))
          : null;
    }
  }

  public Renames(List<String> pairs) {
    for (String pair : pairs) {
      // The last colon, since a field's name may hold one and a column's may not.
      int colon = pair.lastIndexOf(':');
      if (colon < 1 || colon == pair.length() - 1) {
        throw new IllegalArgumentException(Text.quote(pair) + " is not a pair such as old:new");
      }
      String from = pair.substring(0, colon).strip();
      String to = pair.substring(colon + 1).strip();
      if (exact.put(from, to) != null) {
        throw new IllegalArgumentException(Text.quote(from) + " is renamed twice");
      }
      String[] ends = from.split("\\*", -1);
      if (ends.length > 2 && to.contains("*")) {
        throw new IllegalArgumentException(Text.quote(from) + " has more than one *");
      } else if (ends.length == 2 && to.contains("*")) {
        wildcards.add(new Wildcard(ends[0], ends[1], to));
      }
    }
    wildcards.sort(
        Comparator.comparingInt(wildcard -> -wildcard.before.length() - wildcard.after.length()));
  }

  /** These pairs for the fields under a path. One that starts with the path wins. */
  public Renames under(String prefix) {
    Map<String, String> pairs = new LinkedHashMap<>(exact);
    exact.forEach(
        (from, to) -> {
          if (from.startsWith(prefix) && !from.equals(prefix)) {
            pairs.put(from.substring(prefix.length()), to);
          }
        });
    return new Renames(
        pairs.entrySet().stream().map(e -> e.getKey() + ":" + e.getValue()).toList());
  }

  /** The new name of a field that has these spellings, or null. A longer pattern wins. */
  public @Nullable String newName(List<String> spellings) {
    return Stream.concat(
            spellings.stream().map(exact::get),
            wildcards.stream().flatMap(wildcard -> spellings.stream().map(wildcard::apply)))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }
}
