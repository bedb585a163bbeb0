package io.questdb.kafka.cli.preview;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.questdb.kafka.catalog.Ddl;
import io.questdb.kafka.cli.pipeline.Pipeline;
import io.questdb.kafka.cli.pipeline.RowCollector;
import io.questdb.kafka.cli.term.Terminal;
import io.questdb.kafka.schema.TableChange;
import java.util.List;
import java.util.Locale;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** A preview as one JSON object, written as the messages come so that none is kept. */
final class JsonPreview implements PreviewReport {
  private final Terminal terminal;
  private String separator = "{\"messages\": [\n";

  JsonPreview(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void message(
      ConsumerRecord<?, ?> record,
      String place,
      Pipeline.Verdict verdict,
      List<RowCollector.Row> rows) {
    ObjectNode message =
        Terminal.JSON
            .createObjectNode()
            .put("partition", record.partition())
            .put("offset", record.offset());
    ArrayNode shown = message.putArray("rows");
    rows.forEach(row -> shown.addObject().put("table", row.table()).set("cells", row.cells()));
    if (verdict.isRejected()) {
      message
          .putObject("rejection")
          .put("cause", verdict.cause())
          .put("reason", verdict.reason())
          .put("failsTask", verdict.stopsTask());
    }
    terminal.out.print(separator + message);
    separator = ",\n";
  }

  @Override
  public void end(List<TableChange> tables, List<String> warnings, Totals totals) {
    ArrayNode ddl = Terminal.JSON.createArrayNode();
    tables.forEach(change -> Ddl.statements(change).forEach(ddl::add));
    terminal.out.printf(
        Locale.ROOT,
        "%n], \"ddl\": %s, \"warnings\": %s,%n\"totals\": {\"messages\": %d, \"rows\": %d,"
            + " \"skipped\": %d, \"rejected\": %d}}%n",
        ddl,
        Terminal.JSON.valueToTree(warnings),
        totals.messages,
        totals.rows,
        totals.skipped,
        totals.rejected);
  }
}
