package io.questdb.kafka.cli.compare;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gathers the sorted rows key by key for the judges, in bounded memory. */
final class KeyRows {
  private static final int MAX_BYTES = 8 << 20;

  private final Consumer<Verdict> verdicts;
  private final List<Row> stored = new ArrayList<>();
  private List<Row> records = new ArrayList<>();
  private @Nullable Row last;
  private boolean hasDedup;
  private boolean isSplit;
  private long bytes;

  KeyRows(Consumer<Verdict> verdicts) {
    this.verdicts = verdicts;
  }

  void add(Row row, boolean inDedupTable) {
    if (last == null || !last.hasSameKeys(row)) {
      finish();
    } else if (bytes > MAX_BYTES && hasDedup) {
      dropSuperseded();
    } else if (bytes > MAX_BYTES && !last.hasSameValues(row)) {
      // Rows with other values matter only for telling an altered row from a missing one.
      isSplit = true;
      judge();
    } else if (bytes > MAX_BYTES && last.role() == row.role()) {
      row = last;
    }
    hasDedup = inDedupTable;
    last = row;
    bytes += row.bytes.length;
    (row.role() == Row.Role.STORED ? stored : records).add(row);
  }

  private void dropSuperseded() {
    List<Row> decisive = DedupJudge.decisive(records, stored);
    records.removeAll(new HashSet<>(decisive));
    records.stream()
        .filter(record -> record.role() == Row.Role.VERIFIED)
        .forEach(record -> verdicts.accept(Verdict.of(Verdict.Kind.SUPERSEDED, record)));
    records = new ArrayList<>(decisive);
    bytes = 0;
  }

  void finish() {
    judge();
    isSplit = false;
  }

  private void judge() {
    if (hasDedup) {
      DedupJudge.judge(records, stored).forEach(verdicts);
    } else {
      PlainJudge.judge(records, stored, isSplit ? Verdict.UNCOUNTED : stored.size())
          .forEach(verdicts);
    }
    records.clear();
    stored.clear();
    last = null;
    bytes = 0;
  }
}
