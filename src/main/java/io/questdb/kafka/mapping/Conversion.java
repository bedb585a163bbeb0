package io.questdb.kafka.mapping;

import io.questdb.kafka.mapping.plan.TablePlan;
import io.questdb.kafka.schema.SchemaId;
import io.questdb.kafka.value.Rejection;
import java.util.List;
import java.util.Set;

/** What came of a record. Rows and rejections hold only if their tables are as the plans say. */
public sealed interface Conversion {
  /**
   * The record's rows are in the {@link RowWriter}. A skipped record has none.
   *
   * @param micros the time of the last row, as far as it is known
   */
  record Rows(int count, int rescuedFields, int expiredRows, long micros, List<TablePlan> tables)
      implements Conversion {}

  /** The record cannot be stored. */
  record Rejected(Rejection reason, List<TablePlan> tables) implements Conversion {}

  /** The record is large, and another task is using the heap that is kept for those. Try again. */
  record Postponed() implements Conversion {}

  /** Look this schema up, and try again. */
  record NeedsSchema(SchemaId id) implements Conversion {}

  /** Read these tables, and try again. */
  record NeedsTables(Set<String> names) implements Conversion {}
}
