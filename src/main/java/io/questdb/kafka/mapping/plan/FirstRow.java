package io.questdb.kafka.mapping.plan;

/** What a new table's shape takes from the time of its first row. */
public record FirstRow(boolean hasKafkasTime, boolean needsNanos) {
  /** Until there is a row. It is the shape that rejects the fewest records. */
  public static final FirstRow ASSUMED = new FirstRow(true, false);
}
