package io.questdb.kafka.cli.rollup.sql;

import io.questdb.kafka.schema.Names;
import java.time.Instant;
import java.util.StringJoiner;

/** The times from {@code from} on and before {@code to}. */
public record Span(Instant from, Instant to) {
  /** No row is older. As a boundary, it means that there is none. */
  public static final Instant BEGINNING = Instant.EPOCH;

  public static final Instant END = Instant.parse("9999-12-31T00:00:00Z");

  public static Span since(Instant from) {
    return new Span(from, END);
  }

  public static Span before(Instant to) {
    return new Span(BEGINNING, to);
  }

  public static Instant later(Instant one, Instant other) {
    return one.isAfter(other) ? one : other;
  }

  public static Instant earlier(Instant one, Instant other) {
    return one.isBefore(other) ? one : other;
  }

  public boolean isEmpty() {
    return !from.isBefore(to);
  }

  /** A WHERE clause with a space before it, or nothing for all time. */
  public String where(String time) {
    StringJoiner clause = new StringJoiner(" AND ", " WHERE ", "").setEmptyValue("");
    if (from.isAfter(BEGINNING)) {
      clause.add(Names.sql(time) + " >= '" + from + "'");
    }
    if (to.isBefore(END)) {
      clause.add(Names.sql(time) + " < '" + to + "'");
    }
    return clause.toString();
  }
}
