package io.questdb.kafka.delivery.buffer;

import static java.util.stream.Collectors.toSet;

import io.questdb.kafka.delivery.offset.OffsetTracker;
import io.questdb.kafka.mapping.plan.TablePlan;
import io.questdb.kafka.schema.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A run of a batch's records on its way to QuestDB. The task thread makes it for the writer. */
public final class WriteRequest {
  /** Every record that the request settles, also those without rows. */
  public final List<PendingRecord> records;

  /** The records whose lines are sent. */
  public final List<PendingRecord> sent;

  /** The tables that get rows, as they were when last checked. */
  public final List<Table> tables;

  public final Set<OffsetTracker> sources = Collections.newSetFromMap(new IdentityHashMap<>());
  public long rows;
  public long bytes;
  public long newestTimestamp = -1;

  /**
   * Set when one of its partitions is taken away. The writer then sends nothing, if it still can.
   */
  public volatile boolean withdrawn;

  public WriteRequest(List<PendingRecord> records, Map<TablePlan, Table> checked) {
    this.records = records;
    Map<List<TablePlan>, List<PendingRecord>> byTables = new LinkedHashMap<>();
    List<TablePlan> previous = List.of();
    List<PendingRecord> run = new ArrayList<>();
    OffsetTracker source = null;
    for (PendingRecord record : records) {
      if (record.hasRowsToSend()) {
        if (!record.tables.equals(previous)) {
          previous = record.tables;
          run = byTables.computeIfAbsent(previous, absent -> new ArrayList<>());
        }
        run.add(record);
        if (!record.tracker().equals(source)) {
          source = record.tracker();
          sources.add(source);
        }
        rows += record.rows;
        bytes += record.lineBytes;
        newestTimestamp = Math.max(newestTimestamp, record.timestamp);
      }
    }
    Set<TablePlan> plans = byTables.keySet().stream().flatMap(List::stream).collect(toSet());
    sent = new ArrayList<>(records.size());
    if (byTables.keySet().stream().allMatch(some -> some.size() == 1)) {
      // QuestDB is quicker with one table at a time, and each table's rows keep their order.
      byTables.values().forEach(sent::addAll);
    } else {
      records.stream().filter(PendingRecord::hasRowsToSend).forEach(sent::add);
    }
    tables =
        checked.entrySet().stream()
            .filter(e -> plans.contains(e.getKey()))
            .map(Map.Entry::getValue)
            .toList();
  }

  /**
   * Keeps the rows of the other tables from being sent twice. Returns whether a record has rows in
   * both kinds, and so must be converted again.
   */
  public boolean markStoredExceptIn(List<Table> unsure) {
    Set<String> keys = unsure.stream().map(Table::key).collect(toSet());
    boolean anyMixed = false;
    for (PendingRecord record : sent) {
      anyMixed |= record.markStoredExceptIn(keys);
    }
    return anyMixed;
  }
}
