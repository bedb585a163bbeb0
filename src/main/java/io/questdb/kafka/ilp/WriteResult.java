package io.questdb.kafka.ilp;

/** What came of sending lines. Lines count from 1. */
public sealed interface WriteResult {
  /** QuestDB acknowledged them. */
  record Accepted() implements WriteResult {}

  /** They left over TCP, where only a later write can show that QuestDB refused them. */
  record Sent() implements WriteResult {}

  /** They were no longer wanted, and nothing was sent. */
  record Withdrawn() implements WriteResult {}

  /** Nothing was stored, because of this line. */
  record RowRefused(int line, String reason) implements WriteResult {}

  /** Nothing was stored. QuestDB blames the line, in words that may as well mean its own fault. */
  record RowBlamed(int line, String reason) implements WriteResult {}

  /** Nothing was stored, because something on the way limits the size of a request. */
  record TooLarge(String reason) implements WriteResult {}

  /** A TCP connection broke, and rows that were sent before may be gone too. */
  record ConnectionBroken(String reason) implements WriteResult {}
}
