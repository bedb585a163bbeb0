package io.questdb.kafka.cli.verify;

import org.jspecify.annotations.Nullable;

/** Decides what each row is, from those that have its table, time and identity. */
interface Judge {
  /** In the order of {@link Row}. */
  void add(Row row);

  /** All rows of the identity have come. The judge is then ready for the next. */
  void conclude();

  /** Takes the decisions. */
  interface Verdicts {
    void count(Row row, Findings.Kind kind, long rows);

    void duplicated(Row expected);

    /** The mend is the row to write in its place, if writing one is safe. */
    void wrong(Row expected, @Nullable Row stored, @Nullable Row mend);

    void stray(Row stored);
  }
}
