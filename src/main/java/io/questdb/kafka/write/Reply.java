package io.questdb.kafka.write;

import io.questdb.kafka.row.Table;
import java.util.List;

/** What the writer thread has to tell of one errand. */
sealed interface Reply {
  /** The rows are in the write-ahead logs of the tables that they were made for. */
  record Accepted() implements Reply {}

  /** The tables as they are now. Rows that were made for another state of them must be remade. */
  record Tables(List<Table> tables) implements Reply {}

  /** Nothing was stored, because of this line. */
  record RowRefused(int line, String reason) implements Reply {}

  /** Nothing was stored. QuestDB blames the line, in words that may as well mean its own fault. */
  record RowBlamed(int line, String reason) implements Reply {}

  /** Nothing was stored, because something on the way limits the size of a request. */
  record TooLarge(String reason) implements Reply {}

  /** Try again later. */
  record Unavailable(String reason) implements Reply {}

  /** A TCP connection broke, and rows that were sent before may be gone too. */
  record Broken(String reason) implements Reply {}

  /** No retry will help. */
  record Fatal(Throwable cause) implements Reply {}
}
