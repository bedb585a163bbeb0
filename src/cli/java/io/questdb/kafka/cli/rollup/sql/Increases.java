package io.questdb.kafka.cli.rollup.sql;

import static java.util.stream.Collectors.joining;

import io.questdb.kafka.schema.Names;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The SQL that gives buckets their counters' increases.
 *
 * @param keys those that name a register
 * @param formerKeys those that split a register in the history, and were since left out of --by
 */
public record Increases(
    String time, List<String> keys, List<String> formerKeys, List<String> counters) {
  public static final String SUFFIX = "_increase";

  public static Increases none(String time) {
    return new Increases(time, List.of(), List.of(), List.of());
  }

  /** What follows the WITH clause that defines the buckets. */
  public String addedTo(String buckets) {
    if (formerKeys.isEmpty() || counters.isEmpty()) {
      return "\n  " + select(buckets);
    }
    return ",\n  registers AS (%s)\n  SELECT r.*%s FROM %s r LEFT JOIN (%s) i%s"
        .formatted(
            registers(buckets),
            each(counters, counter -> ", i." + Names.sql(counter + SUFFIX)),
            buckets,
            select("registers"),
            on("r", "i", Stream.concat(groups().stream(), formerKeys.stream()).toList()));
  }

  /** Merges the parts of each register's bucket. The first part then shows the whole increase. */
  private String registers(String buckets) {
    return "SELECT * FROM (SELECT %s%s%s FROM %s ORDER BY %s) TIMESTAMP(%s)"
        .formatted(
            Names.sql(groups()),
            each(formerKeys, key -> aggregate("first", key)),
            each(
                counters,
                counter ->
                    aggregate("min", counter + "_min")
                        + aggregate("min", counter + "_first")
                        + aggregate("max", counter + "_max")
                        + aggregate("max", counter + "_last")),
            buckets,
            Names.sql(time),
            Names.sql(time));
  }

  private String select(String source) {
    StringBuilder increases = new StringBuilder();
    StringBuilder joins = new StringBuilder();
    for (int i = 0; i < counters.size(); i++) {
      String previous = "p" + i;
      String last = Names.sql(counters.get(i) + "_last");
      increases.append(",\n    ").append(increase(counters.get(i), previous));
      // The window function lag() takes no DECIMAL.
      joins.append(
          "\n  LT JOIN (SELECT %s, %s FROM %s WHERE %s IS NOT NULL) %s%s"
              .formatted(
                  Names.sql(groups()), last, source, last, previous, on("b", previous, keys)));
    }
    return "SELECT b.*%s FROM %s b%s".formatted(increases, source, joins);
  }

  private List<String> groups() {
    return Stream.concat(Stream.of(time), keys.stream()).toList();
  }

  private static String on(String left, String right, List<String> columns) {
    return columns.isEmpty()
        ? ""
        : columns.stream()
            .map(Names::sql)
            .map(column -> left + "." + column + " = " + right + "." + column)
            .collect(joining(" AND ", " ON ", ""));
  }

  private static String aggregate(String function, String column) {
    return ", %s(%s) %s".formatted(function, Names.sql(column), Names.sql(column));
  }

  private static String each(List<String> names, UnaryOperator<String> sql) {
    return names.stream().map(sql).collect(joining());
  }

  /** NULL where the register fell, since the previous bucket or within this one. */
  private static String increase(String counter, String previous) {
    UnaryOperator<String> own = suffix -> "b." + Names.sql(counter + suffix);
    String start =
        "coalesce(%s.%s, %s)"
            .formatted(previous, Names.sql(counter + "_last"), own.apply("_first"));
    String min = own.apply("_min");
    String last = own.apply("_last");
    return "CASE WHEN %s >= %s AND %s >= coalesce(%s, %s) AND %s >= %s THEN %s - %s END AS %s"
        .formatted(
            min,
            start,
            min,
            own.apply("_first"),
            min,
            last,
            own.apply("_max"),
            last,
            start,
            Names.sql(counter + SUFFIX));
  }
}
