package io.questdb.kafka.config.list;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The names that an option lists, where {@code *} stands for any run of characters. */
public final class NameList {
  private final Set<String> literals = new HashSet<>();
  private final List<String[]> wildcards;

  public NameList(List<String> names) {
    names.stream().filter(name -> !name.contains("*")).forEach(literals::add);
    wildcards = names.stream().filter(n -> n.contains("*")).map(n -> n.split("\\*", -1)).toList();
  }

  /** This list for the fields under a path: a full name counts without the path too. */
  public NameList under(String prefix) {
    return new NameList(
        Stream.of(
                literals.stream(),
                wildcards.stream().map(parts -> String.join("*", parts)),
                literals.stream()
                    .filter(name -> name.startsWith(prefix))
                    .map(name -> name.substring(prefix.length())))
            .flatMap(names -> names)
            .toList());
  }

  public boolean isEmpty() {
    return literals.isEmpty() && wildcards.isEmpty();
  }

  /** Whether one of the names is listed in full. */
  public boolean names(List<String> names) {
    return names.stream().anyMatch(literals::contains);
  }

  public boolean matches(List<String> names) {
    return names(names)
        || wildcards.stream().anyMatch(parts -> names.stream().anyMatch(n -> matches(parts, n)));
  }

  private static boolean matches(String[] parts, String name) {
    if (!name.startsWith(parts[0])) {
      return false;
    }
    int at = parts[0].length();
    for (int i = 1; i < parts.length - 1; i++) {
      int found = name.indexOf(parts[i], at);
      if (found < 0) {
        return false;
      }
      at = found + parts[i].length();
    }
    String last = parts[parts.length - 1];
    return name.length() - last.length() >= at && name.endsWith(last);
  }
}
