package io.questdb.kafka.cli.verify;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** The counts of one table, with where the wrong rows are. */
final class Findings {
  private static final int MAX_EXAMPLES = 3;

  /** What a row can be. Their names are those of the counts under --json. */
  enum Kind {
    MATCHED,
    MISSING,
    DIFFERENT,
    DUPLICATED,
    UNEXPECTED,
    SUPERSEDED,
    EXPIRED,
    UNCHECKED;

    boolean isWrong() {
      return compareTo(MISSING) >= 0 && compareTo(UNEXPECTED) <= 0;
    }

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The rows of one kind that are wrong. Offsets are by partition. */
  static final class Extent {
    final SortedMap<Integer, LongSummaryStatistics> offsets = new TreeMap<>();
    final LongSummaryStatistics times = new LongSummaryStatistics();
    final List<String> examples = new ArrayList<>();
  }

  final Map<Kind, Extent> wrong = new EnumMap<>(Kind.class);
  private final Map<Kind, Long> counts = new EnumMap<>(Kind.class);

  void count(Kind kind, long rows) {
    counts.merge(kind, rows, Long::sum);
  }

  long count(Kind kind) {
    return counts.getOrDefault(kind, 0L);
  }

  void note(Kind kind, int partition, long offset, long time, Supplier<String> example) {
    count(kind, 1);
    Extent extent = wrong.computeIfAbsent(kind, absent -> new Extent());
    extent.offsets.computeIfAbsent(partition, absent -> new LongSummaryStatistics()).accept(offset);
    extent.times.accept(time);
    if (extent.examples.size() < MAX_EXAMPLES) {
      extent.examples.add(example.get());
    }
  }
}
