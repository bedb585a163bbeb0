package io.questdb.kafka.cli.rollup.sql;

/**
 * A statement of a script.
 *
 * @param sql empty for a step that is only a comment
 * @param awaited the table or view that must be up to date before the next step, or empty
 */
public record Step(String comment, String sql, String awaited) {
  public static Step of(String sql) {
    return new Step("", sql, "");
  }

  public String text() {
    return (comment.isEmpty() ? "" : "\n-- " + comment + "\n") + (sql.isEmpty() ? "" : sql + ";\n");
  }
}
