package io.questdb.kafka.cli.rollup;

import io.questdb.kafka.catalog.MaterializedView;
import io.questdb.kafka.cli.term.CliException;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.Text;

/** Tells what this command made from what a user made under the same name, by its SQL. */
final class Ownership {
  /** The name of the common table in each {@code _all} that has more than its view's columns. */
  static final String BUCKETS = "rollup_buckets";

  private static final String NAMES = "\"[^\"]+\"(?:, \"[^\"]+\")*+";

  private Ownership() {}

  static boolean isLevel(MaterializedView view) {
    return view.sql()
        .strip()
        .matches("(?s)SELECT " + NAMES + ",\n    (count\\(\\)|sum\\(samples\\)) AS samples\\b.*");
  }

  static boolean isAll(String sql, String view) {
    return sql.replaceFirst("^SELECT " + NAMES, "").equals(" FROM " + Names.sql(view))
        || sql.startsWith("WITH " + BUCKETS + " AS (")
        || (sql.startsWith("WITH buckets AS (") && sql.contains(" AS source_rank FROM "));
  }

  static CliException taken(String name) {
    return new CliException(
        Text.quote(name)
            + " exists, and this command did not make it. Nothing was changed. Rename it, or choose"
            + " other intervals with --every");
  }
}
