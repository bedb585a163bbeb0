package io.questdb.kafka.cli.repair;

import io.questdb.kafka.cli.compare.CheckedTable;
import io.questdb.kafka.cli.compare.Comparison;
import io.questdb.kafka.cli.compare.Row;
import io.questdb.kafka.cli.table.Tables;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a table has right now at the identities of a batch's rows. */
final class CurrentRows {
  /** How many other rows may be read for each wanted one, before two queries are cheaper. */
  private static final int MAX_OTHER_ROWS = 8;

  private static final int ROWS_PER_QUERY = 2000;

  private final Comparison comparison;
  private final CheckedTable table;
  private final Map<byte[], Found> found = new TreeMap<>(Arrays::compareUnsigned);
  private final Map<ByteBuffer, Integer> neighbours = new HashMap<>();

  private static final class Found {
    @Nullable Row any;
    long fingerprint;
  }

  /** The rows are in the order of their times. */
  CurrentRows(Comparison comparison, CheckedTable table, List<Row> rows) {
    this.comparison = comparison;
    this.table = table;
    rows.forEach(row -> found.put(row.identity(), new Found()));
    rows.forEach(row -> neighbours.put(row.keys(), 0));
    long[] times =
        rows.stream()
            .mapToLong(Row::time)
            .filter(time -> time != Row.AT_ARRIVAL)
            .distinct()
            .toArray();
    if (times.length > 0 && comparison.refresh(table)) {
      read(times, 0, times.length - 1);
    }
  }

  private void read(long[] times, int first, int last) {
    if (first < last
        && comparison.deployment.tables().count(table.planned(), times[first], times[last])
            > ROWS_PER_QUERY + (long) MAX_OTHER_ROWS * (last - first)) {
      read(times, first, (first + last) / 2);
      read(times, (first + last) / 2 + 1, last);
      return;
    }
    comparison.scan(
        table,
        Tables.Selection.between(times[first], times[last]),
        row -> {
          neighbours.computeIfPresent(row.keys(), (keys, count) -> count + 1);
          Found wanted = found.get(row.identity());
          if (wanted != null) {
            wanted.any = row;
            wanted.fingerprint += row.fingerprint();
          }
        });
  }

  @Nullable Row any(Row row) {
    return at(row).any;
  }

  long fingerprint(Row row) {
    return at(row).fingerprint;
  }

  int neighbours(Row row) {
    return Objects.requireNonNull(neighbours.get(row.keys()));
  }

  private Found at(Row row) {
    return Objects.requireNonNull(found.get(row.identity()));
  }
}
