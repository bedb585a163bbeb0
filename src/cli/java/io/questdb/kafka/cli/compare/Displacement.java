package io.questdb.kafka.cli.compare;

import io.questdb.kafka.cli.table.Tables;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * Looks for a table's missing rows at other times, where a change of the zone would have left them.
 * With no Kafka coordinates in the rows, equal values are the only sign.
 */
public final class Displacement {
  private static final int SAMPLE = 1000;
  private static final int MAX_DIFFERENT = 100_000;
  private static final Duration WIDEST_ZONE_SHIFT = Duration.ofHours(26);

  private final List<Long> missing = new ArrayList<>();
  private final Set<Long> elsewhere = new HashSet<>();

  public void consider(Verdict verdict) {
    if (verdict.kind() == Verdict.Kind.MISSING && missing.size() < SAMPLE) {
      missing.add(verdict.row().valuesHash());
    } else if (verdict.kind() == Verdict.Kind.DIFFERENT && elsewhere.size() < MAX_DIFFERENT) {
      // In a regular series, a shifted row takes the keys of another record.
      elsewhere.add(Objects.requireNonNull(verdict.stored()).valuesHash());
    } else if (verdict.kind() == Verdict.Kind.UNEXPLAINED && elsewhere.size() < MAX_DIFFERENT) {
      elsewhere.add(verdict.row().valuesHash());
    }
  }

  /** Reads the rows on both sides of the verified span: a day's, and at least so many. */
  public boolean isLikely(Comparison comparison, CheckedTable table, long rows) {
    if (missing.isEmpty() || table.hasCoordinates() || !comparison.refresh(table)) {
      return false;
    }
    Set<Long> wanted = new HashSet<>(missing);
    Tables tables = comparison.deployment.tables();
    long shift = table.unit().count(Instant.EPOCH.plus(WIDEST_ZONE_SHIFT));
    long from =
        Math.min(
            Math.max(0, table.earliest() - shift),
            tables.timeAfterRows(table.planned(), table.earliest(), -2 * rows));
    long to =
        Math.max(
            table.latest() + shift,
            tables.timeAfterRows(table.planned(), table.latest(), 2 * rows));
    for (Tables.Selection side :
        List.of(
            Tables.Selection.between(from, table.earliest() - 1),
            Tables.Selection.between(table.latest() + 1, to))) {
      comparison.scan(
          table,
          side,
          row -> {
            if (wanted.contains(row.valuesHash())) {
              elsewhere.add(row.valuesHash());
            }
          });
    }
    return 2 * missing.stream().filter(elsewhere::contains).count() >= missing.size();
  }
}
