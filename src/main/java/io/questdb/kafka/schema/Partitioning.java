package io.questdb.kafka.schema;

import io.questdb.kafka.text.Text;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** QuestDB's partition units, which are also the units of a TTL. */
public enum Partitioning {
  HOUR(1, 0),
  DAY(24, 0),
  WEEK(168, 0),
  MONTH(0, 1),
  YEAR(0, 12);

  private static final Pattern TTL = Pattern.compile("(\\d{1,6}) *([A-Za-z]+)");

  final int hours;
  final int months;

  Partitioning(int hours, int months) {
    this.hours = hours;
    this.months = months;
  }

  /** The TTL in SQL, provided that it is a whole number of these partitions. */
  public String ttl(String text) {
    Matcher ttl = TTL.matcher(text);
    if (ttl.matches()) {
      for (Partitioning unit : values()) {
        if (unit.isSpelt(ttl.group(2))) {
          return ttl(Integer.parseInt(ttl.group(1)), unit);
        }
      }
    }
    throw new IllegalArgumentException(
        Text.quote(text)
            + " is not a number of HOURS, DAYS, WEEKS, MONTHS or YEARS, as in 180 DAYS");
  }

  private String ttl(int count, Partitioning unit) {
    boolean whole =
        unit.months > 0
            ? months == 0 || count * unit.months % months == 0
            : count == 0 || (hours > 0 && count * unit.hours % hours == 0);
    String sql = count + " " + unit + "S";
    if (!whole) {
      throw new IllegalArgumentException(
          sql + " is not a whole number of partitions, with partition.by=" + this);
    }
    return sql;
  }

  /** A lone {@code m} would be minutes, which no TTL has. */
  private boolean isSpelt(String word) {
    String upper = word.toUpperCase(Locale.ROOT);
    return upper.equals(name())
        || upper.equals(name() + "S")
        || (upper.equals(name().substring(0, 1)) && !word.equals("m"));
  }
}
