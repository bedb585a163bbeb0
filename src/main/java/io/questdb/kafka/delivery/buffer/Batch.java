package io.questdb.kafka.delivery.buffer;

import io.questdb.kafka.mapping.plan.TablePlan;
import io.questdb.kafka.schema.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Converted records in the order that they are sent. It is one request unless one is refused. */
public final class Batch {
  public static final Batch NONE = new Batch(List.of());

  public final RequestWindow window = new RequestWindow();

  private final List<PendingRecord> records;
  private final long bytes;

  private int settled;

  public Batch(List<PendingRecord> records) {
    this.records = records;
    long sum = 0;
    for (PendingRecord record : records) {
      sum += record.bytes();
    }
    bytes = sum;
  }

  public long bytes() {
    return bytes;
  }

  public boolean isEmpty() {
    return settled == records.size();
  }

  public List<PendingRecord> unsettled() {
    return records.subList(settled, records.size());
  }

  /** The tables that the unsettled records rest on, and whether a rejection rests on each. */
  public Map<TablePlan, Boolean> tables() {
    Map<TablePlan, Boolean> tables = new LinkedHashMap<>();
    List<TablePlan> previous = List.of();
    for (PendingRecord record : unsettled()) {
      if ((!record.tables.equals(previous) || record.isRejected()) && !record.isAbandoned()) {
        previous = record.tables;
        previous.forEach(plan -> tables.merge(plan, record.isRejected(), Boolean::logicalOr));
      }
    }
    return tables;
  }

  /**
   * The next request. It ends at a rejected record that nothing may be stored after.
   *
   * @param checked the batch's tables as the last check found them
   */
  public WriteRequest request(
      Map<TablePlan, Table> checked, Predicate<PendingRecord> stopsTheTask) {
    int end = settled;
    while (end < records.size() && end - settled < window.size()) {
      PendingRecord record = records.get(end++);
      if (record.isRejected() && stopsTheTask.test(record)) {
        break;
      }
    }
    return new WriteRequest(records.subList(settled, end), checked);
  }

  public void settleNext() {
    settled++;
  }
}
