package io.questdb.kafka.cli.verify;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.catalog.SqlQueries;
import io.questdb.kafka.cli.compare.CheckedTable;
import io.questdb.kafka.cli.compare.Verdict;
import io.questdb.kafka.cli.repair.Repair;
import io.questdb.kafka.cli.rollup.RollupFinding;
import io.questdb.kafka.cli.rollup.TableRollups;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.text.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** What a verification found, as JSON and, from that, for people. */
public final class VerifyReport {
  private final Verification result;
  private final VerifyOptions options;
  private final ObjectNode json = Terminal.JSON.createObjectNode();
  private final ArrayNode rollups = Terminal.JSON.createArrayNode();

  VerifyReport(Verification result, Repair repair, VerifyOptions options, String connector) {
    this.result = result;
    this.options = options;
    json.put("records", result.records);
    Stream.of(Verdict.Kind.values()).forEach(kind -> json.put(kind.label(), result.count(kind)));
    json.put("rejected", result.rejected)
        .put("skipped", result.skipped)
        .put("lost", result.lost.count());
    json.put("repaired", repair.written())
        .put("savedTo", repair.backup.path().map(Path::toString).orElse(null));
    json.put("complete", isComplete());
    addOffsets(json.putArray("lostOffsets"), result.lost);
    ArrayNode tables = json.putArray("tables");
    result.comparison.tables().forEach(table -> addTable(tables.addObject(), table));
    json.set("rollups", rollups);
    json.putArray("notes");
    result.comparison.converters.assumption().ifPresent(this::note);
    result.omissions.forEach(this::note);
    repair.notes.forEach(this::note);
    json.set("steps", Terminal.JSON.valueToTree(Advice.steps(result, options, connector)));
  }

  /** Under --from or --to, only the buckets of the verified rows are compared. */
  void checkRollups(SqlQueries queries, Terminal terminal, String connector)
      throws InterruptedException {
    for (CheckedTable table : result.comparison.tables()) {
      if (table.obstacle.isEmpty()) {
        boolean isAll = options.range.isAll() || table.earliest() > table.latest();
        List<RollupFinding> findings =
            new TableRollups(queries, terminal, table.name())
                .check(
                    isAll ? null : table.instant(table.earliest()),
                    isAll ? null : table.instant(table.latest() + 1));
        findings.forEach(finding -> rollups.add(Terminal.JSON.<JsonNode>valueToTree(finding)));
        if (!findings.isEmpty()) {
          json.withArrayProperty("steps")
              .add("To mend the rollups, run " + TableRollups.advice(connector, table.name()));
        }
      }
    }
  }

  void note(String note) {
    json.withArrayProperty("notes").add(note);
  }

  public int status() {
    boolean isLax =
        result.rejected > 0
            || result.count(Verdict.Kind.UNEXPLAINED) > 0
            || result.hasOverdueRecords;
    return !tablesAreRight()
            || result.lost.count() > 0
            || !rollups.isEmpty()
            || (options.strict && isLax)
        ? 1
        : 0;
  }

  private boolean tablesAreRight() {
    return !hasWrongRows() && result.count(Verdict.Kind.UNCHECKED) == 0;
  }

  private boolean hasWrongRows() {
    return Stream.of(Verdict.Kind.values())
        .anyMatch(kind -> kind.isWrong() && result.count(kind) > 0);
  }

  /** Whether each of these offsets is known to have its rows. The last is excluded. */
  boolean covers(TopicPartition partition, long from, long to) {
    int number = result.comparison.partitions.number(partition);
    Stream<Findings.Extent> absent =
        result.comparison.tables().stream()
            .flatMap(
                table ->
                    Stream.of(Verdict.Kind.MISSING, Verdict.Kind.STALE, Verdict.Kind.DIFFERENT)
                        .flatMap(
                            kind -> Stream.ofNullable(result.findings(table).extents.get(kind))));
    return options.table == null
        && result.count(Verdict.Kind.UNCHECKED) == 0
        && !result.compacted.contains(partition)
        && from >= result.coveredFrom.getOrDefault(partition, Long.MAX_VALUE)
        && to <= result.coveredTo.getOrDefault(partition, 0L)
        && Stream.concat(absent, Stream.of(result.lost))
            .noneMatch(extent -> extent.overlaps(number, from, to));
  }

  /**
   * Whether each record of the topics, and each row in their span, is accounted for in the tables.
   */
  private boolean isComplete() {
    return result.records > 0
        && options.range.isAll()
        && options.table == null
        && result.omissions.isEmpty()
        && result.rejected
                + result.count(Verdict.Kind.UNEXPLAINED)
                + result.count(Verdict.Kind.EXPIRED)
            == 0;
  }

