package io.questdb.kafka.cli.verify;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.cli.compare.CheckedTable;
import io.questdb.kafka.cli.compare.Partitions;
import io.questdb.kafka.cli.compare.Row;
import io.questdb.kafka.cli.compare.Verdict;
import io.questdb.kafka.text.Text;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The counts of one table, with where its wrong and unexplained rows are. */
final class Findings {
  private static final int MAX_EXAMPLES = 3;
  private static final int MAX_COLUMNS = 3;

  /** Where the rows or records of one kind are. Offsets are by partition. */
  static final class Extent {
    final SortedMap<Integer, LongSummaryStatistics> offsets = new TreeMap<>();
    final LongSummaryStatistics times = new LongSummaryStatistics();
    final List<String> examples = new ArrayList<>();

    void add(int partition, long offset) {
      offsets.computeIfAbsent(partition, absent -> new LongSummaryStatistics()).accept(offset);
    }

    /** The last offset is excluded. */
    boolean overlaps(int partition, long from, long to) {
      LongSummaryStatistics range = offsets.get(partition);
      return range != null && range.getMin() < to && range.getMax() >= from;
    }

    long count() {
      return offsets.values().stream().mapToLong(LongSummaryStatistics::getCount).sum();
    }
  }

  final Map<Verdict.Kind, Extent> extents = new EnumMap<>(Verdict.Kind.class);
  private final Map<Verdict.Kind, Long> counts = new EnumMap<>(Verdict.Kind.class);
  private final CheckedTable table;
  private final Partitions partitions;
  private final boolean showsValues;

  Findings(CheckedTable table, Partitions partitions, boolean showsValues) {
    this.table = table;
    this.partitions = partitions;
    this.showsValues = showsValues;
  }

  void add(Verdict verdict) {
    counts.merge(verdict.kind(), 1L, Long::sum);
    if (verdict.kind().isWrong() || verdict.kind() == Verdict.Kind.UNEXPLAINED) {
      Row row = verdict.row();
      Extent extent = extents.computeIfAbsent(verdict.kind(), absent -> new Extent());
      extent.times.accept(row.time());
      if (row.partition() >= 0) {
        extent.add(row.partition(), row.offset());
      }
      if (extent.examples.size() < MAX_EXAMPLES) {
        String origin =
            row.partition() < 0
                ? ""
                : partitions.describe(row.partition()) + ", offset " + row.offset() + ": ";
        extent.examples.add(
            origin + "the row at " + table.instant(row.time()) + " " + describe(verdict));
      }
    }
  }

  long count(Verdict.Kind kind) {
    return counts.getOrDefault(kind, 0L);
  }

  private String describe(Verdict verdict) {
    Row stored = verdict.stored();
    if (stored != null) {
      return difference(Objects.requireNonNullElse(verdict.remedy(), verdict.row()), stored);
    }
    return switch (verdict.kind()) {
      case MISSING -> "is not there";
      case DUPLICATED -> "is there more than once";
      case UNEXPECTED -> "is none of that record's";
      default -> "has keys that no record gives";
    };
  }

  private String difference(Row expected, Row stored) {
    ObjectNode wanted = table.values(expected);
    ObjectNode found = table.values(stored).remove(table.foreignColumns());
    return Stream.concat(wanted.propertyStream(), found.propertyStream())
        .map(Map.Entry::getKey)
        .distinct()
        .filter(column -> !wanted.path(column).equals(found.path(column)))
        .limit(MAX_COLUMNS)
        .map(
            column ->
                showsValues
                    ? "%s %s, not %s"
                        .formatted(
                            Text.quote(column),
                            shown(found.path(column)),
                            shown(wanted.path(column)))
                    : "another " + Text.quote(column))
        .collect(joining("; ", "has ", ""));
  }

  private static String shown(JsonNode value) {
    return value.isMissingNode() ? "null" : Text.oneLine(value.toString(), 60);
  }
}
