package io.questdb.kafka.cli.verify;

import io.questdb.kafka.cli.compare.CheckedTable;
import io.questdb.kafka.cli.compare.Verdict;
import io.questdb.kafka.text.Text;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What to do about a verification's findings. */
final class Advice {
  private Advice() {}

  /** The connector is a shell word. */
  static List<String> steps(Verification result, VerifyOptions options, String connector) {
    Set<String> steps = new LinkedHashSet<>();
    String rebuild =
        "run rebuild " + connector + ", which builds the table again and keeps the old one";
    for (CheckedTable table : result.comparison.tables()) {
      Set<Verdict.Kind> kinds = result.findings(table).extents.keySet();
      String name = "Table " + Text.quote(table.name());
      if (result.suspects.contains(table)) {
        steps.add(
            "%s may have its missing rows at another time or key%s. If the zone, the time field or the keys have changed, %s. If its other rows are other readings, add --repair --yes."
                .formatted(
                    name,
                    options.repair && !options.replacing.yes ? ", so nothing was written" : "",
                    rebuild));
      } else if (kinds.contains(Verdict.Kind.UNEXPECTED)
          || kinds.contains(Verdict.Kind.DUPLICATED)) {
        steps.add(
            "%s has rows too many, and QuestDB cannot delete single rows. To be rid of them, %s."
                .formatted(name, rebuild));
      } else if (!options.repair
          && (kinds.contains(Verdict.Kind.MISSING) || kinds.contains(Verdict.Kind.STALE))) {
        steps.add("To write the missing and stale rows, run the same command with --repair.");
      }
      if (kinds.contains(Verdict.Kind.DIFFERENT)) {
        steps.add(
            "%s has values that no record gives, such as those of an UPDATE or another writer. If the topic is right, %s."
                .formatted(
                    name,
                    table.hasDedup()
                        ? "add --repair --overwrite, which first saves those rows to a file"
                        : rebuild));
      }
    }
    if (result.lost.count() > 0) {
      steps.add(
          "Lost records are still in their topic. Run preview on it to see why they are rejected,"
              + " change the config as it says, then run verify "
              + connector
              + " --repair.");
    }
    return List.copyOf(steps);
  }
}
