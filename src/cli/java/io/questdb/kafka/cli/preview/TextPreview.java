package io.questdb.kafka.cli.preview;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.catalog.Ddl;
import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.cli.term.TextTable;
import io.questdb.kafka.schema.TableChange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A preview for a person: the DDL, each table's first rows, and every rejection. */
final class TextPreview implements PreviewReport {
  /** Rejections come last, unless there are so many that they must go out as they come. */
  private static final int MAX_HELD_REJECTIONS = 1000;

  private final Terminal terminal;
  private final int maxRows;
  private final Map<String, List<ObjectNode>> firstRows = new HashMap<>();
  private final Map<String, Long> counts = new HashMap<>();
  private final List<String> rejections = new ArrayList<>();

  TextPreview(Terminal terminal, int maxRows) {
    this.terminal = terminal;
    this.maxRows = maxRows;
  }

  @Override
  public void message(
      ConsumerRecord<?, ?> record,
      String place,
      Pipeline.Verdict verdict,
      List<RowCollector.Row> rows) {
    for (RowCollector.Row row : rows) {
      if (counts.merge(row.table(), 1L, Long::sum) <= maxRows) {
        firstRows.computeIfAbsent(row.table(), table -> new ArrayList<>()).add(row.cells());
      }
    }
    if (verdict.isRejected()) {
      rejections.add(
          terminal.red(
                  (verdict.stopsTask() ? "The task would fail at " : "Rejected ")
                      + place
                      + " ("
                      + verdict.cause()
                      + ")")
              + ": "
              + verdict.reason());
      if (rejections.size() >= MAX_HELD_REJECTIONS) {
        printRejections();
      }
    }
  }

  @Override
  public void end(List<TableChange> tables, List<String> warnings, Totals totals) {
    tables.forEach(this::printTable);
    printRejections();
    terminal.out.printf(
        Locale.ROOT,
        "%s: %s, %,d skipped, %,d rejected%n",
        Terminal.count(totals.messages, "message"),
        Terminal.count(totals.rows, "row"),
        totals.skipped,
        totals.rejected);
  }

  private void printTable(TableChange change) {
    String name = change.table().name();
    for (String statement : Ddl.statements(change)) {
      terminal.out.println(
          statement
                  .replaceFirst("\" \\(", "\" (\n  ")
                  .replaceAll("(?<!\"), \"", ",\n  \"")
                  .replace(") TIMESTAMP(", "\n) TIMESTAMP(")
                  .replace(" DEDUP UPSERT", "\n  DEDUP UPSERT")
              + ";");
    }
    List<ObjectNode> rows = firstRows.getOrDefault(name, List.of());
    long count = counts.getOrDefault(name, 0L);
    terminal.out.printf(
        "%n%s: %s%s%n",
        terminal.bold(name),
        Terminal.count(count, "row"),
        count > rows.size() ? ", the first " + rows.size() + " shown" : "");
    Set<String> columns = new LinkedHashSet<>();
    change.result().columns().values().forEach(column -> columns.add(column.name()));
    rows.forEach(row -> row.fieldNames().forEachRemaining(columns::add));
    TextTable.print(
        terminal,
        List.copyOf(columns),
        rows.stream()
            .map(row -> columns.stream().map(column -> text(row.path(column))).toList())
            .toList());
  }

  private static String text(JsonNode cell) {
    return cell.isContainerNode() ? cell.toString() : cell.asText();
  }

  private void printRejections() {
    terminal.endProgress();
    rejections.forEach(terminal.out::println);
    rejections.clear();
  }
}
