package io.questdb.kafka.cli.rollup;

/**
 * A statement of a script.
 *
 * @param sql empty for a step that only waits
 * @param awaited the table or view that must be up to date before the next step, or empty
 */
record Step(String comment, String sql, String awaited) {
  String text() {
    return (comment.isEmpty() ? "" : "\n-- " + comment + "\n") + (sql.isEmpty() ? "" : sql + ";\n");
  }
}
