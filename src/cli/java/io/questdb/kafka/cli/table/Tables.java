package io.questdb.kafka.cli.table;

import io.questdb.kafka.mapping.convert.RowWriter;
import io.questdb.kafka.schema.Table;
import io.questdb.kafka.schema.TableChange;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.common.TopicPartition;

/** The rows of QuestDB's tables. Times are in a table's own unit, and ranges include both ends. */
public interface Tables {
  /**
   * Some of a table's rows.
   *
   * @param offsets unless it is empty, rows with other Kafka coordinates may be left out
   * @param orNoCoordinates whether rows that have none are wanted as well
   */
  record Selection(
      long from,
      long to,
      Map<TopicPartition, LongSummaryStatistics> offsets,
      boolean orNoCoordinates) {
    public static Selection between(long from, long to) {
      return new Selection(from, to, Map.of(), true);
    }
  }

  /** The sole right, among the commands, to write rows that a second copy would double. */
  interface Lease {
    /** Whether a write that starts now will end before another command can take the lease. */
    boolean allowsWrite();

    void release();
  }

  /** In the order of the names. */
  List<Table> read(List<String> names);

  /**
   * Waits until queries see what these tables have acknowledged so far. For each that they do not,
   * it gives the rest of a sentence that starts with the table's name.
   */
  Map<String, String> awaitApplied(Set<String> keys);

  void scan(Table table, Selection selection, RowWriter.TableWriter out);

  long count(Table table, long from, long to);

  /** The time that lies so many rows after this one, or before it if they are negative. */
  long timeAfterRows(Table table, long time, long rows);

  /**
   * Makes the change and stores the rows. Gives the reason of each that is refused, by its index.
   */
  Map<Integer, String> write(TableChange change, List<Consumer<RowWriter.TableWriter>> rows);

  Lease lease();
}
