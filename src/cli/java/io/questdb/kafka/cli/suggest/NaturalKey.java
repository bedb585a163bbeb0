package io.questdb.kafka.cli.suggest;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Notices rows that share a time and what they are of, and differ in a value: corrections, maybe.
 */
final class NaturalKey {
  private static final int MAX_KEYS = 3;
  private static final int MAX_CANDIDATES = 20;
  private static final Pattern IDENTITY =
      Pattern.compile(
          ".*_(id|device|meter|sensor|serial|sn|symbol|site|station|host|name|metric|node|asset|tag|channel|key)_");

  private NaturalKey() {}

  static void advise(
      Column time, List<Column> fields, List<ObjectNode> rows, Suggestion suggestion) {
    List<String> candidates =
        fields.stream()
            .filter(column -> isIdentity(column.name()) || column.type().isText())
            .map(Column::name)
            .filter(name -> rows.stream().allMatch(row -> row.has(name)))
            .filter(name -> groups(rows, List.of(name)).size() < rows.size())
            .sorted(Comparator.comparing(name -> !isIdentity(name)))
            .limit(MAX_CANDIDATES)
            .toList();
    List<String> key = new ArrayList<>(List.of(time.name()));
    for (String candidate : candidates) {
      // Where most keys repeat, as a device does with each of its metrics, a part is still missing.
      Collection<List<ObjectNode>> before = groups(rows, key);
      boolean isWhole =
          key.size() > 1 && !isIdentity(candidate) && areFew(conflicts(rows, key, fields), before);
      if (key.size() <= MAX_KEYS && !isWhole) {
        key.add(candidate);
        if (key.size() > 2 && groups(rows, key).size() == before.size()) {
          key.remove(candidate);
        }
      }
    }
    List<List<ObjectNode>> conflicts = conflicts(rows, key, fields);
    boolean isOneSeries =
        fields.stream().noneMatch(column -> isIdentity(column.name()) || column.type().isText());
    if ((key.size() > 1 || isOneSeries)
        && !conflicts.isEmpty()
        && areFew(conflicts, groups(rows, key))) {
      List<ObjectNode> example = conflicts.get(0);
      suggestion.explain(
          Options.DEDUP_KEYS,
          ("%s may be a natural key. Rows with the same %s differ in %s, as at %s. All are kept. If"
                  + " the later one is a correction, set dedup.keys=%1$s")
              .formatted(
                  String.join(",", key.subList(isOneSeries ? 0 : 1, key.size())),
                  String.join(" and ", key),
                  shown(
                      fields.stream()
                          .map(Column::name)
                          .filter(name -> groups(example, List.of(name)).size() > 1)),
                  shown(key.stream().map(name -> example.get(0).path(name).asText()))));
    }
  }

  private static boolean areFew(
      List<List<ObjectNode>> conflicts, Collection<List<ObjectNode>> all) {
    return conflicts.size() * 2 <= all.size() + 1;
  }

  private static String shown(Stream<String> parts) {
    return Text.oneLine(parts.collect(joining(", ")), 200);
  }

  private static boolean isIdentity(String name) {
    return IDENTITY.matcher(FieldProfile.words(name)).matches();
  }

  /** The groups whose rows differ in a value. */
  private static List<List<ObjectNode>> conflicts(
      List<ObjectNode> rows, List<String> key, List<Column> fields) {
    List<String> all = fields.stream().map(Column::name).toList();
    return groups(rows, key).stream()
        .filter(group -> group.size() > 1 && groups(group, all).size() > 1)
        .toList();
  }

  private static Collection<List<ObjectNode>> groups(List<ObjectNode> rows, List<String> columns) {
    return rows.stream()
        .collect(
            groupingBy(
                row -> columns.stream().map(row::path).toList(),
                LinkedHashMap::new,
                Collectors.toList()))
        .values();
  }
}
