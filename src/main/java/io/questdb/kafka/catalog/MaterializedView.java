package io.questdb.kafka.catalog;

import java.util.List;
import java.util.stream.Stream;

/**
 * A view that QuestDB keeps up to date as its base gets rows, unless it is invalid.
 *
 * @param base a table, or another view
 */
public record MaterializedView(
    String name, String base, boolean invalid, String reason, String sql) {
  /** The views on the table and those on them, each after its base. */
  public static List<MaterializedView> on(String table, List<MaterializedView> all) {
    return all.stream()
        .filter(view -> view.base.equalsIgnoreCase(table))
        .flatMap(view -> Stream.concat(Stream.of(view), on(view.name, all).stream()))
        .toList();
  }
}