  private void addTable(ObjectNode node, CheckedTable table) {
    Findings findings = result.findings(table);
    node.put("table", table.name());
    Stream.of(Verdict.Kind.values()).forEach(kind -> node.put(kind.label(), findings.count(kind)));
    table.foreignColumns().forEach(node.putArray("notCompared")::add);
    ArrayNode wrong = node.putArray("wrong");
    findings.extents.forEach(
        (kind, extent) -> {
          ObjectNode entry = wrong.addObject().put("kind", kind.label());
          entry
              .put("from", table.instant(extent.times.getMin()).toString())
              .put("to", table.instant(extent.times.getMax()).toString());
          addOffsets(entry.putArray("offsets"), extent);
          extent.examples.forEach(entry.putArray("examples")::add);
        });
  }

  private void addOffsets(ArrayNode list, Findings.Extent extent) {
    extent.offsets.forEach(
        (number, range) ->
            list.addObject()
                .put("topic", result.comparison.partitions.get(number).topic())
                .put("partition", result.comparison.partitions.get(number).partition())
                .put("first", range.getMin())
                .put("last", range.getMax()));
  }

  void print(Terminal terminal, boolean asJson) {
    if (asJson) {
      terminal.printJson(json);
      return;
    }
    for (JsonNode table : json.get("tables")) {
      terminal.out.println(
          terminal.bold(Text.oneLine(table.get("table").asText(), 200))
              + ": "
              + counts(table, Stream.of(Verdict.Kind.values()).map(Verdict.Kind::label)));
      if (!table.get("notCompared").isEmpty()) {
        terminal.out.println(
            "  not compared, since no record fills them: "
                + table
                    .get("notCompared")
                    .valueStream()
                    .map(JsonNode::asText)
                    .collect(joining(", ")));
      }
      for (JsonNode wrong : table.get("wrong")) {
        terminal.out.println(
            "  "
                + terminal.red(wrong.get("kind").asText())
                + " from "
                + wrong.get("from").asText()
                + " to "
                + wrong.get("to").asText());
        printOffsets(terminal, wrong.get("offsets"));
        wrong
            .get("examples")
            .forEach(example -> terminal.out.println("    e.g. " + example.asText()));
      }
    }
    terminal.out.println(
        Terminal.count(result.records, "record")
            + ": "
            + counts(json, Stream.of("matched", "rejected", "skipped", "lost", "repaired")));
    printOffsets(terminal, json.get("lostOffsets"));
    rollups.forEach(finding -> terminal.out.println(terminal.red(finding.get("message").asText())));
    json.get("notes").forEach(note -> terminal.out.println("Note: " + note.asText()));
    if (json.hasNonNull("savedTo")) {
      terminal.out.println("The overwritten rows are in " + json.get("savedTo").asText());
    }
    terminal.out.println(conclusion(terminal));
    json.get("steps").forEach(step -> terminal.out.println(step.asText()));
  }

  private String conclusion(Terminal terminal) {
    if (hasWrongRows() || result.lost.count() > 0) {
      return terminal.red("The tables do not match the topics.");
    } else if (!rollups.isEmpty()) {
      return terminal.red("The rollups do not match the tables.");
    } else if (status() != 0) {
      return terminal.red(
          tablesAreRight()
              ? "Nothing that was checked is wrong, but --strict allows nothing to be left out."
              : "Not every table could be checked.");
    }
    return isComplete()
        ? terminal.green("The tables match the topics.")
        : "Nothing that was checked is wrong.";
  }

  private static void printOffsets(Terminal terminal, JsonNode ranges) {
    ranges
        .valueStream()
        .limit(8)
        .forEach(
            range ->
                terminal.out.println(
                    "    %s, partition %s, offsets %s to %s"
                        .formatted(
                            range.get("topic").asText(),
                            range.get("partition"),
                            range.get("first"),
                            range.get("last"))));
    if (ranges.size() > 8) {
      terminal.out.println("    and " + Terminal.count(ranges.size() - 8L, "more partition"));
    }
  }

  private static String counts(JsonNode node, Stream<String> names) {
    return names
        .filter(name -> name.equals("matched") || node.get(name).asLong() > 0)
        .map(name -> String.format(Locale.ROOT, "%,d %s", node.get(name).asLong(), name))
        .collect(joining(", "));
  }
}
