package io.questdb.kafka.cli.verify;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.schema.Names;
import io.questdb.kafka.text.Text;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.stream.Stream;

/** What a verification found, as JSON and, from that, for people. */
final class VerifyReport {
  private final Verification result;
  private final ObjectNode json = Terminal.JSON.createObjectNode();

  VerifyReport(Verification result, long repaired, List<String> notes, String connector) {
    this.result = result;
    json.put("records", result.records);
    for (Findings.Kind kind : Findings.Kind.values()) {
      json.put(
          kind.label(),
          result.tables().stream().mapToLong(table -> table.findings.count(kind)).sum());
    }
    json.put("rejected", result.rejected).put("skipped", result.skipped);
    json.put(
            "lost",
            result.lost.offsets.values().stream().mapToLong(LongSummaryStatistics::getCount).sum())
        .put("repaired", repaired);
    addOffsets(json.putArray("lostOffsets"), result.lost);
    ArrayNode tables = json.putArray("tables");
    result.tables().forEach(table -> addTable(tables.addObject(), table));
    json.set("notes", Terminal.JSON.valueToTree(notes));
    json.set("steps", Terminal.JSON.valueToTree(steps(connector)));
  }

  private void addTable(ObjectNode node, CheckedTable table) {
    node.put("table", table.planned.name());
    Stream.of(Findings.Kind.values())
        .forEach(kind -> node.put(kind.label(), table.findings.count(kind)));
    ArrayNode wrong = node.putArray("wrong");
    table.findings.wrong.forEach(
        (kind, extent) -> {
          ObjectNode entry = wrong.addObject().put("kind", kind.label());
          entry
              .put("from", table.unit().toInstant(extent.times.getMin(), null).toString())
              .put("to", table.unit().toInstant(extent.times.getMax(), null).toString());
          addOffsets(entry.putArray("offsets"), extent);
          entry.set("examples", Terminal.JSON.valueToTree(extent.examples));
        });
  }

  private void addOffsets(ArrayNode list, Findings.Extent extent) {
    extent.offsets.forEach(
        (number, range) ->
            list.addObject()
                .put("topic", result.offsets.partition(number).topic())
                .put("partition", result.offsets.partition(number).partition())
                .put("first", range.getMin())
                .put("last", range.getMax()));
  }

  private List<String> steps(String connector) {
    Set<String> steps = new LinkedHashSet<>();
    for (CheckedTable table : result.tables()) {
      Set<Findings.Kind> kinds = table.findings.wrong.keySet();
      boolean differs = kinds.contains(Findings.Kind.DIFFERENT);
      if (kinds.contains(Findings.Kind.UNEXPECTED)
          || kinds.contains(Findings.Kind.DUPLICATED)
          || (differs && !table.hasDedup())) {
        steps.add(
            "Table %s has rows too many, and QuestDB cannot delete single rows. If Kafka still has all of its records, stop the connector, run RENAME TABLE %s TO %s, then verify %s --repair, and resume. The old table keeps every row. docs/runbooks.md has the steps, also for older rows and for views."
                .formatted(
                    Text.quote(table.planned.name()),
                    Names.sql(table.planned.name()),
                    Names.sql(table.planned.name() + "_old"),
                    connector));
      } else if (differs || kinds.contains(Findings.Kind.MISSING)) {
        steps.add("To write the missing and different rows, run the same command with --repair.");
      }
    }
    if (!result.lost.offsets.isEmpty()) {
      steps.add(
          "Lost records are still in their topic. Run preview on it to see why they are rejected,"
              + " change the config as it says, then run verify "
              + connector
              + " --repair.");
    }
    return List.copyOf(steps);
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
              + counts(table, Stream.of(Findings.Kind.values()).map(Findings.Kind::label)));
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
    json.get("notes").forEach(note -> terminal.out.println("Note: " + note.asText()));
    if (!result.isClean()) {
      terminal.out.println(terminal.red("The tables do not match the topics."));
    } else {
      terminal.out.println(
          json.get("unchecked").asLong() > 0 || result.records == 0
              ? "Nothing that could be checked is wrong."
              : terminal.green("The tables match the topics."));
    }
    json.get("steps").forEach(step -> terminal.out.println(step.asText()));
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
