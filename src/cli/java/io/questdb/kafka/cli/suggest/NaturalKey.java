package io.questdb.kafka.cli.suggest;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.config.Options;
import io.questdb.kafka.schema.Column;
import io.questdb.kafka.schema.ColumnType;
import io.questdb.kafka.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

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
            .filter(column -> isIdentity(column.name()) || column.type().equals(ColumnType.SYMBOL))
            .map(Column::name)
            .filter(name -> rows.stream().allMatch(row -> row.has(name)))
            .filter(name -> groups(rows, List.of(name)).size() < rows.size())
            .sorted(Comparator.comparing(name -> !isIdentity(name)))
            .limit(MAX_CANDIDATES)
            .toList();
    List<String> key = new ArrayList<>(List.of(time.name()));
    for (String candidate : candidates) {
      // Where most keys repeat, as a device does with each of its metrics, a part is still missing.
      int before = groups(rows, key).size();
      boolean isWhole =
          key.size() > 1
              && !isIdentity(candidate)
              && conflicts(rows, key, fields).size() * 2 <= before + 1;
      if (key.size() <= MAX_KEYS && !isWhole) {
        key.add(candidate);
        if (key.size() > 2 && groups(rows, key).size() == before) {
          key.remove(candidate);
        }
      }
    }
    List<ObjectNode> conflicts = conflicts(rows, key, fields);
    if (key.size() > 1
        && !conflicts.isEmpty()
        && conflicts.size() * 2 <= groups(rows, key).size() + 1) {
      suggestion.explain(
          Options.DEDUP_KEYS,
          ("%s may be a natural key. Rows that have the same %s differ in their values, as at %s."
                  + " All are kept. If the later one is a correction, set dedup.keys=%1$s")
              .formatted(
                  String.join(",", key.subList(1, key.size())),
                  String.join(" and ", key),
                  Text.oneLine(
                      key.stream()
                          .map(name -> conflicts.get(0).path(name).asText())
                          .collect(joining(", ")),
                      200)));
    }
  }

  private static boolean isIdentity(String name) {
    return IDENTITY.matcher(FieldProfile.words(name)).matches();
  }

  /** A row of each group that has differing values. */
  private static List<ObjectNode> conflicts(
      List<ObjectNode> rows, List<String> key, List<Column> fields) {
    List<String> all = fields.stream().map(Column::name).toList();
    return groups(rows, key).stream()
        .filter(group -> group.size() > 1 && groups(group, all).size() > 1)
        .map(group -> group.get(0))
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
