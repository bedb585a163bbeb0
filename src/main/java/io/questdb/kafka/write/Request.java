package io.questdb.kafka.write;

import io.questdb.kafka.row.Table;
import java.util.List;

/** A run of a batch's records on its way to QuestDB. It passes between the two threads. */
final class Request {
  /** Every record that the request settles, also those without rows. */
  final List<Entry> entries;

  /** The records whose lines are sent, fixed when the request is made. */
  final List<Entry> sent;

  /** The tables as the rows assume them to be. */
  final List<Table> tables;

  /** Whether a rejection rests on those tables too. */
  final boolean rejects;

  /** Set once QuestDB has acknowledged the lines, so that a retry only repeats the checks. */
  boolean acknowledged;

  Request(List<Entry> entries, List<Entry> sent, List<Table> tables, boolean rejects) {
    this.entries = entries;
    this.sent = sent;
    this.tables = tables;
    this.rejects = rejects;
  }

  /** The record that a line belongs to. Lines count from 1. */
  Entry at(int line) {
    int lines = 0;
    for (Entry entry : sent) {
      lines += entry.rows;
      if (lines >= line) {
        return entry;
      }
    }
    throw new IllegalStateException("QuestDB refused line " + line + " of " + lines);
  }
}
