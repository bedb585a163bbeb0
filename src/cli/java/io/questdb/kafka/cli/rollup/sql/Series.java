package io.questdb.kafka.cli.rollup.sql;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.schema.Names;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Rows or buckets that can be queried.
 *
 * @param from a quoted name, or a query in brackets
 */
public record Series(SqlQueries queries, String from, String time) {
  public static Series named(SqlQueries queries, String name, String time) {
    return new Series(queries, Names.sql(name), time);
  }

  public Optional<Instant> oldest() {
    return time("min");
  }

  public Optional<Instant> newest() {
    return time("max");
  }

  public long total(String aggregate, Span span) {
    return value("SELECT " + aggregate + " v FROM " + within(span)).asLong();
  }

  public boolean has(String condition) {
    return !value("SELECT 1 v FROM " + from + " WHERE " + condition + " LIMIT 1").isMissingNode();
  }

  /** What follows FROM. */
  public String within(Span span) {
    return from + span.where(time);
  }

  /** These before the cut, and the others from it on, with the columns of both. */
  public Series then(Instant cut, Series others) {
    Layout mine = layout();
    Layout theirs = others.layout();
    Layout both = theirs.holding(mine);
    return new Series(
        queries,
        "(%s UNION ALL %s)"
            .formatted(
                both.select(mine, within(Span.before(cut))),
                both.select(theirs, others.within(Span.since(cut)))),
        time);
  }

  public Layout layout() {
    return Layout.of(queries, "SELECT * FROM " + from);
  }

  private Optional<Instant> time(String aggregate) {
    JsonNode found = value("SELECT " + aggregate + "(" + Names.sql(time) + ") v FROM " + from);
    return found.isTextual() ? Optional.of(Instant.parse(found.asText())) : Optional.empty();
  }

  private JsonNode value(String query) {
    List<JsonNode> rows = queries.query(query);
    return rows.isEmpty() ? MissingNode.getInstance() : rows.get(0).path("v");
  }
}
