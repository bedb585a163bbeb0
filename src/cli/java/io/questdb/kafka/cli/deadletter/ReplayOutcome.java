package io.questdb.kafka.cli.deadletter;

import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.record.Origin;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** What a replay made of each record. A record counts as stored only once that is known. */
final class ReplayOutcome {
  final Set<Origin> records = new HashSet<>();
  final Set<Origin> stored = new HashSet<>();
  final Set<Origin> rejected = new HashSet<>();
  final DeadLetterGroups causes = new DeadLetterGroups();

  /** The letters of other connectors, and those with no headers. */
  long others;

  void print(Terminal terminal, boolean json) {
    int skipped = records.size() - stored.size() - rejected.size();
    if (json) {
      terminal.printJson(
          new TreeMap<>(
              Map.of(
                  "records",
                  records.size(),
                  "stored",
                  stored.size(),
                  "stillRejected",
                  rejected.size(),
                  "skipped",
                  skipped,
                  "leftOut",
                  others,
                  "groups",
                  causes.sorted())));
      return;
    }
    terminal.out.printf(
        Locale.ROOT,
        "Replayed %s: %,d stored, %,d still rejected, %,d skipped%n",
        Terminal.count(records.size(), "record"),
        stored.size(),
        rejected.size(),
        skipped);
    if (others > 0) {
      terminal.out.println(
          "Left out "
              + Terminal.count(others, "dead letter")
              + " of other connectors, or with no headers");
    }
    causes.print(terminal);
  }
}
