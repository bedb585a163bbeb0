package io.questdb.kafka.schema;

import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;

/** How long a table keeps its rows: some hours, or some months. */
public record Ttl(int hours, int months) {
  public static final Ttl NONE = new Ttl(0, 0);

  /** From SQL such as {@code 30 DAYS}, or the catalog's {@code 30 DAY}. Anything else is none. */
  public static Ttl parse(String sql) {
    String[] words = sql.split(" ", -1);
    for (Partitioning unit : Partitioning.values()) {
      if (words.length == 2 && words[1].startsWith(unit.name())) {
        int count = Integer.parseInt(words[0]);
        return new Ttl(count * unit.hours, count * unit.months);
      }
    }
    return NONE;
  }

  public boolean isSet() {
    return hours > 0 || months > 0;
  }

  /** With each month at its longest. */
  public Duration length() {
    return Duration.ofHours(hours).plusDays(months / 12 * 366L + months % 12 * 31L);
  }

  /** Rows before this time may be dropped. */
  public Instant oldestAt(Instant now) {
    return now.atOffset(ZoneOffset.UTC).minusMonths(months).minusHours(hours).toInstant();
  }

  @Override
  public String toString() {
    if (hours == 0) {
      return months == 0 ? "none" : months + " MONTHS";
    }
    return hours % 24 == 0 ? hours / 24 + " DAYS" : hours + " HOURS";
  }
}
