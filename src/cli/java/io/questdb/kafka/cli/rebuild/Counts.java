package io.questdb.kafka.cli.rebuild;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a rebuild does with the records and the old rows. The fields are those of --json. */
final class Counts {
  public long records;
  public long rejected;

  /** Rows that records give, less those that are merged. */
  public long fromTopics;

  /** Rows of records that a newer one with the same keys replaces. */
  public long merged;

  /** Old rows whose records Kafka does not have. */
  public long copied;

  /** Old rows that are doubles, or whose records are aborted or give no row on purpose. */
  public long dropped;

  /** Old rows at whose time and keys a record gives other values. */
  public long replaced;

  /** Old rows that the new table lacks though nothing takes their place. */
  public long lost;

  /** By column, the copied rows whose value was rounded or did not fit the new type. */
  public final Map<String, Long> inexact = new TreeMap<>();

  /** Why rows are lost. */
  public final Set<String> losses = new LinkedHashSet<>();

  void lose(String why) {
    lost++;
    losses.add(why);
  }

  long rows() {
    return fromTopics + copied;
  }
}
