package io.questdb.kafka.cli.verify;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** For a table without DEDUP, which should have each row as often as the records give it. */
final class PlainJudge implements Judge {
  /** With more rows of one time that are absent, none is taken for a row that was altered. */
  private static final int MAX_UNPAIRED = 1000;

  private final Verdicts verdicts;
  private final Deque<Row> absent = new ArrayDeque<>();
  private final Deque<Row> strays = new ArrayDeque<>();

  /** Of the rows with the same values: the first, and how many of each role have come. */
  private @Nullable Row first;

  private @Nullable Row verified;
  private long stored;
  private long found;
  private long others;

  PlainJudge(Verdicts verdicts) {
    this.verdicts = verdicts;
  }

  @Override
  public void add(Row row) {
    if (first != null && !first.hasSameValues(row)) {
      endValues();
    }
    first = first == null ? row : first;
    if (row.role() == Row.Role.STORED) {
      stored++;
    } else if (row.role() != Row.Role.VERIFIED) {
      others++;
    } else if (found < stored) {
      found++;
      verified = row;
    } else if (absent.size() < MAX_UNPAIRED) {
      absent.add(row);
    } else {
      verdicts.wrong(row, null, row);
    }
  }

  private void endValues() {
    long extra = Math.max(0, stored - found - others);
    if (verified != null) {
      long doubled = Math.min(extra, found);
      verdicts.count(verified, Findings.Kind.MATCHED, found - doubled);
      for (long i = 0; i < doubled; i++) {
        verdicts.duplicated(verified);
      }
    }
    for (long i = 0; verified == null && first != null && i < extra; i++) {
      if (strays.size() < MAX_UNPAIRED) {
        strays.add(first);
      } else {
        verdicts.stray(first);
      }
    }
    first = null;
    verified = null;
    stored = 0;
    found = 0;
    others = 0;
  }

  @Override
  public void conclude() {
    endValues();
    // Writing a row that differs would leave the altered one beside it.
    absent.forEach(row -> verdicts.wrong(row, strays.peek(), strays.poll() == null ? row : null));
    strays.forEach(verdicts::stray);
    absent.clear();
    strays.clear();
  }
}
