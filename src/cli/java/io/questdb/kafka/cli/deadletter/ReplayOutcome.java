package io.questdb.kafka.cli.deadletter;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.cli.compare.CheckedTable;
import io.questdb.kafka.cli.compare.Comparison;
import io.questdb.kafka.cli.compare.Verdict;
import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.cli.repair.Repair;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.record.Origin;
import io.questdb.kafka.text.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** What became of each record of a replay. */
public final class ReplayOutcome {
  /** A record with several rows has the last of their fates, in this order. */
  enum Fate {
    SKIPPED("skipped", "skipped"),
    EXPIRED("expired", "older than the table's TTL"),
    SUPERSEDED("superseded", "superseded"),
    STORED("stored", "stored"),
    DIFFERENT("different", "different"),
    UNWRITTEN("unwritten", "not written"),
    REJECTED("stillRejected", "still rejected");

    final String field;
    final String words;

    Fate(String field, String words) {
      this.field = field;
      this.words = words;
    }

    static Fate of(Verdict verdict) {
      return switch (verdict.kind()) {
        case MATCHED, DUPLICATED -> STORED;
        case SUPERSEDED -> SUPERSEDED;
        case EXPIRED -> EXPIRED;
        case DIFFERENT -> DIFFERENT;
        default -> UNWRITTEN;
      };
    }
  }

  /** The letters of other connectors, and those with no headers. */
  long others;

  /** Whether the table may have the rows at other times, from an earlier replay. */
  boolean needsConsent;

  private final Map<Origin, Fate> fates = new HashMap<>();
  private final DeadLetterGroups causes = new DeadLetterGroups();
  private final List<String> notes = new ArrayList<>();
  private @Nullable String savedTo;
  private boolean hasObstacle;

  ReplayOutcome(boolean hidesExamples) {
    causes.hidesExamples = hidesExamples;
  }

  void add(ConsumerRecord<byte[], byte[]> record, Pipeline.Verdict conversion) {
    add(
        new Origin(record.topic(), record.partition(), record.offset()),
        conversion.isRejected() ? Fate.REJECTED : Fate.SKIPPED);
    if (conversion.isRejected()) {
      causes.add(record, conversion.cause(), conversion.reason());
    }
  }

  void add(Origin origin, Fate fate) {
    fates.merge(origin, fate, BinaryOperator.maxBy(Comparator.naturalOrder()));
  }

  void finish(Comparison comparison, Repair repair) {
    comparison.converters.assumption().ifPresent(notes::add);
    for (CheckedTable table : comparison.tables()) {
      if (!table.obstacle.isEmpty()) {
        notes.add(
            "Table "
                + Text.quote(table.name())
                + " "
                + table.obstacle
                + ", so its rows were neither checked nor written.");
      }
    }
    if (needsConsent) {
      notes.add(
          "Nothing was written, since an earlier replay may have stored these records at other"
              + " times: their rows get their time of arrival, or equal stored ones. If it has not,"
              + " add --yes.");
    }
    notes.addAll(repair.notes);
    hasObstacle = !repair.notes.isEmpty();
    if (count(Fate.DIFFERENT) > 0) {
      notes.add(
          "In the place of the different ones, the table has rows that no record in Kafka gives."
              + " They may be newer. To replace those that have the same keys, add --overwrite.");
    }
    savedTo = repair.backup.path().map(Path::toString).orElse(null);
  }

  private long count(Fate fate) {
    return fates.values().stream().filter(fate::equals).count();
  }

  public int status() {
    return hasObstacle || fates.values().stream().anyMatch(fate -> fate.compareTo(Fate.STORED) > 0)
        ? 1
        : 0;
  }

  void print(Terminal terminal, boolean asJson) {
    if (asJson) {
      ObjectNode json = Terminal.JSON.createObjectNode().put("records", fates.size());
      Stream.of(Fate.values()).forEach(fate -> json.put(fate.field, count(fate)));
      json.put("leftOut", others)
          .put("savedTo", savedTo)
          .putPOJO("groups", causes.sorted())
          .putPOJO("notes", notes);
      terminal.printJson(json);
      return;
    }
    terminal.out.printf(
        "Replayed %s: %s%n",
        Terminal.count(fates.size(), "record"),
        Stream.concat(
                Stream.of(Fate.STORED, Fate.REJECTED),
                Stream.of(Fate.values()).filter(fate -> count(fate) > 0))
            .distinct()
            .map(fate -> String.format(Locale.ROOT, "%,d %s", count(fate), fate.words))
            .collect(joining(", ")));
    if (others > 0) {
      terminal.out.println(
          "Left out "
              + Terminal.count(others, "dead letter")
              + " of other connectors, or with no headers");
    }
    if (savedTo != null) {
      terminal.out.println("The overwritten rows are in " + savedTo);
    }
    notes.forEach(note -> terminal.out.println("Note: " + note));
    causes.print(terminal);
  }
}
