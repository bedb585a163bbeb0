package io.questdb.kafka.cli.compare;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What one row is.
 *
 * @param row a verified record's, or a stored one that no record gives
 * @param stored what the table has in its place
 * @param remedy the row that belongs there, if writing it would make the table right
 * @param fingerprint of the stored rows that the remedy's identity had
 * @param neighbours without DEDUP, how many stored rows had the remedy's time and keys
 */
public record Verdict(
    Kind kind,
    Row row,
    @Nullable Row stored,
    @Nullable Row remedy,
    long fingerprint,
    int neighbours) {
  public static final int UNCOUNTED = -1;

  /** Their names are those of the counts under --json. */
  public enum Kind {
    MATCHED,
    MISSING,
    /** The table has exactly what an older record with the same keys gives. */
    STALE,
    /** The table has values that no record gives. */
    DIFFERENT,
    DUPLICATED,
    /** No record gives the stored row, though it has Kafka's coordinates. */
    UNEXPECTED,
    /** No record gives the stored row's keys, and it has no coordinates. */
    UNEXPLAINED,
    SUPERSEDED,
    EXPIRED,
    UNCHECKED;

    public boolean isWrong() {
      return compareTo(MISSING) >= 0 && compareTo(UNEXPECTED) <= 0;
    }

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public Verdict(Kind kind, Row row, @Nullable Row stored, @Nullable Row remedy, long fingerprint) {
    this(kind, row, stored, remedy, fingerprint, UNCOUNTED);
  }

  public Verdict as(Kind other) {
    return new Verdict(other, row, stored, remedy, fingerprint, neighbours);
  }

  static Verdict of(Kind kind, Row row) {
    return new Verdict(kind, row, null, null, 0);
  }

  static Verdict stray(Row stored) {
    return of(stored.partition() == Partitions.NONE ? Kind.UNEXPLAINED : Kind.UNEXPECTED, stored);
  }
}
