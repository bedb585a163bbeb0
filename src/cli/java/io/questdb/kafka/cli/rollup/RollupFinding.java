package io.questdb.kafka.cli.rollup;

/** What is wrong with one of a table's views, in words that hold no value of a row. */
public record RollupFinding(String view, Kind kind, String message) {
  /** {@code rollups --repair} mends each but {@code BEHIND}, whose message says what does. */
  public enum Kind {
    INVALID,
    UNFINISHED,
    BEHIND,
    DIFFERENT
  }
}
