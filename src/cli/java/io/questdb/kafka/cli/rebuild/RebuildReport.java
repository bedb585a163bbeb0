package io.questdb.kafka.cli.rebuild;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A rebuild's plan or outcome. The fields are those of --json. */
final class RebuildReport {
  public final String table;
  public final List<String> changes = new ArrayList<>();
  @JsonUnwrapped public final Counts counts = new Counts();
  public long oldRows;
  public long rows;
  public boolean applied;
  public String oldTable = "";

  /** From the request to stop the connector until its tasks run again. */
  public long pauseMillis;

  /** For how long the name may have had no table. */
  public long gapMillis;

  public final List<String> notes = new ArrayList<>();

  /** What keeps the status from being 0. */
  public final List<String> problems = new ArrayList<>();

  RebuildReport(String table) {
    this.table = table;
  }

  void print(Terminal terminal) {
    terminal.out.printf(
        "%s: %s %s %s%n",
        terminal.bold(Text.oneLine(table, 200)),
        Terminal.count(oldRows, "row"),
        applied ? "became" : "would become",
        Terminal.count(rows, "row"));
    changes.forEach(change -> terminal.out.println("  " + change));
    line(
        terminal,
        counts.fromTopics,
        "from "
            + Terminal.count(counts.records, "record")
            + (counts.rejected > 0
                ? String.format(Locale.ROOT, ", of which %,d are rejected", counts.rejected)
                : ""));
    line(terminal, counts.merged, "merged into a newer one with the same keys");
    line(
        terminal,
        counts.copied,
        "copied, since Kafka does not have their records. Their times and values are not"
            + " corrected");
    counts.inexact.forEach(
        (column, count) ->
            line(
                terminal,
                count,
                "of those with a rounded or empty "
                    + Text.quote(column)
                    + ", which did not fit its new type"));
    line(terminal, counts.replaced, "replaced by other values from a record");
    line(terminal, counts.dropped, "dropped as doubles, or since their records give no row");
    line(terminal, counts.lost, "left out. " + String.join(". ", counts.losses));
    notes.forEach(note -> terminal.out.println("Note: " + note));
    problems.forEach(problem -> terminal.out.println(terminal.red(problem)));
    if (applied) {
      terminal.out.printf(
          Locale.ROOT,
          "The old table is %s. Drop it when you no longer need it.%n",
          Text.oneLine(oldTable, 200));
    } else if (problems.isEmpty()) {
      terminal.out.println(
          "Add --yes to carry this out. It stops and resumes the connector, and keeps the old table"
              + " as "
              + Text.oneLine(oldTable, 200)
              + ".");
    }
  }

  private static void line(Terminal terminal, long count, String what) {
    if (count > 0) {
      terminal.out.println("  " + Terminal.count(count, "row") + " " + what);
    }
  }
}
