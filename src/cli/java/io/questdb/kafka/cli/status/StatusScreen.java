package io.questdb.kafka.cli.status;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.text.Text;
import java.io.PrintWriter;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** A status for a tired person: the verdict first, and what to do last. */
final class StatusScreen {
  private static final String BARS = "▁▂▃▄▅▆▇█";

  private StatusScreen() {}

  static void print(Terminal terminal, String name, Status status) {
    PrintWriter out = terminal.out;
    out.println(
        status.problems.isEmpty()
            ? terminal.green(name + ": all is well")
            : terminal.red(
                name
                    + ": "
                    + status.problems.stream()
                        .map(Status.Problem::kind)
                        .distinct()
                        .collect(joining(", "))));
    out.println();
    Map<String, Long> states =
        status.tasks.stream()
            .collect(groupingBy(Status.Task::state, TreeMap::new, Collectors.counting()));
    line(
        out,
        "Tasks",
        states.isEmpty()
            ? status.state.toLowerCase(Locale.ROOT)
            : list(states).toLowerCase(Locale.ROOT));
    line(
        out,
        "Version",
        "plugin "
            + (status.pluginVersions.isEmpty()
                ? "unknown"
                : String.join(" and ", status.pluginVersions))
            + ", command line "
            + status.commandLineVersion);
    Status.Lag lag = status.lag;
    line(
        out,
        "Lag",
        lag == null
            ? "unknown"
            : lag.records() == 0
                ? "none"
                : (lag.exact() ? "" : "up to ")
                    + Terminal.count(lag.records(), "record")
                    + ", the oldest from "
                    + Status.ago(lag.seconds())
                    + " ago");
    status.openTransactions.stream().limit(3).forEach(open -> line(out, "", open.text()));
    for (Status.TableState table : status.tables) {
      line(
          out,
          "Table",
          terminal.bold(Text.oneLine(table.table(), 60))
              + (table.newestRow().isEmpty()
                  ? ", empty"
                  : ", newest row " + table.newestRow().replaceFirst("\\.\\d+", "")));
      if (!table.rows().isEmpty()) {
        line(
            out,
            "",
            (terminal.interactive ? sparkline(table.rows()) + "  " : "")
                + Terminal.count(table.rows().stream().mapToLong(Long::longValue).sum(), "row")
                + " in its last hour");
      }
      line(
          out,
          "",
          (table.suspended()
                  ? terminal.red("WAL suspended")
                  : table.transactionsBehind() == 0
                      ? "WAL applied"
                      : "WAL " + table.transactionsBehind() + " behind")
              + ", "
              + Terminal.count(table.views(), "view")
              + (table.invalidViews() == 0
                  ? ""
                  : ", " + terminal.red(table.invalidViews() + " invalid")));
    }
    if (status.otherTables > 0) {
      line(
          out,
          "",
          "and " + Terminal.count(status.otherTables, "more table") + ", which --table shows");
    }
    line(out, "Checkpoint", status.checkpoint);
    line(
        out,
        "Dead letters",
        status.deadLetters.isEmpty() ? "none lately" : list(status.deadLetters));
    status.warnings().forEach(warning -> out.printf("%nwarning: %s%n", warning));
    for (Status.Problem problem : status.problems) {
      out.printf(
          "%n%s: %s%n  %s%n", terminal.red(problem.kind()), problem.detail(), problem.remedy());
    }
    if (status.problems.isEmpty() && status.warnings().isEmpty()) {
      out.printf("%nThere is nothing to do.%n");
    }
  }

  private static String list(Map<String, Long> counts) {
    return counts.entrySet().stream()
        .map(count -> String.format(Locale.ROOT, "%,d %s", count.getValue(), count.getKey()))
        .collect(joining(", "));
  }

  private static void line(PrintWriter out, String label, String text) {
    out.printf("  %-13s %s%n", label, text);
  }

  private static String sparkline(List<Long> rows) {
    long most = Math.max(1, Collections.max(rows));
    return rows.stream()
        .map(
            n -> n == 0 ? " " : String.valueOf(BARS.charAt((int) (n * (BARS.length() - 1) / most))))
        .collect(joining());
  }
}
